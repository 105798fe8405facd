// Command controllers prints the CRDs that the code of Crossplane or Gatekeeper derives from the object on standard
// input. Both are JSON. Only the tests use it.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/xcrd"
	crossplane "github.com/crossplane/crossplane/apis/v2/apiextensions/v1"
	templatesv1 "github.com/open-policy-agent/frameworks/constraint/pkg/apis/templates/v1"
	templatesv1beta1 "github.com/open-policy-agent/frameworks/constraint/pkg/apis/templates/v1beta1"
	"github.com/open-policy-agent/frameworks/constraint/pkg/client/crds"
	"github.com/open-policy-agent/frameworks/constraint/pkg/core/templates"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	extensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type crd = extensionsv1.CustomResourceDefinition

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "controllers:", err)
		os.Exit(1)
	}
}

func run() error {
	object, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	var heading metav1.TypeMeta
	if err := json.Unmarshal(object, &heading); err != nil {
		return err
	}
	derive := fromXRD
	if heading.Kind == "ConstraintTemplate" {
		derive = fromTemplate
	}
	derived, err := derive(object, strings.HasSuffix(heading.APIVersion, "/v1"))
	if err != nil {
		return err
	}
	for _, one := range derived {
		// The owner is not on the test server.
		one.APIVersion, one.Kind, one.OwnerReferences = "apiextensions.k8s.io/v1", "CustomResourceDefinition", nil
	}
	return json.NewEncoder(os.Stdout).Encode(derived)
}

func fromXRD(object []byte, isV1 bool) ([]*crd, error) {
	// A server would fill these in.
	scope := crossplane.CompositeResourceScopeNamespaced
	if isV1 {
		scope = crossplane.CompositeResourceScopeLegacyCluster
	}
	defaults := `{"spec": {"defaultCompositionUpdatePolicy": "Automatic", "defaultCompositeDeletePolicy": "Background"}}`
	xrd := &crossplane.CompositeResourceDefinition{Spec: crossplane.CompositeResourceDefinitionSpec{Scope: &scope}}
	if err := errors.Join(json.Unmarshal([]byte(defaults), xrd), json.Unmarshal(object, xrd)); err != nil {
		return nil, err
	}
	composite, err := xcrd.ForCompositeResource(xrd)
	if err != nil || xrd.Spec.ClaimNames == nil {
		return []*crd{composite}, err
	}
	claim, err := xcrd.ForCompositeResourceClaim(xrd)
	return []*crd{composite, claim}, err
}

// anyMatch stands in for the schema of `spec.match`, which is part of Gatekeeper's own module.
type anyMatch struct{}

func (anyMatch) MatchSchema() apiextensions.JSONSchemaProps {
	return apiextensions.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)}
}

func fromTemplate(object []byte, isV1 bool) ([]*crd, error) {
	var versioned interface {
		ToVersionless() (*templates.ConstraintTemplate, error)
	} = &templatesv1beta1.ConstraintTemplate{}
	if isV1 {
		versioned = &templatesv1.ConstraintTemplate{}
	}
	if err := json.Unmarshal(object, versioned); err != nil {
		return nil, err
	}
	template, err := versioned.ToVersionless()
	if err != nil {
		return nil, err
	}
	internal, err := crds.CreateCRD(template, crds.CreateSchema(template, anyMatch{}))
	if err != nil {
		return nil, err
	}
	derived := &crd{}
	return []*crd{derived}, extensionsv1.Convert_apiextensions_CustomResourceDefinition_To_v1_CustomResourceDefinition(internal, derived, nil)
}
