package table

import (
	"encoding/json"

	"github.com/pegwarden/pegwarden/bridge/internal/cards"
	"github.com/pegwarden/pegwarden/bridge/internal/coaching"
	"github.com/pegwarden/pegwarden/bridge/internal/consent"
	"github.com/pegwarden/pegwarden/bridge/internal/correspondence"
	"github.com/pegwarden/pegwarden/bridge/internal/dice"
	"github.com/pegwarden/pegwarden/bridge/internal/reader"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/bridge/internal/tabletop"
)

// state is what a game stores besides its entries. Each part belongs to the package that defines it.
type state struct {
	seating  seating.State
	consent  consent.State
	dice     dice.State
	cards    cards.State
	reader   reader.State
	hardware hardware
	pieces   tabletop.State
	pace     coaching.Pace
	link     correspondence.State
	// rematch is the ID of the game that followed.
	rematch string
	// follows is the ID of the game that this one is the rematch of.
	follows string
	// event is the ID of the event that the game belongs to.
	event string
}

// hardware says which devices serve a game.
type hardware struct {
	Virtual bool `json:"virtual,omitempty"`
	// Serials has the serial number of the game's device of each kind.
	Serials map[string]string `json:"devices,omitempty"`
	// Taken is true if another game took the last device to leave, so that a rematch should look for one.
	Taken bool `json:"deviceTaken,omitempty"`
}

// These names let storedState embed several types that are all called State.
type (
	seatingState = seating.State
	consentState = consent.State
	cardsState   = cards.State
)

// storedState is a state as JSON, so its fields are a storage format.
type storedState struct {
	seatingState
	consentState
	cardsState
	hardware
	Rematch string               `json:"rematch,omitempty"`
	Reader  reader.State         `json:"reader,omitzero"`
	Dice    dice.State           `json:"dice,omitzero"`
	Pieces  tabletop.State       `json:"pieces,omitzero"`
	Pace    coaching.Pace        `json:"coachPace,omitzero"`
	Event   string               `json:"event,omitempty"`
	Follows string               `json:"follows,omitempty"`
	Link    correspondence.State `json:"link,omitzero"`
}

func (s state) encode() (string, error) {
	text, err := json.Marshal(storedState{s.seating, s.consent, s.cards, s.hardware, s.rematch, s.reader, s.dice, s.pieces, s.pace, s.event, s.follows, s.link})
	return string(text), err
}

// decodeState gives up the reader's state if it cannot be read. That only turns the board into chores,
// which is better than a game that will not open.
func decodeState(text string) (state, error) {
	var stored struct {
		storedState
		Reader json.RawMessage `json:"reader"`
	}
	if err := json.Unmarshal([]byte(text), &stored); err != nil {
		return state{}, err
	}
	s := state{seating: stored.Upgraded(), consent: stored.consentState, dice: stored.Dice, hardware: stored.hardware, rematch: stored.Rematch}
	s.cards, s.pieces, s.pace, s.event, s.follows, s.link = stored.cardsState, stored.Pieces, stored.Pace, stored.Event, stored.Follows, stored.Link
	if json.Unmarshal(stored.Reader, &s.reader) != nil {
		s.reader = reader.State{}
	}
	return s, nil
}
