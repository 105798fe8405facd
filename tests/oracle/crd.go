package main

import (
	"errors"
	"fmt"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver"
	"k8s.io/apiextensions-apiserver/pkg/registry/customresourcedefinition"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer/json"
	"k8s.io/apiserver/pkg/util/webhook"
)

var (
	crdStrategy = customresourcedefinition.NewStrategy(apiserver.Scheme)
	crdDecoder  = json.NewSerializerWithOptions(
		json.DefaultMetaFactory, apiserver.Scheme, apiserver.Scheme, json.SerializerOptions{Strict: true})
)

// writeCRD creates a CRD, or updates the old one if there is one, and returns it as stored.
func writeCRD(text, oldText []byte, result *answer) (*v1.CustomResourceDefinition, error) {
	crd, err := decodeCRD(text, result)
	if err != nil {
		return nil, err
	}
	ctx := requestContext(v1.SchemeGroupVersion, "", result)
	if oldText == nil {
		if err = create(ctx, crdStrategy, crd); err == nil {
			err = establish(crd)
		}
	} else if old, unreadable := installedCRD(oldText); unreadable != nil {
		err = fmt.Errorf("the old CRD: %w", unreadable)
	} else {
		err = update(ctx, crdStrategy, crd, old)
	}
	if err != nil {
		return nil, err
	}
	// Storage reads an empty list back as none, which decides whether v1 has a `webhook`.
	if len(crd.Spec.Conversion.ConversionReviewVersions) == 0 {
		crd.Spec.Conversion.ConversionReviewVersions = nil
	}
	stored, err := apiserver.Scheme.ConvertToVersion(crd, v1.SchemeGroupVersion)
	if err != nil {
		return nil, err
	}
	return stored.(*v1.CustomResourceDefinition), nil
}

// establish makes the one check that can keep a stored CRD with free names from being served.
func establish(crd *apiextensions.CustomResourceDefinition) error {
	client := crd.Spec.Conversion.WebhookClientConfig
	if client != nil && len(webhook.ValidateCABundle(nil, client.CABundle)) > 0 {
		return errors.New("never established: InvalidCABundle")
	}
	return nil
}

func decodeCRD(text []byte, result *answer) (*apiextensions.CustomResourceDefinition, error) {
	decoded, kind, err := crdDecoder.Decode(text, nil, nil)
	if strict, ok := runtime.AsStrictDecodingError(err); ok && decoded != nil {
		for _, complaint := range strict.Errors() {
			result.Unknown = append(result.Unknown, complaint.Error())
		}
	} else if err != nil {
		return nil, err
	}
	if kind.GroupVersion() != v1.SchemeGroupVersion {
		return nil, fmt.Errorf("%s is not served", kind.GroupVersion())
	}
	return internalCRD(decoded)
}

// installedCRD is not validated, and may be v1beta1: a cluster holds CRDs that it would no longer create.
func installedCRD(text []byte) (*apiextensions.CustomResourceDefinition, error) {
	decoded, _, err := apiserver.Codecs.UniversalDeserializer().Decode(text, nil, nil)
	if err != nil {
		return nil, err
	}
	crd, err := internalCRD(decoded)
	if err != nil {
		return nil, err
	}
	apiextensions.SetCRDCondition(crd, apiextensions.CustomResourceDefinitionCondition{
		Type: apiextensions.Established, Status: apiextensions.ConditionTrue})
	crd.Status.AcceptedNames = crd.Spec.Names
	return crd, nil
}

func internalCRD(decoded runtime.Object) (*apiextensions.CustomResourceDefinition, error) {
	apiserver.Scheme.Default(decoded)
	crd := &apiextensions.CustomResourceDefinition{}
	return crd, apiserver.Scheme.Convert(decoded, crd, nil)
}
