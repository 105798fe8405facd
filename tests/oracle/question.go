package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// question is one line of input: YAML alone, a CRD with or without its old edition, or a CRD and a resource.
type question struct {
	// YAML is the content of a file.
	YAML *string `json:"yaml"`

	CRD json.RawMessage `json:"crd"`
	// OldCRD makes the question one of updating it to CRD.
	OldCRD json.RawMessage `json:"oldCRD"`

	// Resource is of CRD, or without one of the last that came with a resource.
	Resource json.RawMessage `json:"resource"`
	// OldResource is in storage, and makes the question one of updating it to Resource.
	OldResource json.RawMessage `json:"oldResource"`
	// Status sends the update to the status subresource.
	Status bool `json:"status"`
	// WithCost runs the CEL rules once more, to tell what they cost.
	WithCost bool `json:"withCost"`
}

// answer is one line of output. It has either causes or what would be stored.
type answer struct {
	Causes []cause `json:"causes,omitempty"`
	// Stored is the object, or the list of documents for YAML.
	Stored any `json:"stored,omitempty"`
	// Unknown lists what a request with fieldValidation=Strict is refused for.
	Unknown  []string `json:"unknown,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	Cost     int64    `json:"cost,omitempty"`
}

type cause struct {
	Field   string `json:"field"`
	Message string `json:"message"`
}

// AddWarning lets an answer collect the warnings of a request.
func (a *answer) AddWarning(_, text string) {
	a.Warnings = append(a.Warnings, text)
}

func answerAll(input io.Reader, output io.Writer) error {
	questions := json.NewDecoder(bufio.NewReader(input))
	questions.DisallowUnknownFields()
	answers := json.NewEncoder(output)
	var served servedCRD
	for {
		var next question
		if err := questions.Decode(&next); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := answers.Encode(next.ask(&served)); err != nil {
			return err
		}
	}
}

func (q question) ask(served *servedCRD) (result answer) {
	// A server answers a panic with status 500, and lives on.
	defer func() {
		if reason := recover(); reason != nil {
			result = answer{Causes: causesOf(fmt.Errorf("HTTP 500: panic: %v", reason))}
		}
	}()
	var err error
	switch {
	case q.YAML != nil:
		result.Stored, err = readYAML(*q.YAML)
	case q.Resource != nil:
		result.Stored, err = served.write(q, &result)
	default:
		result.Stored, err = writeCRD(q.CRD, q.OldCRD, &result)
	}
	if err != nil {
		result.Stored, result.Causes = nil, causesOf(err)
	}
	return result
}

func causesOf(err error) []cause {
	var refusal *apierrors.StatusError
	if !errors.As(err, &refusal) || refusal.ErrStatus.Details == nil || len(refusal.ErrStatus.Details.Causes) == 0 {
		return []cause{{Message: err.Error()}}
	}
	var causes []cause
	for _, found := range refusal.ErrStatus.Details.Causes {
		causes = append(causes, cause{Field: found.Field, Message: found.Message})
	}
	return causes
}
