// Package turnlink writes a whole game as a short text, for the fragment of a link, and reads one back. It is pure.
//
// Links outlive releases in people's chats, so nothing that this package writes may change its meaning.
// docs/play-by-link.md gives the format, and testdata/kept has links that must always open.
package turnlink

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/engine"
)

// The limits of a link.
const (
	// MaxLength is in characters, after the "#".
	MaxLength = 32_000
	// MaxMoves is far beyond any real game, and few enough for a phone to replay at once.
	MaxMoves = 2000
	// maxUnpacked bounds all of a link's texts together, in bytes.
	maxUnpacked = 4 * engine.MaxFileSize
	maxOptions  = 32
)

// identityLength is that of a game's ID.
const identityLength = 10

// Link is what a link holds.
type Link struct {
	// Identity is the same in every link of one game.
	Identity string
	// Game has the options, the version of the rules, the names and the moves.
	Game *engine.Game
	// Sender is the seat whose phone made the link.
	Sender string
}

// IsIdentity reports whether a text can be a game's Identity.
func IsIdentity(text string) bool {
	return len(text) == identityLength && strings.Trim(text, alphabet) == ""
}

// IdentityFrom makes an Identity from a hash.
func IdentityFrom(hash [32]byte) string {
	identity := make([]byte, identityLength)
	for i := range identity {
		identity[i] = alphabet[int(hash[i])%len(alphabet)]
	}
	return string(identity)
}

var errTooLong = refusal.Conflict("This game has grown too long for a link, which holds %d moves and %d characters at most. To play on, save it as a file from the menu, and send that.", MaxMoves, MaxLength)

// Code returns the link as it is written after the "#".
func (l Link) Code() (string, error) {
	game, w := l.Game, &writer{}
	if game.Moves() > MaxMoves {
		return "", errTooLong
	}
	w.text(game.ID())
	w.number(rulesVersion(game))
	options := game.Options()
	// An empty option is one that a game file leaves out too.
	maps.DeleteFunc(options, func(_, value string) bool { return value == "" })
	w.number(len(options))
	for _, key := range slices.Sorted(maps.Keys(options)) {
		w.text(key)
		w.text(options[key])
	}
	for _, seat := range game.Seats() {
		w.text(game.Names()[seat])
	}
	w.number(slices.Index(game.Seats(), l.Sender))
	w.number(game.Moves())
	for number := range game.Moves() {
		w.move(game.After(number), game.After(number+1).LastMove(engine.Referee).Text)
	}
	body := l.Identity + w.String()
	if len(body)+envelopeLength > MaxLength || w.unpacked > maxUnpacked {
		return "", errTooLong
	}
	return wrap(body), nil
}

// Only a game file says which version of the rules a game has, and only a game file can ask for one.
const recordStart = "game: %s\nrules: %d\n"

func rulesVersion(game *engine.Game) (version int) {
	_, _ = fmt.Sscanf(game.After(0).Record(), recordStart, new(string), &version) // every record begins so
	return version
}

var errNewer = refusal.Invalid("That link was made by a newer Pegwarden. Connect to the internet, and go to Pegwarden's home page, which will offer you the new version. Then open the link again.")

// Read returns the link that a code from Find holds.
func Read(ctx context.Context, code string) (Link, error) {
	body := unwrap(code)
	if len(body) < identityLength {
		return Link{}, errDamaged
	}
	r := &reader{chars: body[identityLength:]}
	game, err := r.start()
	if err != nil {
		return Link{}, err
	}
	seats := game.Seats()
	for _, seat := range seats {
		if game, err = game.Named(seat, r.text()); err != nil {
			return Link{}, errDamaged
		}
	}
	sender, moves := r.number(len(seats)-1), r.number(MaxMoves)
	if game, err = r.moves(ctx, game, moves); err != nil {
		return Link{}, err
	}
	if !r.endsCleanly() {
		return Link{}, errDamaged
	}
	return Link{Identity: body[:identityLength], Game: game, Sender: seats[sender]}, nil
}

// start reads a game's ID, the version of its rules and its options.
func (r *reader) start() (*engine.Game, error) {
	const maxVersion = 1000
	id, version, options := r.text(), r.number(maxVersion), map[string]string{}
	for range r.number(maxOptions) {
		key := r.text()
		options[key] = r.text()
	}
	if r.failed || version == 0 {
		return nil, errDamaged
	}
	// The checksum was right, so what is not known here was known to whatever made the link.
	info, err := engine.Lookup(id)
	if err != nil {
		return nil, errNewer
	}
	game, err := engine.ReadRecord(fmt.Appendf(nil, recordStart, info.ID, version))
	if err != nil {
		return nil, errNewer
	}
	if info.Secrets {
		return nil, refusal.Invalid("That link is for %s, which has secrets, and so cannot be played by link.", info.Title)
	}
	if game, err = game.Restart(options); err != nil {
		return nil, refusal.Invalid("That link's game cannot be set up here, and may need a newer Pegwarden. This is the cause: %w.", err)
	}
	return game, nil
}
