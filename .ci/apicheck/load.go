package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// publicPackage is one that another module can import.
type publicPackage struct {
	*types.Package
	module string
	// deps has the path of every package that it imports, directly or not.
	deps []string
}

// loader imports packages as the compiler sees them from a module's folder.
type loader struct {
	types.Importer
	folder      string
	exportFiles map[string]string
}

func newLoader(folder string) *loader {
	l := &loader{folder: folder, exportFiles: map[string]string{}}
	l.Importer = importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		if l.exportFiles[path] == "" {
			if err := l.compile(path); err != nil {
				return nil, err
			}
		}
		return os.Open(l.exportFiles[path])
	})
	return l
}

func (l *loader) publicPackages() (public []publicPackage, err error) {
	all, err := l.list("./...")
	if err != nil {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(p listedPackage) bool {
		return p.Name == "main" || len(p.GoFiles) == 0 || isInternal(p.ImportPath)
	})
	for _, listed := range all {
		loaded, err := l.Import(listed.ImportPath)
		if err != nil {
			return nil, err
		}
		public = append(public, publicPackage{loaded, listed.Module.Path, listed.Deps})
	}
	return public, nil
}

func isInternal(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") }

func (l *loader) compile(path string) error {
	compiled, err := l.list("-export", "-deps", path)
	for _, listed := range compiled {
		l.exportFiles[listed.ImportPath] = listed.Export
	}
	return err
}

type listedPackage struct {
	Name, ImportPath, Export string
	Module                   struct{ Path string }
	GoFiles, Deps            []string
}

func (l *loader) list(arguments ...string) (all []listedPackage, err error) {
	command := exec.Command("go", append([]string{"list", "-json=Name,ImportPath,Export,Module,GoFiles,Deps"}, arguments...)...)
	var stderr bytes.Buffer
	command.Dir, command.Stderr = l.folder, &stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go list %s: %w\n%s", strings.Join(arguments, " "), err, &stderr)
	}
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var listed listedPackage
		if err := decoder.Decode(&listed); err != nil {
			return nil, err
		}
		all = append(all, listed)
	}
	return all, nil
}
