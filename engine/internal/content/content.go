// Package content reads the TOML files that games take their maps, decks and characters from, and
// says at which line one is wrong.
package content

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/pegwarden/pegwarden/engine/internal/rules"
)

// File is a file that has been read, and knows where each of its values stands.
type File struct {
	key, text string
}

// Read decodes the file that an option holds. If the option is empty it is first given the game's
// own file, so that the record keeps the content that the game began with. The error is a *rules.BadOption.
func Read(options map[string]string, key, builtIn string, into any) (File, error) {
	if options[key] == "" {
		options[key] = strings.TrimRight(builtIn, "\n")
	}
	file := File{key, options[key]}
	err := toml.NewDecoder(strings.NewReader(file.text)).DisallowUnknownFields().Decode(into)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return file, file.faultAt(line, fmt.Sprintf("%.40q is not a key of this file; check its spelling", strings.Join(unknown.Errors[0].Key(), ".")))
	}
	if wrong, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := wrong.Position()
		return file, file.faultAt(line, file.explain(wrong, line))
	}
	if err != nil {
		return file, file.faultAt(0, strings.TrimPrefix(err.Error(), "toml: "))
	}
	return file, nil
}

// explain keeps Go's types out of a message that a player reads.
func (f File) explain(wrong *toml.DecodeError, line int) string {
	cause, lines := strings.TrimPrefix(wrong.Error(), "toml: "), strings.Split(f.text, "\n")
	said := strings.TrimSpace(lines[min(max(line, 1), len(lines))-1])
	switch {
	case !f.isMalformedAt(wrong):
		return fmt.Sprintf("%.60q has the wrong kind of value: text goes in quotes, a list in square brackets, and a number in neither", said)
	case strings.ContainsAny(said, "“”‘’"):
		return `this line has curled quotes; use straight ones, "like these"`
	default:
		return fmt.Sprintf("%.60q is not TOML: %.120s", said, cause)
	}
}

// isMalformedAt tells bad TOML from a value of the wrong type. The library has one error for both, but only bad
// TOML fails at the same place when it is decoded into a map, which takes any type.
func (f File) isMalformedAt(wrong *toml.DecodeError) bool {
	untyped, fails := errors.AsType[*toml.DecodeError](toml.Unmarshal([]byte(f.text), new(map[string]any)))
	if !fails {
		return false
	}
	line, column := wrong.Position()
	untypedLine, untypedColumn := untyped.Position()
	return line == untypedLine && column == untypedColumn
}

func (f File) faultAt(line int, cause string) error {
	return &rules.BadOption{Key: f.key, Line: line, Cause: cause}
}

// Fault refuses the file at a value, such as "rows.3" or "cards.0.name". For a value that is missing
// it points at the nearest thing that should hold it, or else at the first line.
func (f File) Fault(path, format string, args ...any) error {
	lines := f.index()
	for path = strings.ToLower(path); lines[path] == 0 && path != ""; {
		path = path[:max(strings.LastIndex(path, "."), 0)]
	}
	return f.faultAt(max(lines[path], 1), fmt.Sprintf(format, args...))
}

// locator gathers the line of each path.
type locator struct {
	unstable.Parser
	lines map[string]int
}

func (f File) index() map[string]int {
	l := &locator{lines: map[string]int{}}
	l.Reset([]byte(f.text))
	table, counts := "", map[string]int{}
	for l.NextExpression() {
		switch node := l.Expression(); node.Kind {
		case unstable.Table:
			table = l.key("", node)
		case unstable.ArrayTable:
			list := l.key("", node)
			table = list + "." + strconv.Itoa(counts[list])
			counts[list]++
			l.lines[table] = l.lines[list]
		default:
			l.value(l.key(table, node), node.Value())
		}
	}
	return l.lines
}

func (l *locator) key(path string, node *unstable.Node) string {
	for parts := node.Key(); parts.Next(); {
		path = strings.TrimPrefix(path+"."+strings.ToLower(string(parts.Node().Data)), ".")
		l.lines[path] = l.Shape(parts.Node().Raw).Start.Line
	}
	return path
}

func (l *locator) value(path string, node *unstable.Node) {
	if node.Raw.Length > 0 {
		l.lines[path] = l.Shape(node.Raw).Start.Line
	}
	for i, children := 0, node.Children(); children.Next(); i++ {
		if child := children.Node(); child.Kind == unstable.KeyValue {
			l.value(l.key(path, child), child.Value())
		} else {
			l.value(path+"."+strconv.Itoa(i), child)
		}
	}
}
