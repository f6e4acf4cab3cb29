// Package dicerenders has pictures of dice for tests. They are the project's own, rendered with POV-Ray:
// "go generate ./internal/testkit/dicerenders" makes them again, the same each time.
package dicerenders

import (
	"embed"
	"path"
	"strings"
)

//go:generate go run ./render

//go:embed above hopeless props
var files embed.FS

// Still is a labelled picture.
type Still struct {
	// Name is the file's, such as "two-black.jpg".
	Name string
	JPEG []byte
	// Faces is the top faces, sorted, and Colours is "black" or "white" for each. A die that is darker than its pips is black.
	Faces   []int
	Colours []string
}

// Above returns the pictures that a reader should get right: they are lit, and seen from within 30 degrees of straight above.
func Above() []Still { return stillsIn("above") }

// Hopeless returns the pictures that are oblique, dark or empty.
func Hopeless() []Still { return stillsIn("hopeless") }

// Named returns one picture, such as "two-black.jpg". It panics if there is none.
func Named(name string) Still {
	for _, still := range append(Above(), Hopeless()...) {
		if still.Name == name {
			return still
		}
	}
	panic("dicerenders has no picture named " + name)
}

func stillsIn(folder string) (stills []Still) {
	for line := range strings.Lines(string(read(folder, "labels.tsv"))) {
		cells := strings.Split(line, "\t")
		still := Still{Name: cells[0], JPEG: read(folder, cells[0]), Colours: strings.Fields(cells[2])}
		for face := range strings.FieldsSeq(cells[1]) {
			still.Faces = append(still.Faces, int(face[0]-'0'))
		}
		stills = append(stills, still)
	}
	return stills
}

func read(folder, name string) []byte {
	content, err := files.ReadFile(path.Join(folder, name))
	if err != nil {
		panic(err)
	}
	return content
}
