// Apicheck fails if a program that compiles against the released Go API might not compile against this one.
//
//	go run -C .ci/apicheck . [-additions] [-renew] [-module FOLDER]
//
// apidiff does the comparing. By itself it takes a type that has moved behind an alias for a different type, and
// does not look inside it. So it is given flattened packages, which declare in full every type that they expose.
// The released API is kept in that form in released.txtar.
//
// It is a module of its own so that apidiff has no say in the versions of the libraries that are shipped.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"golang.org/x/tools/txtar"
)

const header = "The exported Go API of the last release. To renew it at a release: go run -C .ci/apicheck . -renew\n\n"

type options struct {
	module, released string
	additions, renew bool
}

func main() {
	o := options{released: "released.txtar"}
	flag.StringVar(&o.module, "module", "../..", "the checkout whose API is read")
	flag.BoolVar(&o.additions, "additions", false, "also list the compatible changes")
	flag.BoolVar(&o.renew, "renew", false, "if the API is compatible, record it as the released one")
	flag.Parse()
	if err := run(o, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "apicheck:", err)
		os.Exit(1)
	}
}

var errIncompatible = errors.New("the API is not compatible with the released one")

func run(o options, out io.Writer) error {
	released, err := txtar.ParseFile(o.released)
	if err != nil {
		return err
	}
	if len(released.Files) == 0 && !o.renew {
		return fmt.Errorf("%s holds no package", o.released)
	}
	compiled := newLoader(o.module)
	packages, err := compiled.publicPackages()
	if err != nil {
		return err
	}
	current, err := flattenAll(packages)
	if err != nil {
		return err
	}
	changes, err := compare(released, current, compiled)
	if err != nil {
		return err
	}
	for _, change := range changes {
		if !change.Compatible {
			err = errIncompatible
			fmt.Fprintln(out, "incompatible:", change.Message)
		} else if o.additions {
			fmt.Fprintln(out, "compatible:", change.Message)
		}
	}
	if err != nil || !o.renew {
		return err
	}
	current.Comment = []byte(header)
	return os.WriteFile(o.released, txtar.Format(current), 0o600)
}
