package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestTheGeneratedFilesAreWhatTheSourcesGive(t *testing.T) {
	const generated, cure = "../generated", `run "go generate ./companion/..."`
	bundles, err := bundle("../..")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range bundles {
		if committed, _ := os.ReadFile(filepath.Join(generated, name)); !bytes.Equal(committed, want) {
			t.Errorf("%s is out of date: %s", name, cure)
		}
	}
	if committed, err := os.ReadDir(generated); err != nil || len(committed) != len(bundles) {
		t.Errorf("there are %d generated files for %d bundles (%v): %s", len(committed), len(bundles), err, cure)
	}
}
