package stageform

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/pegwarden/pegwarden/internal/stagefile"
	"github.com/pegwarden/pegwarden/internal/tomltext"
)

// textOf writes a stage with one entry to a line, as people do. The library's encoder gives every key a line, and a large map would pass the limit on a file's size.
func textOf(stage stagefile.Stage) string {
	return strings.Join(pairsOf(reflect.ValueOf(stage), true), "\n") + "\n"
}

// pairsOf writes the keys of a struct that have a value.
func pairsOf(table reflect.Value, outermost bool) (pairs []string) {
	for i := range table.NumField() {
		field, value := table.Type().Field(i), table.Field(i)
		isList := value.Kind() == reflect.Slice
		if value.IsZero() || (isList || value.Kind() == reflect.Map) && value.Len() == 0 {
			continue
		}
		key := cmp.Or(field.Tag.Get("toml"), strings.ToLower(field.Name))
		if outermost && isList {
			pairs = append(pairs, "\n"+key+" = [\n  "+strings.Join(itemsOf(value), ",\n  ")+",\n]")
		} else {
			pairs = append(pairs, key+" = "+valueOf(value))
		}
	}
	return pairs
}

func itemsOf(list reflect.Value) []string {
	items := make([]string, list.Len())
	for i := range items {
		items[i] = valueOf(list.Index(i))
	}
	return items
}

func valueOf(value reflect.Value) string {
	switch value.Kind() {
	case reflect.String:
		return tomltext.Quote(value.String())
	case reflect.Float64:
		return strconv.FormatFloat(value.Float(), 'g', -1, 64)
	case reflect.Slice:
		return "[" + strings.Join(itemsOf(value), ",") + "]"
	case reflect.Struct:
		return "{ " + strings.Join(pairsOf(value, false), ", ") + " }"
	case reflect.Map:
		var pairs []string
		for key, item := range value.Seq2() {
			pairs = append(pairs, valueOf(key)+" = "+valueOf(item))
		}
		slices.Sort(pairs)
		return "{ " + strings.Join(pairs, ", ") + " }"
	default:
		return fmt.Sprint(value.Interface())
	}
}
