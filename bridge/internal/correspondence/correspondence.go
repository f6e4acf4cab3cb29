// Package correspondence is the rules of play by link: what a phone may do in a game whose other side is played far away,
// and what a link from that side comes to. It is pure.
package correspondence

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seating"
	"github.com/pegwarden/pegwarden/bridge/internal/turnlink"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/linkplay"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// State is stored with the game as JSON, so its fields are a storage format. The zero State is that of any other game.
type State struct {
	// Identity is in all of the game's links.
	Identity string `json:"identity,omitempty"`
	// Seat is this phone's, and Friend is the other.
	Seat   string `json:"seat,omitempty"`
	Friend string `json:"friend,omitempty"`
	// Heard is true once a link has come from the friend.
	Heard bool `json:"heard,omitempty"`
	// Taken counts the moves that the game had after the friend's latest link, or else when it came to be played by link.
	Taken int `json:"taken,omitempty"`
	// Sent counts those of the latest link that has been sent since, if one has.
	Sent *int `json:"sent,omitempty"`
	// Stage follows from the rest. It is stored so that a list of games need not open each one.
	Stage linkplay.Stage `json:"stage,omitempty"`
}

// IsOn reports whether the game is played by link.
func (s State) IsOn() bool { return s.Identity != "" }

// Begin returns the state of a game from the moment that this phone has only one seat in it.
func Begin(identity string, game *engine.Game, seat string) State {
	return State{Identity: identity, Seat: seat, Friend: Other(game, seat), Taken: game.Moves()}
}

// Other returns the other seat in a game of two.
func Other(game *engine.Game, seat string) string {
	return slices.DeleteFunc(game.Seats(), func(other string) bool { return other == seat })[0]
}

// Rematch returns the state of the next game. Both phones work out the same identity, so either player or both may ask for it.
func (s State) Rematch() State {
	return State{Identity: derived(s.Identity, "rematch"), Seat: s.Seat, Friend: s.Friend}
}

// maxCopies is how many games one phone keeps for one identity: the first, and those that were opened as separate games.
const maxCopies = 16

// IDs lists the IDs that a game with an identity can have here, so that a link's game is found with no index, even if it has been deleted.
func IDs(identity string) []string {
	ids := []string{identity}
	for len(ids) < maxCopies {
		ids = append(ids, derived(identity, fmt.Sprint("copy ", len(ids))))
	}
	return ids
}

func derived(identity, purpose string) string {
	return turnlink.IdentityFrom(sha256.Sum256([]byte(identity + " " + purpose)))
}

// Fixed counts the moves that the friend may have.
func (s State) Fixed() int {
	if s.Sent != nil {
		return *s.Sent
	}
	return s.Taken
}

// StageIn says what the game is waiting for. A turn ends whenever the game waits for the friend, if only for a choice or a roll in mid-turn.
func (s State) StageIn(log history.Log) linkplay.Stage {
	game := log.Game()
	switch {
	case moverIn(log) == s.Seat:
		return linkplay.ToMove
	case game.Moves() > s.Fixed() || !s.Heard && s.Sent == nil:
		return linkplay.ToSend
	case game.Over():
		return linkplay.Ended
	default:
		return linkplay.Waiting
	}
}

func moverIn(log history.Log) string {
	switch view := log.Public(); {
	case view.Dice != nil:
		return view.Dice.Seat
	case view.ToMove != nil:
		return *view.ToMove
	default:
		return ""
	}
}

// MarkSent returns the state once the game as it stands has been sent or, if sent is false, once its player has said that nothing was.
func (s State) MarkSent(log history.Log, sent bool) (State, error) {
	switch stage := s.StageIn(log); {
	case !s.IsOn():
		return s, refusal.Conflict("This game is not played by link.")
	case !sent:
		s.Sent = nil
	case stage == linkplay.ToMove:
		return s, refusal.Conflict("It is still your move, so there is no turn to send yet.")
	case stage == linkplay.ToSend:
		s.Sent = new(log.Game().Moves())
	}
	return s, nil
}

// CheckStep refuses a step from this phone that the friend's phone could not follow. Every step passes through here, whatever made it.
func (s State) CheckStep(step history.Step, before, after history.Log) error {
	game := after.Game()
	if !s.IsOn() || step.Source() == history.FromLink || game == before.Game() {
		return nil
	}
	friend := game.Label(s.Friend)
	switch move := game.LastMove(engine.Referee); {
	case step.IsUndo():
		return s.CheckUndo(before.Game())
	case step.MoveKind() == "" || pegs.IsArrangement(move.Text):
		return refusal.Conflict("The position cannot be set in a game by link, because %s is not here to agree to it.", friend)
	case move.Seat == s.Friend:
		return refusal.Forbidden("That is for %s to do, on their own phone.", friend)
	case s.StageIn(before) == linkplay.Waiting && !endsGame(move):
		// The friend may be moving, and the two games would part.
		return refusal.Conflict("The game is with %s just now. You can do that when their link has come.", friend)
	default:
		return nil
	}
}

// CheckUndo refuses to take back a game's last move if the friend may have it.
func (s State) CheckUndo(game *engine.Game) error {
	switch friend := game.Label(s.Friend); {
	case !s.IsOn() || game.Moves() > s.Fixed():
		return nil
	case game.Moves() > s.Taken:
		return refusal.Conflict("You have sent that move to %s, so it cannot be taken back. If the link never went, tap “I have not sent it” first.", friend)
	default:
		return refusal.Conflict("In a game by link you can take back only your own moves, and only until you have sent them to %s.", friend)
	}
}

// CheckSeats refuses seats in which this phone does not play its own side and only that.
func (s State) CheckSeats(seats seating.Seats) error {
	if seats.IsHeld(s.Seat) && !seats.IsHeld(s.Friend) && len(seats.Coached) == 0 {
		return nil
	}
	return refusal.Conflict("The seats cannot change in a game by link. To play both sides on this phone, save the game as a file, and open that.")
}

func endsGame(move engine.Move) bool {
	return move.Kind == engine.MoveResign || move.Kind == engine.MoveAbandon
}
