package ui

import (
	"slices"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/linkplay"
)

// ByLink returns how a game by link stands. It is nil for any other game.
func (s Scene) ByLink() *linkplay.Standing { return linkplay.StandingOf(&s.View) }

// IsFarAway reports whether a seat is played by link, on a friend's phone.
func (s Scene) IsFarAway(seat string) bool {
	link := s.ByLink()
	return link != nil && link.Friend == seat
}

// Awaited returns the seat that must act next. That is the Mover, unless this phone has yet to send its turn by link.
func (s Scene) Awaited() string {
	if link := s.ByLink(); link != nil && link.Stage == linkplay.ToSend && s.ToMove != nil {
		return link.Seat
	}
	return s.Mover()
}

// IsFixedByLink reports whether a game by link has no move that this phone could ever take back. One that has been sent still can be, if it never went.
func (s Scene) IsFixedByLink() bool {
	link := s.ByLink()
	return link != nil && !link.Sent && s.MovesMade() <= link.Fixed
}

// FriendsMoves returns the moves that the friend in a game by link has made since this phone's last, oldest first.
func (s Scene) FriendsMoves() (moves []engine.Move) {
	link := s.ByLink()
	if link == nil {
		return nil
	}
	for number := s.MovesMade(); number > 0; number-- {
		_, move := s.After(number)
		if move.Seat != link.Friend {
			break
		}
		moves = append(moves, move)
	}
	slices.Reverse(moves)
	return moves
}

// LinkBanner returns the banner's two lines while a game by link waits for a link to be sent or to come, and otherwise nothing.
func (s Scene) LinkBanner() (headline, detail string) {
	switch link := s.ByLink(); {
	case link == nil || s.ToMove == nil || link.Stage == linkplay.ToMove:
		return "", ""
	case link.Stage == linkplay.Waiting:
		return "Waiting for " + s.Name(link.Friend), "Their turn will come to you as a link."
	case s.MovesMade() == 0:
		return "Invite your friend", s.Name(link.Friend) + " goes first, once they have the link."
	default:
		return "Send your turn", s.Name(link.Friend) + " is next, once they have the link."
	}
}

// LinkStatus is GameStatus for a game by link that waits for something. It is empty for any other game.
func LinkStatus(game bridge.Summary) string {
	switch stage := linkplay.StageOf(&game); {
	case stage == linkplay.ToMove:
		return "Your move"
	case stage == linkplay.Waiting:
		return "Waiting for your friend's link"
	case stage != linkplay.ToSend:
		return ""
	case game.Over:
		return "The game is over. Send your friend the ending"
	case game.Moves == 0:
		return "Send your friend the invitation"
	default:
		return "Send your turn"
	}
}
