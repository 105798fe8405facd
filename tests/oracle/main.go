// Command oracle says what Kubernetes' own code makes of CRDs, custom resources and YAML. Only the tests use it.
//
//	oracle RELEASE answer                    answers each line of standard input with a line; see question.go
//	oracle RELEASE serve PORT                serves CRDs on loopback; see serve.go
//	oracle RELEASE validate CRDS RESOURCES   counts the verdicts on a file of resources; see validate.go
//
// RELEASE is that of the modules it was built with, or an older one, which they then emulate.
package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/spf13/pflag"
	"k8s.io/apiextensions-apiserver/pkg/cmd/server/options"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "oracle:", err)
		os.Exit(1)
	}
}

func run(arguments []string) error {
	usage := errors.New("usage: oracle RELEASE answer | oracle RELEASE serve PORT | oracle RELEASE validate CRDS RESOURCES")
	if len(arguments) < 2 {
		return usage
	}
	server, err := becomeRelease(arguments[0])
	if err != nil {
		return err
	}
	switch {
	case arguments[1] == "answer" && len(arguments) == 2:
		return answerAll(os.Stdin, os.Stdout)
	case arguments[1] == "validate" && len(arguments) == 4:
		return validateFiles(arguments[2], arguments[3])
	case arguments[1] == "serve" && len(arguments) == 3:
		port, err := strconv.Atoi(arguments[2])
		if err != nil {
			return err
		}
		return serve(server, port)
	}
	return usage
}

// becomeRelease sets the feature gates and the CEL libraries of the whole process.
func becomeRelease(release string) (*options.CustomResourceDefinitionsServerOptions, error) {
	server := options.NewCustomResourceDefinitionsServerOptions(os.Stdout, os.Stderr)
	flags := pflag.NewFlagSet("server", pflag.ContinueOnError)
	server.AddFlags(flags)
	if err := flags.Set("emulated-version", release); err != nil {
		return nil, err
	}
	registry := server.ServerRunOptions.ComponentGlobalsRegistry
	if err := registry.Set(); err != nil {
		return nil, err
	}
	return server, errors.Join(registry.Validate()...)
}
