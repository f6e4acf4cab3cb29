package rules

import (
	"strconv"
	"strings"
)

const rollWord, totalWord = "roll", "total"

// Throw is the move of the Dice, taken apart: "roll 3 5", or "roll total 8".
type Throw struct {
	// Summed is true if only the total is given.
	Summed bool
	// Words are the faces or the total as they were written, so that a refusal can quote them.
	Words []string
}

// ParseThrow reads a roll as people type it, without checking its numbers. It reports false for any other move.
func ParseThrow(move string) (Throw, bool) {
	words := strings.Fields(strings.ToLower(move))
	switch {
	case len(words) == 0 || words[0] != rollWord:
		return Throw{}, false
	case len(words) == 3 && words[1] == totalWord:
		return Throw{Summed: true, Words: words[2:]}, true
	default:
		return Throw{Words: words[1:]}, true
	}
}

// Thrown returns the roll that Apply has been given, which the engine has checked.
func Thrown(move string) Throw {
	throw, _ := ParseThrow(move)
	return throw
}

// Faces returns the faces, with 0 for a word that is not a number. A Summed throw has none.
func (t Throw) Faces() []int {
	if t.Summed {
		return nil
	}
	faces := make([]int, len(t.Words))
	for i, word := range t.Words {
		faces[i], _ = strconv.Atoi(word)
	}
	return faces
}

// Total returns the sum of the faces, or the total that was given in their place.
func (t Throw) Total() (total int) {
	for _, word := range t.Words {
		number, _ := strconv.Atoi(word)
		total += number
	}
	return total
}

// String returns the move as a record has it.
func (t Throw) String() string {
	words := []string{rollWord}
	if t.Summed {
		words = append(words, totalWord)
	}
	return strings.Join(append(words, t.Words...), " ")
}
