package content

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/pegwarden/pegwarden/internal/prose"
)

// surveyor goes through a file beside its shape, as far as it is TOML. It never goes deeper than the shape does.
type surveyor struct {
	unstable.Parser
	file File
	// offsets gathers where each path stands, unless it is nil.
	offsets map[string]int
	// entries counts the [[tables]] of each list so far.
	entries map[string]int
	// fault is the first that it has met. Only an unknown key is for it to judge: the rest explain the library's refusal.
	fault         error
	hasUnknownKey bool
	// inCurlyBrackets is true once the present line has opened a table of that kind.
	inCurlyBrackets bool
}

// spot is a value's place in a file. One with no shape has been refused, with all that is in it.
type spot struct {
	path   string
	shape  reflect.Type
	offset int
}

func survey(file File, offsets map[string]int) *surveyor {
	s := &surveyor{file: file, offsets: offsets, entries: map[string]int{}}
	s.Reset([]byte(file.text))
	root := spot{shape: file.shape}
	for table := root; !s.hasUnknownKey && s.NextExpression(); {
		s.inCurlyBrackets = false
		if node := s.Expression(); node.Kind == unstable.KeyValue {
			s.value(s.follow(table, node), node.Value())
		} else {
			table = s.open(s.follow(root, node), node.Kind == unstable.ArrayTable)
		}
	}
	return s
}

func (s *surveyor) note(at spot) spot {
	if _, noted := s.offsets[at.path]; s.offsets != nil && !noted {
		s.offsets[at.path] = at.offset
	}
	return at
}

func (s *surveyor) refuse(at spot, format string, args ...any) spot {
	if s.fault == nil {
		s.fault = s.file.faultAt(s.file.lineAt(at.offset), fmt.Sprintf(format, args...))
	}
	return spot{}
}

func (s *surveyor) refuseKind(at spot, written string) spot {
	return s.refuse(at, "%s has the wrong kind of value: it must be %s, and is %s", subjectOf(at.path), describe(at.shape), written)
}

// follow goes from a table along a key, which may have several parts.
func (s *surveyor) follow(at spot, node *unstable.Node) spot {
	for parts := node.Key(); parts.Next(); {
		at.offset = int(parts.Node().Raw.Offset)
		if at = s.open(at, false); at.shape == nil {
			break
		}
		key := strings.ToLower(string(parts.Node().Data))
		shape := shapeBelow(at.shape, key)
		if shape == nil {
			return s.refuseKey(at, string(parts.Node().Data))
		}
		at = s.note(spot{below(at.path, key), shape, at.offset})
	}
	return at
}

// open returns the table that keys go into: in a list that is its last entry, or a new one.
func (s *surveyor) open(at spot, newEntry bool) spot {
	switch {
	case at.shape == nil || isTable(at.shape) && !newEntry:
		return at
	case at.shape.Kind() == reflect.Slice && isTable(at.shape.Elem()):
		if newEntry || s.entries[at.path] == 0 {
			s.entries[at.path]++
		}
		return s.note(spot{below(at.path, strconv.Itoa(s.entries[at.path]-1)), at.shape.Elem(), at.offset})
	case newEntry:
		return s.refuseKind(at, "a list of tables")
	default:
		return s.refuseKind(at, "a table")
	}
}

func (s *surveyor) refuseKey(table spot, key string) spot {
	s.hasUnknownKey = true
	advice := "check its spelling. Its keys are " + prose.Listed(fieldsOf(table.shape).keys, "and")
	if !s.inCurlyBrackets && shapeBelow(s.file.shape, strings.ToLower(key)) != nil {
		advice = "it belongs to the file as a whole, so put it above the first heading in square brackets"
	}
	return s.refuse(table, "%.40q is not a key of %s; %s", key, placeOf(table.path), advice)
}

func (s *surveyor) value(at spot, node *unstable.Node) {
	switch {
	case at.shape == nil:
	case !fits(node.Kind, at.shape):
		s.refuseKind(at, s.written(node))
	case node.Kind == unstable.Array:
		for i, entries := 0, node.Children(); entries.Next(); i++ {
			entry := entries.Node()
			s.value(s.note(spot{below(at.path, strconv.Itoa(i)), at.shape.Elem(), offsetOf(entry, at.offset)}), entry)
		}
	case node.Kind == unstable.InlineTable:
		s.inlineTable(at, node)
	}
}

// inlineTable finds a key that is given twice, for which the library would point at the start of the whole list.
func (s *surveyor) inlineTable(at spot, node *unstable.Node) {
	s.inCurlyBrackets = true
	given := map[string]bool{}
	for pairs := node.Children(); pairs.Next(); {
		inner := s.follow(at, pairs.Node())
		if inner.shape != nil && given[inner.path] {
			s.refuse(inner, "%s is given twice in %s", subjectOf(inner.path), placeOf(at.path))
		}
		given[inner.path] = true
		s.value(inner, pairs.Node().Value())
	}
}

// offsetOf goes by a list's first entry, as the library keeps no place for the list itself.
func offsetOf(node *unstable.Node, otherwise int) int {
	for node != nil && node.Kind == unstable.Array {
		node = node.Child()
	}
	if node == nil || node.Raw.Length == 0 {
		return otherwise
	}
	return int(node.Raw.Offset)
}

func (s *surveyor) written(node *unstable.Node) string {
	switch node.Kind {
	case unstable.Array:
		return "a list"
	case unstable.InlineTable:
		return "a table"
	case unstable.String:
		return fmt.Sprintf("the text %.30q", node.Data)
	default:
		return fmt.Sprintf("%.30s", node.Data)
	}
}
