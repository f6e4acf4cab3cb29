package reader

import (
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/engine/sixgods"
	"github.com/pegwarden/pegwarden/internal/houserules"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// snapshot is a game with its view read into the terms that the reader compares.
type snapshot struct {
	game  *engine.Game
	view  engine.View
	state sixgods.View
	house *houserules.Rules
	// power is the one that hands are to play, wherever house rules have put it, or None.
	power houserules.Power
	// pieces is what the game has on the board, and position is as much of that as the board can sense.
	pieces, position pegs.Board
	absent           string
	byCamera         bool
}

func snapshotOf(game *engine.Game, absent string, byCamera bool) *snapshot {
	view := game.View(engine.Spectator)
	state, _ := view.State.(sixgods.View)
	// A power that no hand can play is none of the reader's business.
	if view.ToMove == nil || *view.ToMove == absent {
		state.Power = ""
	}
	m := &snapshot{game: game, view: view, state: state, pieces: pegs.BoardOf(state.Pegs), absent: absent, byCamera: byCamera}
	m.house = houseOf(view)
	m.power = m.house.PowerAt(state.Power)
	if m.position = m.pieces; byCamera {
		m.position = m.pieces.Sensed()
	}
	return m
}

// sensed returns as much of a move as the board can sense.
func (m *snapshot) sensed(move pegs.Move) pegs.Move {
	if m.byCamera {
		return move.Sensed()
	}
	return move
}

// at returns another moment at the same table.
func (m *snapshot) at(game *engine.Game) *snapshot { return snapshotOf(game, m.absent, m.byCamera) }

// awaitsAbsent reports whether the choice is that of the side with no hands.
func (m *snapshot) awaitsAbsent() bool { return m.view.ToMove != nil && *m.view.ToMove == m.absent }

// legal returns the moves that hands may make.
func (m *snapshot) legal() []pegs.Move {
	if m.awaitsAbsent() {
		return nil
	}
	moves := make([]pegs.Move, len(m.view.Legal))
	for i, text := range m.view.Legal {
		moves[i] = pegs.MustMove(text)
	}
	return moves
}

func (m *snapshot) play(move pegs.Move) (*snapshot, error) {
	next, err := m.game.Play(engine.Referee, move.String())
	if err != nil {
		return nil, err
	}
	return m.at(next), nil
}

// follow returns the end of a line that branches from this game.
func (m *snapshot) follow(line Line) (*snapshot, error) {
	game := m.game.After(line.Keep)
	for _, move := range line.Moves {
		var err error
		if game, err = game.Play(engine.Referee, move.String()); err != nil {
			return nil, err
		}
	}
	return m.at(game), nil
}

// houseOf returns the standard rules for a view of another game.
func houseOf(view engine.View) *houserules.Rules {
	state, _ := view.State.(sixgods.View)
	return (*houserules.Changes)(state.HouseRules).Rules()
}

// needsExplicitAnswer reports whether the game waits for a power that no peg plays by itself.
func (m *snapshot) needsExplicitAnswer() bool {
	return m.power == houserules.ShiningBulwark || m.power != houserules.None && slices.Contains(m.view.Legal, pegs.Accept.String())
}

// mayDeclineAPeg reports whether the game waits for a power that would place a peg, and need not be used.
func (m *snapshot) mayDeclineAPeg() bool {
	return slices.Contains(m.view.Legal, pegs.Decline.String()) && slices.ContainsFunc(m.legal(), func(move pegs.Move) bool { return move.Verb == pegs.Place })
}

// domainOfPower is the domain that woke the waiting power.
func (m *snapshot) domainOfPower() pegs.God {
	god, _, _ := strings.Cut(m.state.Power, "-")
	return pegs.GodNamed(god)
}

// movesAnyPiece reports whether the game waits for a power that can put in a stray, or take one out.
func (m *snapshot) movesAnyPiece() bool {
	return m.power == houserules.BrimstoneEffigy || m.power == houserules.FuriousHammer
}

// looseAfter carries the loose pegs across the move that led here. A reduced domain stays loose
// for as long as hands have not finished with it.
func (m *snapshot) looseAfter(loose, hands pegs.Board) pegs.Board {
	for spot, count := range loose.All() {
		if hands[spot.Domain] == m.position[spot.Domain] || m.position.Count(spot.Domain) != 1 {
			loose.Add(spot, -count)
		}
	}
	for _, piece := range m.state.Reduced {
		if spot := pegs.MustMove("place " + piece).Spot; loose.At(spot) == 0 && hands.At(spot) > 0 && m.position.At(spot) > 0 {
			loose.Add(spot, 1)
		}
	}
	return loose
}

// isChore reports whether going from hands to board, at one spot, only helps to make the board match.
func (m *snapshot) isChore(spot pegs.Spot, hands, board, loose *pegs.Board) bool {
	if board.At(spot) > hands.At(spot) {
		return board.At(spot) <= m.position.At(spot)
	}
	return board.At(spot) >= m.position.At(spot)-loose.At(spot)
}
