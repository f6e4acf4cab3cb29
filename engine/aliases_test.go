package engine_test

import (
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/engine"
)

// The engine's aliases stand for types under internal, where a field or a method can be added or removed without
// a thought for the public API, and where go doc does not follow.

// Programs use every one of these fields.
var (
	_ = engine.Credit{Author: "", Source: "", URL: ""}
	_ = engine.Section{ID: "", Title: "", Entries: []engine.Entry{{ID: "", Title: "", Text: "", Ruling: "", Supplied: false}}}
	_ = engine.Option{Key: "", Label: "", Default: "", Choices: []string{}, File: false, Role: engine.RoleFirstSeat, Type: engine.OptionText, Min: 0, Max: 0}
)

func TestAnAliasExportsOnlyTheFieldsThatItsCommentLists(t *testing.T) {
	aliases := map[string]reflect.Type{
		"Credit": reflect.TypeFor[engine.Credit](), "Section": reflect.TypeFor[engine.Section](), "Entry": reflect.TypeFor[engine.Entry](),
		"Option": reflect.TypeFor[engine.Option](), "OptionType": reflect.TypeFor[engine.OptionType](), "OptionRole": reflect.TypeFor[engine.OptionRole](),
	}
	comments := aliasComments(t, "catalog.go", "options.go")
	for name, alias := range aliases {
		if reflect.PointerTo(alias).NumMethod() > 0 {
			t.Errorf("%s has gained a method, which the engine would export", name)
		}
		if listed, actual := listedFields(comments[name]), exportedFields(alias); !slices.Equal(listed, actual) {
			t.Errorf("the comment on %s lists %q, but its fields are %q", name, listed, actual)
		}
	}
	if len(comments) != len(aliases) {
		t.Errorf("there are %d aliases, and this test knows %d", len(comments), len(aliases))
	}
}

func aliasComments(t *testing.T, paths ...string) map[string]string {
	t.Helper()
	positions, files := token.NewFileSet(), make([]*ast.File, len(paths))
	for i, path := range paths {
		var err error
		if files[i], err = parser.ParseFile(positions, path, nil, parser.ParseComments); err != nil {
			t.Fatal(err)
		}
	}
	documented, err := doc.NewFromFiles(positions, files, "engine")
	if err != nil {
		t.Fatal(err)
	}
	comments := map[string]string{}
	for _, declared := range documented.Types {
		if declared.Decl.Specs[0].(*ast.TypeSpec).Assign.IsValid() {
			comments[declared.Name] = declared.Doc
		}
	}
	return comments
}

var fieldNames = regexp.MustCompile(`(?m)^\t(\w+(?:, \w+)*)`)

func listedFields(comment string) (names []string) {
	for _, match := range fieldNames.FindAllStringSubmatch(comment, -1) {
		names = append(names, strings.Split(match[1], ", ")...)
	}
	slices.Sort(names)
	return names
}

func exportedFields(alias reflect.Type) (names []string) {
	if alias.Kind() != reflect.Struct {
		return nil
	}
	for _, field := range reflect.VisibleFields(alias) {
		if field.IsExported() {
			names = append(names, field.Name)
		}
	}
	slices.Sort(names)
	return names
}
