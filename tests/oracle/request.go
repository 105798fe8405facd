package main

import (
	"context"
	"reflect"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/apiserver/pkg/storage"
	"k8s.io/apiserver/pkg/warning"
)

// object is a CRD or a custom resource.
type object interface {
	runtime.Object
	metav1.Object
}

func requestContext(api schema.GroupVersion, namespace string, result *answer) context.Context {
	info := &request.RequestInfo{IsResourceRequest: true, APIGroup: api.Group, APIVersion: api.Version}
	ctx := request.WithRequestInfo(request.WithNamespace(context.Background(), namespace), info)
	return warning.WithWarningRecorder(ctx, result)
}

// create takes the steps of a server between decoding a new object and storing it.
func create(ctx context.Context, strategy rest.RESTCreateStrategy, created object) error {
	rest.WipeObjectMetaSystemFields(created)
	dropRepeatedOwners(created)
	resetUnreadableManagers(created)
	rest.FillObjectMetaSystemFields(created)
	if created.GetName() == "" && created.GetGenerateName() != "" {
		created.SetName(strategy.GenerateName(created.GetGenerateName()))
	}
	if err := rest.BeforeCreate(strategy, ctx, created); err != nil {
		return err
	}
	if version, err := (storage.APIObjectVersioner{}).ObjectResourceVersion(created); err == nil && version != 0 {
		return storage.ErrResourceVersionSetOnCreate
	}
	return nil
}

// update does the same for a client that has just read the old object.
func update(ctx context.Context, strategy rest.RESTUpdateStrategy, updated, old object) error {
	old.SetResourceVersion("1")
	updated.SetResourceVersion("1")
	dropRepeatedOwners(updated)
	resetUnreadableManagers(updated)
	return rest.BeforeUpdate(strategy, ctx, updated, old)
}

func resetUnreadableManagers(sent object) {
	if managedfields.ValidateManagedFields(sent.GetManagedFields()) != nil {
		sent.SetManagedFields(nil)
	}
}

func dropRepeatedOwners(sent object) {
	var distinct []metav1.OwnerReference
	for _, owner := range sent.GetOwnerReferences() {
		if !slices.ContainsFunc(distinct, func(kept metav1.OwnerReference) bool { return reflect.DeepEqual(kept, owner) }) {
			distinct = append(distinct, owner)
		}
	}
	sent.SetOwnerReferences(distinct)
}
