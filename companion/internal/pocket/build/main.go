// Command build makes the pocket app's static files. "./release DIR web" runs it, from the top of the repository.
// It needs the xz command, and the packages that "npm ci" installs.
package main

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

const sources = "companion/internal/pocket"

// files has the contents of files, by their names on the web host.
type files map[string][]byte

func main() {
	log.SetFlags(0)
	out := flag.String("out", "", "the `folder` to write")
	name := flag.String("version", "", "the release's `name`, which the first page shows")
	quick := flag.Bool("quick", false, "pack the program quickly and less tightly, as the tests do")
	if flag.Parse(); *out == "" {
		log.Fatal("Name the folder to write with -out.")
	}
	if err := build(*out, *name, *quick); err != nil {
		log.Fatal(err)
	}
}

func build(out, name string, quick bool) error {
	kept, err := keptFiles(name)
	if err != nil {
		return err
	}
	sheets, err := referenceSheets()
	if err != nil {
		return err
	}
	parts, err := programParts(quick)
	if err != nil {
		return err
	}
	script, err := workerScript(versionOf(kept, parts))
	if err != nil {
		return err
	}
	notFound, err := os.ReadFile(sources + "/site/404.html")
	if err != nil {
		return err
	}
	// Without .nojekyll, GitHub Pages may put the files through Jekyll.
	return write(out, kept, sheets, parts, files{"worker.js": script, "404.html": notFound, ".nojekyll": nil})
}

// version is VERSION in ../worker/built.d.ts.
type version struct {
	ID    string       `json:"id"`
	Files []hostedFile `json:"files"`
	Parts []hostedFile `json:"parts"`
}

type hostedFile struct {
	Name   string `json:"name"`
	Digest string `json:"digest"`
	Size   int    `json:"size"`
}

// versionOf lists every file in the worker's script. So that script changes whenever any file does, which is how a browser learns of a new version.
func versionOf(kept, parts files) version {
	v := version{Files: list(kept), Parts: list(parts)}
	listed, _ := json.Marshal(v) // it has only strings and numbers
	v.ID = shortDigest(listed)
	return v
}

func list(some files) (listed []hostedFile) {
	for _, name := range slices.Sorted(maps.Keys(some)) {
		digest := sha256.Sum256(some[name])
		listed = append(listed, hostedFile{name, "sha256-" + base64.StdEncoding.EncodeToString(digest[:]), len(some[name])})
	}
	return listed
}

func shortDigest(data []byte) string { return fmt.Sprintf("%.6x", sha256.Sum256(data)) }

func write(out string, groups ...files) error {
	for _, group := range groups {
		for name, contents := range group {
			path := filepath.Join(out, name)
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, contents, 0o644)); err != nil {
				return err
			}
		}
	}
	return nil
}
