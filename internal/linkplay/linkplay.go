// Package linkplay is where the bridge and the pages meet for play by link, which docs/play-by-link.md describes.
//
// Only the pocket app plays by link, and whatever package bridge exports is promised for ever. So the bridge exports
// nothing for it, and sets the three functions here instead. They take "any" because this package cannot import the bridge.
package linkplay

import "context"

// Package bridge sets these as it is initialised.
var (
	// GamesOf takes a *bridge.Bridge.
	GamesOf func(bridge any) Games
	// StandingOf takes a *bridge.View. It returns nil unless the game is played by link.
	StandingOf func(view any) *Standing
	// StageOf takes a *bridge.Summary. It returns "" unless the game is played by link.
	StageOf func(summary any) Stage
)

// Games is a bridge's games by link. Its errors are the bridge's own kinds. A game is named by its ID.
type Games interface {
	// Begin turns a game into one that is played by link. The token keeps one seat, and the other is its friend's.
	Begin(game, token, seat string) error
	// MarkSent notes that the link for a version of the game has been sent, or that the last one never was.
	MarkSent(game, token string, version int, sent bool) error
	// Open finds the link in a text, and takes its moves if they follow from a game here. Otherwise it changes nothing,
	// unless keep is set, when it stores a link that no game here has room for as a new game.
	Open(ctx context.Context, token, text string, keep *Keeping) (Opened, error)
}

// Keeping says who this phone is in a new game.
type Keeping struct {
	// AsSender takes the seat that made the link, for a player who has changed phones.
	AsSender bool
	// Name is the player's own. If it is empty, the seat keeps the name that the link gives it.
	Name string
}

// Stage says what a game by link is waiting for. Its values are stored, so they never change.
type Stage string

// The stages.
const (
	// ToMove waits for this phone's player to choose or roll.
	ToMove Stage = "to-move"
	// ToSend waits for them to send a link, which may be an invitation or the end of the game.
	ToSend Stage = "to-send"
	// Waiting waits for the friend's link.
	Waiting Stage = "waiting"
	// Ended waits for nothing.
	Ended Stage = "ended"
)

// Standing is a game by link at one moment.
type Standing struct {
	Stage Stage
	// Seat is this phone's, and Friend is the other.
	Seat, Friend string
	// Fixed counts the moves that cannot be taken back, because the friend may have them.
	Fixed int
	// Sent is true if a link has been sent since the friend's last one came.
	Sent bool
	// Code returns what goes after the "#" in the game's link.
	Code func() (string, error)
}

// Outcome says what came of opening a link.
type Outcome int

// The outcomes. Only the first changes anything.
const (
	// Taken has added the link's moves to a game, or has stored it as a new one.
	Taken Outcome = iota
	// Known is a link whose moves the game has already.
	Known
	// Own is a link that this phone made.
	Own
	// Older is a link that the game has gone on from.
	Older
	// TooLate is a link that crossed with the end of the game.
	TooLate
	// ForOwnSide is a link with new moves for this phone's own side.
	ForOwnSide
	// Rewritten is a link whose past is not the game's.
	Rewritten
	// Unreadable is a link for a game that is here, and is damaged.
	Unreadable
	// Deleted is a link for a game that has been deleted, and can be brought back.
	Deleted
	// New is a link for a game that is not here.
	New
)

// CanBeKept reports whether a link with this outcome may be stored as a new game.
func (o Outcome) CanBeKept() bool { return o >= ForOwnSide }

// Opened is a link that has been read.
type Opened struct {
	Outcome Outcome
	// Game is the ID of the game here that it belongs to, unless it is New.
	Game string
	// Code is the link's text, with nothing round it, and Record is its game as a game file.
	Code, Record string
	// Sender is the seat whose phone made it.
	Sender string
	// At is the number of the move at fault in a link that is ForOwnSide or Rewritten. It is 0 if the game's start differs.
	At int
}
