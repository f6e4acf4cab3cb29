package gemguardian

import "strconv"

// Square names the square in a column and a row, which count from 0 in the north-west.
func (m Map) Square(column, row int) string {
	return string(rune('a'+column)) + strconv.Itoa(len(m.Rows)-row)
}

// Locate is the reverse of Square. It needs a square of this map.
func (m Map) Locate(square string) (column, row int) {
	number, _ := strconv.Atoi(square[1:])
	return int(square[0] - 'a'), len(m.Rows) - number
}

// Terrain returns a square's character. It needs a square of this map.
func (m Map) Terrain(square string) byte {
	column, row := m.Locate(square)
	return m.Rows[row][column]
}
