package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/yaml"
)

// lazyCRD is checked and compiled when a resource first needs it, as in crdfix.
type lazyCRD struct {
	text    []byte
	served  *servedCRD
	refusal error
}

// validateFiles does the job of `crdfix validate`, for the benchmark, and prints how many resources got each verdict.
func validateFiles(crdFile, resourceFile string) error {
	crds := map[schema.GroupKind]*lazyCRD{}
	err := eachDocument(crdFile, func(text []byte) error {
		var crd struct {
			Spec struct {
				Group string
				Names struct{ Kind string }
			}
		}
		err := json.Unmarshal(text, &crd)
		crds[schema.GroupKind{Group: crd.Spec.Group, Kind: crd.Spec.Names.Kind}] = &lazyCRD{text: text}
		return err
	})
	if err != nil {
		return err
	}
	verdicts := map[string]int{}
	err = eachDocument(resourceFile, func(text []byte) error {
		var named metav1.TypeMeta
		err := json.Unmarshal(text, &named)
		verdicts[crds[named.GroupVersionKind().GroupKind()].judge(text)]++
		return err
	})
	if err != nil {
		return err
	}
	_, err = fmt.Printf("%d accepted, %d trimmed, %d rejected, %d unknown\n",
		verdicts["accepted"], verdicts["trimmed"], verdicts["rejected"], verdicts["unknown"])
	return err
}

func (c *lazyCRD) judge(resource []byte) string {
	if c == nil {
		return "unknown"
	}
	if c.served == nil {
		c.served = &servedCRD{}
		if _, c.refusal = writeCRD(c.text, nil, &answer{}); c.refusal == nil {
			c.refusal = c.served.serve(c.text)
		}
	}
	if c.refusal != nil {
		return "rejected"
	}
	switch result := (question{Resource: resource}).ask(c.served); {
	case len(result.Causes) > 0:
		return "rejected"
	case len(result.Unknown) > 0:
		return "trimmed"
	}
	return "accepted"
}

// eachDocument hands on each document of a YAML file as JSON.
func eachDocument(path string, take func([]byte) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	for decoder := yaml.NewYAMLOrJSONDecoder(file, sniffedBytes); ; {
		var document runtime.RawExtension
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if len(document.Raw) > 0 {
			if err := take(document.Raw); err != nil {
				return err
			}
		}
	}
}
