package main

import (
	"fmt"
	"go/types"
	"slices"
	"strconv"
	"strings"
)

// spell writes a type as the flattened package names it. types.TypeString can rename a package, but not a type.
func (f *flattener) spell(typ types.Type) string {
	switch typ := types.Unalias(typ).(type) {
	case *types.Pointer:
		return "*" + f.spell(typ.Elem())
	case *types.Slice:
		return "[]" + f.spell(typ.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", typ.Len(), f.spell(typ.Elem()))
	case *types.Map:
		return fmt.Sprintf("map[%s]%s", f.spell(typ.Key()), f.spell(typ.Elem()))
	case *types.Chan:
		return map[types.ChanDir]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}[typ.Dir()] + f.spell(typ.Elem())
	case *types.Signature:
		return "func" + f.signature(typ)
	case *types.Struct:
		return f.structType(typ)
	case *types.Interface:
		return f.interfaceType(typ)
	case *types.Named:
		return f.namedType(typ)
	default:
		return typ.String()
	}
}

func (f *flattener) namedType(named *types.Named) string {
	if name := f.names[named]; name != nil {
		return f.qualified(name)
	}
	if f.inModule(named) {
		return f.hiddenName(named)
	}
	var arguments []string
	for argument := range named.TypeArgs().Types() {
		arguments = append(arguments, f.spell(argument))
	}
	if arguments == nil {
		return f.qualified(named.Obj())
	}
	return f.qualified(named.Obj()) + "[" + strings.Join(arguments, ", ") + "]"
}

func (f *flattener) qualified(name *types.TypeName) string {
	if name.Pkg() == nil || name.Pkg() == f.Package {
		return name.Name()
	}
	f.imports[name.Pkg().Path()] = true
	return name.Pkg().Name() + "." + name.Name()
}

// hiddenName need not be the same in two releases, as apidiff matches unexported types by where they are used.
func (f *flattener) hiddenName(named *types.Named) string {
	at := slices.IndexFunc(f.hidden, func(other *types.Named) bool { return types.Identical(other, named) })
	if at < 0 {
		at, f.hidden = len(f.hidden), append(f.hidden, named)
	}
	return fmt.Sprintf("hidden%d_%s", at+1, named.Obj().Name())
}

func (f *flattener) signature(signature *types.Signature) string {
	var parameters, results []string
	for parameter := range signature.Params().Variables() {
		parameters = append(parameters, f.spell(parameter.Type()))
	}
	if last := len(parameters) - 1; signature.Variadic() {
		parameters[last] = "..." + strings.TrimPrefix(parameters[last], "[]")
	}
	for result := range signature.Results().Variables() {
		results = append(results, f.spell(result.Type()))
	}
	return "(" + strings.Join(parameters, ", ") + ") (" + strings.Join(results, ", ") + ")"
}

// structType leaves out unexported fields, but for what they promote and whether they allow ==.
func (f *flattener) structType(typ *types.Struct) string {
	var lines []string
	allowsEquals := true
	for i, field := range slices.Collect(typ.Fields()) {
		switch {
		case field.Embedded():
			lines = append(lines, f.embedded(field)+tagLiteral(typ.Tag(i)))
		case field.Exported():
			lines = append(lines, field.Name()+" "+f.spell(field.Type())+tagLiteral(typ.Tag(i)))
		default:
			allowsEquals = allowsEquals && types.Comparable(field.Type())
		}
	}
	if !allowsEquals {
		lines = append(lines, "_ func() // not comparable")
	}
	if lines == nil {
		return "struct{}"
	}
	return "struct {\n" + strings.Join(lines, "\n") + "\n}"
}

func tagLiteral(tag string) string {
	switch {
	case tag == "":
		return ""
	case strconv.CanBackquote(tag):
		return " `" + tag + "`"
	default:
		return " " + strconv.Quote(tag)
	}
}

// embedded keeps a field's name as well as what it promotes, even if its type has another name here.
func (f *flattener) embedded(field *types.Var) string {
	typ := f.spell(field.Type())
	name := typ[strings.LastIndexAny(typ, "*.")+1:]
	if name == field.Name() || !field.Exported() && strings.HasPrefix(name, "hidden") {
		return typ
	}
	f.embeddings = append(f.embeddings, typ)
	alias := fmt.Sprint("embedded", len(f.embeddings))
	if field.Exported() {
		return field.Name() + " " + typ + "\n" + alias
	}
	return alias
}

// interfaceType keeps of the unexported methods only that there are some, which stops programs from implementing it.
func (f *flattener) interfaceType(typ *types.Interface) string {
	if typ.Empty() {
		return "any"
	}
	var lines []string
	for method := range typ.Methods() {
		if method.Exported() {
			lines = append(lines, method.Name()+f.signature(method.Signature()))
		}
	}
	if len(lines) < typ.NumMethods() {
		lines = append(lines, "unexported()")
	}
	return "interface {\n" + strings.Join(lines, "\n") + "\n}"
}
