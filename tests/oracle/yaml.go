package main

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/yaml"
)

// How far kubectl looks to tell JSON from YAML.
const sniffedBytes = 4096

// readYAML returns the documents of a file as kubectl reads them, through sigs.k8s.io/yaml, without the empty ones.
// Unlike kubectl, it also returns those that are no Kubernetes objects.
func readYAML(text string) ([]any, error) {
	file := transform.NewReader(strings.NewReader(text), unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	decoder := yaml.NewYAMLOrJSONDecoder(file, sniffedBytes)
	documents := []any{}
	for {
		var document runtime.RawExtension
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		// JSON has only been cut so far. Decoding it settles repeated keys, half surrogate pairs and huge numbers.
		var value any
		if raw := bytes.TrimSpace(document.Raw); len(raw) > 0 {
			if err := json.Unmarshal(raw, &value); err != nil {
				return nil, err
			}
		}
		if value != nil {
			documents = append(documents, value)
		}
	}
}
