package paperboard

// Version is the version of the page that is printed today.
const Version = 1

// A marker is a black square of 6 by 6 cells on white paper. Its inner 4 by 4 cells are a Code.
const (
	Markers     = 6
	MarkerSide  = 24
	MarkerCells = 6
	CodeCells   = 4
	CellSide    = MarkerSide / MarkerCells
)

// Code has a bit for each inner cell of a marker, row by row from the highest bit. A 1 is white.
type Code uint16

// White reports whether a marker's cell is white. The cells of its border, in rows and columns 0 and 5, never are.
func (c Code) White(row, column int) bool {
	if min(row, column) < 1 || max(row, column) > CodeCells {
		return false
	}
	return c>>(CodeCells*CodeCells-1-(row-1)*CodeCells-(column-1))&1 == 1
}

// Codes has the markers of each version of the page, from version 1. Those of later versions are set aside already,
// so that today's Pegwarden can tell its owner that a page is too new for it.
//
// However they are turned or mirrored, two codes of version 1 differ in 6 cells or more, and any two codes in 4 or more.
var Codes = [...][Markers]Code{
	{0x10e7, 0x0b1e, 0x1d19, 0x16dd, 0x383f, 0x29f3},
	{0x3e39, 0x292e, 0x1b0b, 0x3dc9, 0x155c, 0x07d8},
	{0x2b5b, 0x03e6, 0x269c, 0x2f1d, 0x01bd, 0x27ea},
	{0x1c17, 0x17b5, 0x3ce5, 0x185e, 0x3896, 0x0bf5},
}

// Marker returns where a marker is. They are in rows from the top left: four round the wheel, and two beside the tray.
func Marker(marker int) Box {
	return Box{[]float64{-93, 69}[marker%2], []float64{-97, 73, 133}[marker/2], MarkerSide, MarkerSide}
}

// Corners lists a box's corners clockwise from the top left.
func (b Box) Corners() [4]Point {
	right, bottom := b.Left+b.Width, b.Top+b.Height
	return [4]Point{{b.Left, b.Top}, {right, b.Top}, {right, bottom}, {b.Left, bottom}}
}

// Turned returns the code as it looks after a quarter turn clockwise.
func (c Code) Turned() Code {
	return CodeOf(func(row, column int) bool { return c.White(MarkerCells-1-column, row) })
}

// Mirrored returns the code with left and right swapped.
func (c Code) Mirrored() Code {
	return CodeOf(func(row, column int) bool { return c.White(row, MarkerCells-1-column) })
}

// CodeOf asks about each inner cell, numbered as for White.
func CodeOf(white func(row, column int) bool) (code Code) {
	for cell := range CodeCells * CodeCells {
		code <<= 1
		if white(1+cell/CodeCells, 1+cell%CodeCells) {
			code |= 1
		}
	}
	return code
}
