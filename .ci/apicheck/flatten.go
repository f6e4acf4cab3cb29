package main

import (
	"errors"
	"fmt"
	"go/constant"
	"go/format"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"
)

// flattenAll returns a file of Go declarations for each package that exports anything.
func flattenAll(packages []publicPackage) (*txtar.Archive, error) {
	// A type that several packages expose belongs to the one that the others import, so that one is named first.
	byDepth := slices.SortedStableFunc(slices.Values(packages), func(a, b publicPackage) int { return len(a.deps) - len(b.deps) })
	owned, archive := map[string]map[*types.Named]*types.TypeName{}, &txtar.Archive{}
	for _, p := range byDepth {
		f := &flattener{publicPackage: p, names: map[*types.Named]*types.TypeName{}, imports: map[string]bool{}}
		for _, dep := range p.deps {
			maps.Copy(f.names, owned[dep])
		}
		f.claimTypes()
		owned[p.Path()] = maps.Clone(f.names)
		source, err := f.source()
		if err != nil {
			return nil, fmt.Errorf("flattening %s: %w", p.Path(), err)
		}
		if source != nil {
			archive.Files = append(archive.Files, txtar.File{Name: p.Path(), Data: source})
		}
	}
	slices.SortFunc(archive.Files, func(a, b txtar.File) int { return strings.Compare(a.Name, b.Name) })
	return archive, nil
}

// flattener writes what one package exposes, with no mention of an internal package.
type flattener struct {
	publicPackage
	// names has the exported name by which programs know each of the module's types.
	names map[*types.Named]*types.TypeName
	// hidden has the module's types that programs can reach but not name. Each is declared under an unexported name.
	hidden []*types.Named
	// embeddings has the types that are embedded under another name than the one that they have here.
	embeddings []string
	imports    map[string]bool
	text       strings.Builder
	err        error
}

func (f *flattener) exported() (objects []types.Object) {
	for _, name := range f.Scope().Names() {
		if token.IsExported(name) {
			objects = append(objects, f.Scope().Lookup(name))
		}
	}
	return objects
}

func (f *flattener) inModule(named *types.Named) bool {
	from := named.Obj().Pkg()
	return from != nil && strings.HasPrefix(from.Path()+"/", f.module+"/")
}

// claimTypes names the module's types that this package is the first to export.
func (f *flattener) claimTypes() {
	for _, object := range f.exported() {
		name, isType := object.(*types.TypeName)
		named, isNamed := types.Unalias(object.Type()).(*types.Named)
		if !isType || !isNamed || !f.inModule(named) {
			continue
		}
		// Of two names in one package, the type's own is its declaration and the other stays an alias.
		if first := f.names[named]; first == nil || first.Pkg() == f.Package && name.Name() == named.Obj().Name() {
			f.names[named] = name
		}
	}
}

// source returns nil if the package exports nothing.
func (f *flattener) source() ([]byte, error) {
	for _, object := range f.exported() {
		f.declare(object)
	}
	// Declaring one hidden type may bring another to light.
	for i := 0; i < len(f.hidden); i++ {
		f.declareType(f.hidden[i])
	}
	for i, typ := range f.embeddings {
		fmt.Fprintf(&f.text, "\ntype embedded%d = %s\n", i+1, typ)
	}
	if f.err != nil || f.text.Len() == 0 {
		return nil, f.err
	}
	top := "package " + f.Name() + "\n\n"
	for _, path := range slices.Sorted(maps.Keys(f.imports)) {
		top += fmt.Sprintf("import %q\n", path)
	}
	return format.Source([]byte(top + f.text.String()))
}

func (f *flattener) declare(object types.Object) {
	name := object.Name()
	if generic, ok := object.Type().(interface{ TypeParams() *types.TypeParamList }); ok && generic.TypeParams().Len() > 0 && !isInstance(object.Type()) {
		f.err = errors.Join(f.err, fmt.Errorf("%s is generic, which this tool cannot flatten", name))
		return
	}
	switch object := object.(type) {
	case *types.Const:
		typ := f.spell(object.Type())
		if strings.HasPrefix(typ, "untyped ") {
			typ = ""
		}
		fmt.Fprintf(&f.text, "\nconst %s %s = %s\n", name, typ, literal(object))
	case *types.Var:
		fmt.Fprintf(&f.text, "\nvar %s %s\n", name, f.spell(object.Type()))
	case *types.Func:
		fmt.Fprintf(&f.text, "\nfunc %s%s\n", name, f.signature(object.Signature()))
	case *types.TypeName:
		if named, ok := types.Unalias(object.Type()).(*types.Named); ok && f.names[named] == object {
			f.declareType(named)
		} else {
			fmt.Fprintf(&f.text, "\ntype %s = %s\n", name, f.spell(object.Type()))
		}
	}
}

func isInstance(typ types.Type) bool {
	named, ok := typ.(*types.Named)
	return ok && named.TypeArgs().Len() > 0
}

func (f *flattener) declareType(named *types.Named) {
	name := f.spell(named)
	fmt.Fprintf(&f.text, "\ntype %s %s\n\n", name, f.spell(named.Underlying()))
	for _, method := range slices.SortedFunc(named.Methods(), func(a, b *types.Func) int { return strings.Compare(a.Name(), b.Name()) }) {
		if !method.Exported() {
			continue
		}
		receiver := name
		if _, isPointer := types.Unalias(method.Signature().Recv().Type()).(*types.Pointer); isPointer {
			receiver = "*" + name
		}
		fmt.Fprintf(&f.text, "func (%s) %s%s\n", receiver, method.Name(), f.signature(method.Signature()))
	}
}

// literal spells a constant so that it reads back with the same value and kind.
func literal(c *types.Const) string {
	switch value := c.Val(); {
	case value.Kind() == constant.Float:
		return fmt.Sprintf("%s.0 / %s", constant.Num(value).ExactString(), constant.Denom(value).ExactString())
	case c.Type() == types.Typ[types.UntypedRune]:
		return `'\x00' + ` + value.ExactString()
	default:
		return value.ExactString()
	}
}
