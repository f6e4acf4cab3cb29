package seating

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"

	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
)

// TokenLength is that of a new seat token, and the least that one may have.
const TokenLength = 26

// Holder is whoever has a token, known by its hash. Only that is stored, so that a copy of the database gives nobody a seat.
type Holder string

// HolderOf returns the holder of a token.
func HolderOf(token string) Holder { return Holder(Hash(token)) }

// Hash returns what is kept in place of a secret.
func Hash(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// Key is the table key.
type Key string

// Is reports whether a token is the key itself.
func (k Key) Is(token string) bool { return subtle.ConstantTimeCompare([]byte(token), []byte(k)) == 1 }

// Pass returns what is stored to admit a seat token. It is tied to the key, so that changing the key shuts everyone out.
func (k Key) Pass(token string) string { return Hash(Hash(string(k)) + token) }

// CheckToken refuses a token that is not fit to hold a seat.
func (k Key) CheckToken(token string) error {
	if len(token) < TokenLength || k.Is(token) {
		return refusal.Invalid("A seat token must be a secret of at least %d characters.", TokenLength)
	}
	return nil
}
