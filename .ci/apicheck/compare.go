package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/txtar"
)

// compare lists the changes between two flattened APIs. Whatever else they import comes from outside.
func compare(released, current *txtar.Archive, outside types.Importer) (changes []apidiff.Change, err error) {
	var modules [2]apidiff.Module
	for i, archive := range []*txtar.Archive{released, current} {
		flattened := &archiveImporter{archive, outside, map[string]*types.Package{}}
		for _, file := range archive.Files {
			checked, err := flattened.Import(file.Name)
			if err != nil {
				return nil, fmt.Errorf("reading the flattened %s: %w", file.Name, err)
			}
			modules[i].Packages = append(modules[i].Packages, checked)
		}
	}
	return apidiff.ModuleChanges(&modules[0], &modules[1]).Changes, nil
}

// archiveImporter type-checks the packages of a flattened API, each of which is one file named by its import path.
type archiveImporter struct {
	archive *txtar.Archive
	outside types.Importer
	checked map[string]*types.Package
}

func (a *archiveImporter) Import(path string) (*types.Package, error) {
	at := slices.IndexFunc(a.archive.Files, func(file txtar.File) bool { return file.Name == path })
	if at < 0 {
		return a.outside.Import(path)
	}
	if a.checked[path] != nil {
		return a.checked[path], nil
	}
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, path, a.archive.Files[at].Data, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	config := types.Config{Importer: a, IgnoreFuncBodies: true}
	a.checked[path], err = config.Check(path, positions, []*ast.File{file}, nil)
	return a.checked[path], err
}
