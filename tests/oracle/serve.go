package main

import (
	"context"
	"net"
	"net/http"
	"net/url"

	"go.etcd.io/etcd/server/v3/embed"
	"k8s.io/apiextensions-apiserver/pkg/apiserver"
	"k8s.io/apiextensions-apiserver/pkg/cmd/server/options"
	generated "k8s.io/apiextensions-apiserver/pkg/generated/openapi"
	"k8s.io/apiserver/pkg/authentication/request/bearertoken"
	"k8s.io/apiserver/pkg/authentication/token/tokenfile"
	"k8s.io/apiserver/pkg/authorization/authorizerfactory"
	"k8s.io/apiserver/pkg/endpoints/openapi"
	genericserver "k8s.io/apiserver/pkg/server"
	"k8s.io/apiserver/pkg/util/webhook"
)

// serve runs the part of kube-apiserver that serves CRDs and their resources, with an etcd of its own.
// It reads tls.crt, tls.key and tokens.csv from the working folder, and keeps its data there.
func serve(server *options.CustomResourceDefinitionsServerOptions, port int) error {
	etcd, err := startEtcd()
	if err != nil {
		return err
	}
	defer etcd.Close()

	recommended := server.RecommendedOptions
	recommended.Etcd.StorageConfig.Transport.ServerList = []string{"http://" + etcd.Clients[0].Addr().String()}
	serving := recommended.SecureServing
	serving.BindAddress, serving.BindPort = net.IPv4(127, 0, 0, 1), port
	serving.ServerCert.CertKey.CertFile, serving.ServerCert.CertKey.KeyFile = "tls.crt", "tls.key"
	server.ServerRunOptions.AdvertiseAddress = serving.BindAddress
	// These would each ask another API server.
	recommended.Authentication, recommended.Authorization = nil, nil
	recommended.CoreAPI, recommended.Admission = nil, nil
	recommended.Features.EnablePriorityAndFairness = false

	config, err := configure(server)
	if err != nil {
		return err
	}
	// In a cluster, the aggregator lists the API groups.
	fallback := http.NewServeMux()
	crds, err := config.Complete().New(genericserver.NewEmptyDelegateWithCustomHandler(fallback))
	if err != nil {
		return err
	}
	fallback.Handle("/apis", crds.GenericAPIServer.AggregatedDiscoveryGroupManager)
	return crds.GenericAPIServer.PrepareRun().RunWithContext(context.Background())
}

func configure(server *options.CustomResourceDefinitionsServerOptions) (*apiserver.Config, error) {
	generic := genericserver.NewRecommendedConfig(apiserver.Codecs)
	if err := server.ServerRunOptions.ApplyTo(&generic.Config); err != nil {
		return nil, err
	}
	if err := server.RecommendedOptions.ApplyTo(generic); err != nil {
		return nil, err
	}
	generic.MergedResourceConfig = apiserver.DefaultAPIResourceConfigSource()
	namer := openapi.NewDefinitionNamer(apiserver.Scheme)
	generic.OpenAPIConfig = genericserver.DefaultOpenAPIConfig(generated.GetOpenAPIDefinitions, namer)
	generic.OpenAPIV3Config = genericserver.DefaultOpenAPIV3Config(generated.GetOpenAPIDefinitions, namer)

	tokens, err := tokenfile.NewCSV("tokens.csv")
	if err != nil {
		return nil, err
	}
	generic.Authentication.Authenticator = bearertoken.New(tokens)
	generic.Authorization.Authorizer = authorizerfactory.NewAlwaysAllowAuthorizer()

	storage := options.NewCRDRESTOptionsGetter(
		*server.RecommendedOptions.Etcd, generic.ResourceTransformers, generic.StorageObjectCountTracker)
	return &apiserver.Config{
		GenericConfig: generic,
		ExtraConfig: apiserver.ExtraConfig{
			CRDRESTOptionsGetter: storage,
			ServiceResolver:      webhook.NewDefaultServiceResolver(),
			AuthResolverWrapper: webhook.NewDefaultAuthenticationInfoResolverWrapper(
				nil, nil, generic.LoopbackClientConfig, generic.TracerProvider),
		},
	}, nil
}

func startEtcd() (*embed.Etcd, error) {
	anyFreePort := []url.URL{{Scheme: "http", Host: "127.0.0.1:0"}}
	config := embed.NewConfig()
	config.Dir, config.LogLevel, config.UnsafeNoFsync = "etcd", "error", true
	config.ListenClientUrls, config.AdvertiseClientUrls = anyFreePort, anyFreePort
	config.ListenPeerUrls, config.AdvertisePeerUrls = anyFreePort, anyFreePort
	config.InitialCluster = config.InitialClusterFromName(config.Name)
	// A lone member need not wait a second to elect itself.
	config.TickMs, config.ElectionMs = 20, 100
	etcd, err := embed.StartEtcd(config)
	if err != nil {
		return nil, err
	}
	<-etcd.Server.ReadyNotify()
	return etcd, nil
}
