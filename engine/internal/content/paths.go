package content

import (
	"fmt"
	"strings"
)

// A path names a value by its keys, in lower case, and its places in lists, from 0: "regions.3.at".

func parentOf(path string) string { return path[:max(strings.LastIndex(path, "."), 0)] }

func lastOf(path string) string { return path[strings.LastIndex(path, ".")+1:] }

func isPlace(part string) bool { return part != "" && strings.Trim(part, "0123456789") == "" }

func below(path, part string) string {
	if path == "" {
		return part
	}
	return path + "." + part
}

// KeyOf returns the last key in a path.
func KeyOf(path string) string {
	for isPlace(lastOf(path)) {
		path = parentOf(path)
	}
	return lastOf(path)
}

// subjectOf is how a sentence begins that is about a value.
func subjectOf(path string) string {
	if isPlace(lastOf(path)) {
		return fmt.Sprintf("an entry of %.40q", KeyOf(path))
	}
	return fmt.Sprintf("%.40q", lastOf(path))
}

// placeOf is what a sentence calls a table.
func placeOf(path string) string {
	switch {
	case path == "":
		return "this file"
	case isPlace(lastOf(path)):
		return fmt.Sprintf("this entry of %.40q", KeyOf(path))
	default:
		return fmt.Sprintf("%.40q", lastOf(path))
	}
}
