package content

import (
	"cmp"
	"reflect"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/pegwarden/pegwarden/internal/prose"
)

// A shape is the Go type that a value is read into, and so says which keys and kinds of value it may have.

// fields are a struct's keys, as a file has them.
type fields struct {
	keys   []string
	shapes map[string]reflect.Type
}

var fieldsByShape sync.Map

func fieldsOf(shape reflect.Type) fields {
	if known, found := fieldsByShape.Load(shape); found {
		return known.(fields)
	}
	made := fields{shapes: map[string]reflect.Type{}}
	for field := range shape.Fields() {
		key := cmp.Or(field.Tag.Get("toml"), strings.ToLower(field.Name))
		made.keys, made.shapes[key] = append(made.keys, key), field.Type
	}
	fieldsByShape.Store(shape, made)
	return made
}

// shapeBelow returns the shape at a key or a place, or nil if there can be nothing there.
func shapeBelow(shape reflect.Type, part string) reflect.Type {
	switch shape.Kind() {
	case reflect.Struct:
		return fieldsOf(shape).shapes[part]
	case reflect.Map, reflect.Slice:
		return shape.Elem()
	default:
		return nil
	}
}

func shapeAt(shape reflect.Type, path string) reflect.Type {
	for part := range strings.SplitSeq(path, ".") {
		shape = cmp.Or(shapeBelow(shape, part), shape)
	}
	return shape
}

func isTable(shape reflect.Type) bool {
	return shape.Kind() == reflect.Struct || shape.Kind() == reflect.Map
}

func fits(kind unstable.Kind, shape reflect.Type) bool {
	switch shape.Kind() {
	case reflect.String:
		return kind == unstable.String
	case reflect.Bool:
		return kind == unstable.Bool
	case reflect.Int:
		return kind == unstable.Integer
	case reflect.Float64:
		return kind == unstable.Integer || kind == unstable.Float
	case reflect.Slice:
		return kind == unstable.Array
	default:
		return kind == unstable.InlineTable
	}
}

// describe says what a value must be, with no word of Go's types.
func describe(shape reflect.Type) string {
	switch shape.Kind() {
	case reflect.String:
		return "text in quotes"
	case reflect.Bool:
		return "true or false"
	case reflect.Int:
		return "a whole number"
	case reflect.Float64:
		return "a number"
	case reflect.Slice:
		return "a list in square brackets"
	case reflect.Struct:
		return "a table in curly brackets, whose keys are " + prose.Listed(fieldsOf(shape).keys, "and")
	default:
		return "a table in curly brackets"
	}
}
