// Package random is the bridge's one source of chance: for dice, cards, codes and tokens.
package random

import (
	cryptorand "crypto/rand"
	"encoding/binary"
	"math/rand/v2"
)

// Unguessable returns a generator that reads crypto/rand. It has no state, so it is safe for concurrent use.
func Unguessable() *rand.Rand { return rand.New(cryptoSource{}) }

type cryptoSource struct{}

func (cryptoSource) Uint64() uint64 {
	var bits [8]byte
	_, _ = cryptorand.Read(bits[:]) // never fails, by its documentation
	return binary.LittleEndian.Uint64(bits[:])
}

// codeLetters has 32 characters, so that each carries five bits, and none of 0, 1, l and o, which are misread.
const codeLetters = "23456789abcdefghijkmnpqrstuvwxyz"

// Code returns a secret that people can read out and type.
func Code(length int) string {
	code, chance := make([]byte, length), Unguessable()
	for i := range code {
		code[i] = codeLetters[chance.IntN(len(codeLetters))]
	}
	return string(code)
}
