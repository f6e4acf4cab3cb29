package bridge

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/dicepicture"
	"github.com/pegwarden/pegwarden/bridge/internal/picture"
	"github.com/pegwarden/pegwarden/bridge/internal/seedice"
	"github.com/pegwarden/pegwarden/bridge/internal/store"
)

// Sighting is dice in a picture, of which nothing is logged until a player settles it: a photograph, or a throw that a
// watching camera is asking about. Its fields are stored.
type Sighting struct {
	ID string `json:"id"`
	// Game is the ID of the game that the dice were thrown for, if any.
	Game string `json:"game,omitempty"`
	// Doubt tells players why the reading may be wrong. It is empty if it is sure.
	Doubt string `json:"doubt,omitempty"`
	// Width and Height are the picture's, in pixels.
	Width  int       `json:"width,omitempty"`
	Height int       `json:"height,omitempty"`
	Dice   []SeenDie `json:"dice,omitempty"`
	// Photo is true for one from ReadPhoto.
	Photo bool `json:"photo,omitempty"`
}

// SeenDie is one die of a Sighting.
type SeenDie struct {
	Face  int  `json:"face"`
	Black bool `json:"black,omitempty"`
	// Sure is false if the face may be wrong, or if this may not be a die at all.
	Sure bool `json:"sure,omitempty"`
	// X and Y are the middle of the face, and Size is the length of its edge, in pixels from the picture's top left.
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
	Size float64 `json:"size"`
}

// sightingFacts is what the journal has of a sighting, besides its picture.
type sightingFacts struct {
	Sighting
	// Owner is the hash of the token that took a photograph. No other may see it, since it may show its owner's cards.
	Owner string `json:"owner,omitempty"`
	// After is the Number of the game's latest throw when the photograph came.
	After int64 `json:"after,omitempty"`
}

// sightingOf takes a throw that has been shrunk.
func sightingOf(seen seenThrow, game string) Sighting {
	size := seen.frame.Bounds().Size()
	return Sighting{ID: rand.Text(), Game: game, Doubt: seen.doubt, Width: size.X, Height: size.Y, Dice: seenDice(seen.dice)}
}

func seenDice(dice []seedice.Die) (seen []SeenDie) {
	for _, die := range dice {
		seen = append(seen, SeenDie{Face: die.Face, Black: die.Black, Sure: die.Sure, X: die.X, Y: die.Y, Size: die.Size})
	}
	return seen
}

func (f sightingFacts) row(picture []byte) (store.Sighting, error) {
	facts, err := json.Marshal(f)
	return store.Sighting{ID: f.ID, Game: f.Game, Facts: string(facts), Picture: picture}, err
}

// askAbout puts a throw to the players, in place of any that they have not answered. Only its dice are stored. The
// rest of the frame is shown from memory, unless the game has secrets, which a passing hand could be holding.
func (b *Bridge) askAbout(table *Table, seen seenThrow) error {
	seen.frame, seen.dice = dicepicture.Shrink(seen.frame, seen.dice)
	sighting, secrets := sightingOf(seen, ""), table != nil && table.info.Secrets
	if table != nil {
		sighting.Game = table.id
	}
	row, err := sightingFacts{Sighting: sighting}.row(dicepicture.Masked(seen.frame, seen.dice))
	if err != nil {
		return err
	}
	if !secrets {
		b.journal.Hold(store.Sighting{ID: row.ID, Game: row.Game, Picture: dicepicture.Whole(seen.frame)})
	}
	if table == nil {
		return b.saveLoose(store.Change{Sighting: &row})
	}
	return table.update(func(d *draft) error {
		d.Dice.Unsure, d.Dice.UnsureAge, d.change.Sighting = &sighting, 0, &row
		return nil
	})
}

var errSettled = refuse(ErrNotFound, "Those dice have been dealt with already, or a later throw has taken their place. Nothing more was recorded.")

func (b *Bridge) findSighting(token, id string) (facts sightingFacts, jpeg []byte, err error) {
	row, err := b.journal.Sighting(id)
	if err != nil {
		return facts, nil, storageFailure(err)
	}
	held := b.journal.Held(cmp.Or(row, &store.Sighting{ID: id}).ID)
	if row = cmp.Or(row, held); row == nil || row.Facts == "" {
		return facts, nil, errSettled
	}
	if err := json.Unmarshal([]byte(row.Facts), &facts); err != nil {
		return facts, nil, storageFailure(err)
	}
	if facts.Photo && facts.Owner != hashOf(token) {
		return sightingFacts{}, nil, refuse(ErrForbidden, "That photo was taken on another phone, and only that one can see it.")
	}
	return facts, cmp.Or(held, row).Picture, nil
}

// Sighting returns one that has not been settled, with its picture as a JPEG, which may be nil. An empty ID asks for
// the throw that a camera which serves no game is asking about; a game's is in its View.
func (b *Bridge) Sighting(token, id string) (Sighting, []byte, error) {
	facts, jpeg, err := b.findSighting(token, id)
	return facts.Sighting, jpeg, err
}

// Settle logs a sighting as a throw, once. faces has one for each of its Dice, with 0 for any to leave out, and then
// those of any that it missed. If none is left, it was not a throw. In a game, the token must hold a seat, and version
// is that of the view in which the player saw what the dice would be used for.
func (b *Bridge) Settle(token, id string, faces []int, version int) error {
	b.amending.Lock()
	defer b.amending.Unlock()
	facts, jpeg, err := b.findSighting(token, id)
	if err != nil {
		return err
	}
	seen, err := facts.showing(faces, jpeg)
	switch {
	case err != nil:
	case len(seen.dice) == 0 && facts.Photo:
	case facts.Game != "":
		err = b.settleInGame(token, facts, seen, version)
	case len(seen.dice) == 0:
		err = b.saveLoose(store.Change{Settled: facts.ID})
	default:
		err = b.logLooseThrows(seen.throws())
	}
	if err == nil {
		b.journal.Release(facts.ID)
	}
	return err
}

// showing returns the throw that a player says a sighting was.
func (s Sighting) showing(faces []int, jpeg []byte) (seen seenThrow, err error) {
	for i, face := range faces {
		die := seedice.Die{Face: face}
		if i < len(s.Dice) {
			was := s.Dice[i]
			die.Black, die.X, die.Y, die.Size = was.Black, was.X, was.Y, was.Size
		}
		if face != 0 {
			seen.dice = append(seen.dice, die)
		}
	}
	if len(seen.dice) > seedice.MaxDice {
		return seen, refuse(ErrInvalid, "One throw can have %d dice at most, not %d.", seedice.MaxDice, len(seen.dice))
	}
	if err := checkPips(slices.DeleteFunc(slices.Clone(faces), func(face int) bool { return face == 0 })); err != nil {
		return seen, err
	}
	if len(seen.dice) > 0 && len(jpeg) > 0 {
		// A throw is worth logging even if its picture has been damaged.
		seen.frame, _ = picture.Decode(jpeg)
	}
	return seen, nil
}

func (b *Bridge) settleInGame(token string, facts sightingFacts, seen seenThrow, version int) error {
	table, err := b.Table(facts.Game)
	if err != nil {
		return err
	}
	throws := seen.throws()
	if len(throws) == 0 {
		version = AnyVersion
	}
	_, err = table.asPlayer(token, version, func(d *draft, _ string) error {
		counted, plain := d.need(d.public().Dice).Counted(seen.handful())
		switch asked := d.Dice.Unsure; {
		case !d.stillPlays(token):
			return errLeft
		case !facts.Photo && (asked == nil || asked.ID != facts.ID):
			return errSettled
		case facts.Photo && d.lastThrown() != facts.After:
			return refuse(ErrConflict, "A throw of %s has been entered since that photo was taken, so the photo was not used.", joinFaces(d.Dice.Last.Faces, " and "))
		case !plain:
			return refuse(ErrInvalid, "%s Leave out any that do not count.", d.tooMany(len(seen.dice)))
		}
		d.Dice.Unsure, d.Dice.UnsureAge = nil, 0
		return d.throwTogether(throws, counted)
	})
	return err
}

// lastThrown is the Number of the game's latest throw, or 0.
func (s *snapshot) lastThrown() int64 { return cmp.Or(s.Dice.Last, &Roll{}).Number }
