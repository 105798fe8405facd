package main

import (
	"bytes"
	"errors"
	"fmt"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apiextensions-apiserver/pkg/crdserverscheme"
	"k8s.io/apiextensions-apiserver/pkg/registry/customresource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/registry/rest"
)

// servedCRD is the CRD of the last question about a resource. Compiling it again each time would be slow.
type servedCRD struct {
	text     []byte
	versions map[schema.GroupVersionKind]*servedVersion
}

type servedVersion struct {
	schema *structural.Structural
	prunes bool
	main   rest.RESTCreateUpdateStrategy
	// status is nil without that subresource.
	status rest.RESTUpdateStrategy
}

// write creates or updates the resource of the question, and returns it as stored in its own version.
func (s *servedCRD) write(q question, result *answer) (map[string]any, error) {
	if !bytes.Equal(s.text, q.CRD) {
		versions, err := serveVersions(q.CRD)
		if err != nil {
			return nil, fmt.Errorf("the CRD: %w", err)
		}
		*s = servedCRD{text: q.CRD, versions: versions}
	}
	resource := &unstructured.Unstructured{}
	if err := resource.UnmarshalJSON(q.Resource); err != nil {
		return nil, err
	}
	kind := resource.GroupVersionKind()
	version, isServed := s.versions[kind]
	if !isServed || (q.Status && version.status == nil) {
		return nil, errors.New("the server could not find the requested resource")
	}
	var err error
	if result.Unknown, err = version.decode(resource, false); err != nil {
		return nil, err
	}
	namespace := resource.GetNamespace()
	if namespace == "" {
		namespace = "default"
	}
	ctx := requestContext(kind.GroupVersion(), namespace, result)
	if q.OldResource == nil {
		return resource.Object, create(ctx, version.main, resource)
	}

	old := &unstructured.Unstructured{}
	if err := old.UnmarshalJSON(q.OldResource); err != nil {
		return nil, fmt.Errorf("the old resource: %w", err)
	}
	if _, err := version.decode(old, true); err != nil {
		return nil, fmt.Errorf("the old resource: %w", err)
	}
	if version.main.NamespaceScoped() {
		old.SetNamespace(namespace)
	}
	old.SetGeneration(max(old.GetGeneration(), 1))
	var strategy rest.RESTUpdateStrategy = version.main
	if q.Status {
		strategy = version.status
	}
	err = update(ctx, strategy, resource, old)
	return resource.Object, err
}

// decode prunes and defaults a resource, and lists its unknown fields. Reading from storage forgives bad metadata.
func (v *servedVersion) decode(resource *unstructured.Unstructured, fromStorage bool) ([]string, error) {
	metadata, hasMetadata, unknown, err := objectmeta.GetObjectMetaWithOptions(resource.Object,
		objectmeta.ObjectMetaOptions{DropMalformedFields: fromStorage, ReturnUnknownFieldPaths: true})
	if err != nil {
		return nil, err
	}
	if v.prunes {
		track := structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}
		unknown = append(unknown, pruning.PruneWithOptions(resource.Object, v.schema, true, track)...)
		defaulting.PruneNonNullableNullsWithoutDefaults(resource.Object, v.schema)
	}
	invalid, unknownInEmbedded := objectmeta.CoerceWithOptions(nil, resource.Object, v.schema, false,
		objectmeta.CoerceOptions{DropInvalidFields: fromStorage, ReturnUnknownFieldPaths: true})
	if invalid != nil {
		return nil, invalid
	}
	if hasMetadata {
		if err := objectmeta.SetObjectMeta(resource.Object, metadata); err != nil {
			return nil, err
		}
	}
	defaulting.Default(resource.Object, v.schema)
	return append(unknown, unknownInEmbedded...), nil
}

func serveVersions(text []byte) (map[schema.GroupVersionKind]*servedVersion, error) {
	crd, err := installedCRD(text)
	if err != nil {
		return nil, err
	}
	versions := map[schema.GroupVersionKind]*servedVersion{}
	for _, version := range crd.Spec.Versions {
		if !version.Served {
			continue
		}
		kind := schema.GroupVersionKind{Group: crd.Spec.Group, Version: version.Name, Kind: crd.Spec.Names.Kind}
		if versions[kind], err = serveVersion(crd, kind); err != nil {
			return nil, err
		}
	}
	return versions, nil
}

func serveVersion(crd *apiextensions.CustomResourceDefinition, kind schema.GroupVersionKind) (*servedVersion, error) {
	served := &servedVersion{prunes: !*crd.Spec.PreserveUnknownFields}
	declared, err := apiextensions.GetSchemaForVersion(crd, kind.Version)
	if err != nil {
		return nil, err
	}
	var root *apiextensions.JSONSchemaProps
	if declared != nil {
		root = declared.OpenAPIV3Schema
	}
	if served.schema, err = structural.NewStructural(root); err != nil && served.prunes {
		return nil, err
	}
	if served.prunes {
		served.schema = served.schema.DeepCopy()
		if err := defaulting.PruneDefaults(served.schema); err != nil {
			return nil, err
		}
	}
	validator, _, err := validation.NewSchemaValidator(root)
	if err != nil {
		return nil, err
	}

	subresources, err := apiextensions.GetSubresourcesForVersion(crd, kind.Version)
	if err != nil {
		return nil, err
	}
	if subresources == nil {
		subresources = &apiextensions.CustomResourceSubresources{}
	}
	var statusValidator validation.SchemaValidator
	if root != nil && subresources.Status != nil {
		if status, ok := root.Properties["status"]; ok {
			if statusValidator, _, err = validation.NewSchemaValidator(&status); err != nil {
				return nil, err
			}
		}
	}
	strategy := customresource.NewStrategy(typer, crd.Spec.Scope == apiextensions.NamespaceScoped, kind,
		validator, statusValidator, served.schema, subresources.Status, subresources.Scale, []v1.SelectableField{})
	served.main = strategy
	if subresources.Status != nil {
		served.status = customresource.NewStatusStrategy(strategy)
	}
	return served, nil
}

var typer = apiserver.UnstructuredObjectTyper{
	Delegate:          apiserver.Scheme,
	UnstructuredTyper: crdserverscheme.NewUnstructuredObjectTyper(),
}
