package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	// Rules may name a time zone, which a server finds in its image.
	_ "time/tzdata"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apiextensions-apiserver/pkg/crdserverscheme"
	"k8s.io/apiextensions-apiserver/pkg/registry/customresource"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	budgets "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/registry/rest"
)

// servedCRD is the CRD of the last question about a resource. Compiling it again each time would be slow.
type servedCRD struct {
	text       []byte
	versions   map[schema.GroupVersionKind]*servedVersion
	storage    *servedVersion
	hasWebhook bool
}

type servedVersion struct {
	kind     schema.GroupVersionKind
	isServed bool
	schema   *structural.Structural
	prunes   bool
	main     rest.RESTCreateUpdateStrategy
	// status is nil without that subresource.
	status rest.RESTUpdateStrategy
	// rules is nil without any.
	rules *cel.Validator
}

// write creates or updates the resource of the question, and returns it as the client reads it back.
func (s *servedCRD) write(q question, result *answer) (map[string]any, error) {
	if q.CRD != nil && !bytes.Equal(s.text, q.CRD) {
		if err := s.serve(q.CRD); err != nil {
			return nil, fmt.Errorf("HTTP 500: the CRD: %v", err)
		}
	}
	resource := &unstructured.Unstructured{}
	if err := resource.UnmarshalJSON(q.Resource); err != nil {
		return nil, fmt.Errorf("HTTP 400: %v", err)
	}
	version := s.versions[resource.GroupVersionKind()]
	if version == nil || !version.isServed || (q.Status && version.status == nil) {
		return nil, errors.New("HTTP 404: the server could not find the requested resource")
	}
	var err error
	if result.Unknown, err = version.decode(resource, false); err != nil {
		return nil, fmt.Errorf("HTTP 400: %v", err)
	}
	defaulting.Default(resource.Object, version.schema)
	namespace := cmp.Or(resource.GetNamespace(), "default")
	ctx := requestContext(version.kind.GroupVersion(), namespace, result)

	var oldObject any
	if q.OldResource == nil {
		err = create(ctx, version.main, resource)
	} else {
		old := &unstructured.Unstructured{}
		if err := s.readOld(q.OldResource, version, old); err != nil {
			return nil, fmt.Errorf("HTTP 500: the old resource: %v", err)
		}
		if old.SetNamespace(""); version.main.NamespaceScoped() {
			old.SetNamespace(namespace)
		}
		var strategy rest.RESTUpdateStrategy = version.main
		if q.Status {
			strategy = version.status
		}
		oldObject, err = old.Object, update(ctx, strategy, resource, old)
	}
	if version.rules != nil && q.WithCost {
		_, left := version.rules.Validate(ctx, nil, nil, resource.Object, oldObject, budgets.RuntimeCELCostBudget)
		result.Cost = budgets.RuntimeCELCostBudget - left
	}
	if err != nil {
		return nil, err
	}
	if err := s.storeAndRead(resource, version, version); err != nil {
		return nil, err
	}
	// A server does this to whatever it sends back.
	if meta.IsListType(resource) && meta.LenList(resource) == 0 {
		if err := meta.SetList(resource, nil); err != nil {
			return nil, fmt.Errorf("HTTP 500: %v", err)
		}
	}
	return resource.Object, nil
}

// readOld takes the old resource as if it had been stored under today's schemas.
func (s *servedCRD) readOld(text []byte, version *servedVersion, old *unstructured.Unstructured) error {
	if err := old.UnmarshalJSON(text); err != nil {
		return err
	}
	own := cmp.Or(s.versions[old.GroupVersionKind()], version)
	if _, err := own.decode(old, true); err != nil {
		return err
	}
	defaulting.Default(old.Object, own.schema)
	if created := old.GetCreationTimestamp(); created.IsZero() {
		old.SetCreationTimestamp(metav1.Now())
	}
	old.SetUID(cmp.Or(old.GetUID(), "00000000-0000-4000-8000-000000000001"))
	old.SetGeneration(max(old.GetGeneration(), 1))
	return s.storeAndRead(old, own, version)
}

// storeAndRead takes a resource of one version through storage to a client of another. It calls no webhook.
func (s *servedCRD) storeAndRead(resource *unstructured.Unstructured, own, wanted *servedVersion) error {
	if own != s.storage && !s.hasWebhook {
		if err := s.storage.convert(resource); err != nil {
			return err
		}
	}
	if own == s.storage || !s.hasWebhook {
		defaulting.Default(resource.Object, s.storage.schema)
	}
	return wanted.convert(resource)
}

func (v *servedVersion) convert(resource *unstructured.Unstructured) error {
	resource.SetGroupVersionKind(v.kind)
	if _, err := v.decode(resource, false); err != nil {
		return fmt.Errorf("HTTP 500: %v", err)
	}
	return nil
}

// decode prunes a resource, and lists its unknown fields. Reading from storage forgives bad metadata.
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
	return append(unknown, unknownInEmbedded...), nil
}

func (s *servedCRD) serve(text []byte) error {
	*s = servedCRD{}
	crd, err := installedCRD(text)
	if err != nil {
		return err
	}
	s.versions = map[schema.GroupVersionKind]*servedVersion{}
	for _, version := range crd.Spec.Versions {
		kind := schema.GroupVersionKind{Group: crd.Spec.Group, Version: version.Name, Kind: crd.Spec.Names.Kind}
		served, err := serveVersion(crd, kind)
		if err != nil {
			return err
		}
		s.versions[kind], served.isServed = served, version.Served
		if version.Storage {
			s.storage = served
		}
	}
	s.text, s.hasWebhook = text, crd.Spec.Conversion.Strategy == apiextensions.WebhookConverter
	return nil
}

func serveVersion(crd *apiextensions.CustomResourceDefinition, kind schema.GroupVersionKind) (*servedVersion, error) {
	served := &servedVersion{kind: kind, prunes: !*crd.Spec.PreserveUnknownFields}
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
	if served.schema != nil {
		served.rules = cel.NewValidator(served.schema, true, budgets.PerCallLimit)
	}
	if subresources.Status != nil {
		served.status = customresource.NewStatusStrategy(strategy)
	}
	return served, nil
}

var typer = apiserver.UnstructuredObjectTyper{
	Delegate:          apiserver.Scheme,
	UnstructuredTyper: crdserverscheme.NewUnstructuredObjectTyper(),
}
