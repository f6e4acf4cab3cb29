package reader

import (
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/engine/sixgods"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// The powers that hands play in a way of their own.
const (
	earlyGrave      = "grenth-4"
	mercy           = "kormir-2"
	furiousHammer   = "balthazar-2"
	brimstoneEffigy = "balthazar-4"
	shelteredRoots  = "melandru-2"
	shiningBulwark  = "dwayna-4"
)

// moment is a game with its view read into the terms that the reader compares.
type moment struct {
	game     *engine.Game
	view     engine.View
	state    sixgods.View
	position pegs.Board
	absent   string
}

func momentOf(game *engine.Game, absent string) *moment {
	view := game.View(engine.Spectator)
	state, _ := view.State.(sixgods.View)
	// A power that no hand can play is none of the reader's business.
	if view.ToMove == nil || *view.ToMove == absent {
		state.Power = ""
	}
	return &moment{game: game, view: view, state: state, position: pegs.BoardOf(state.Pegs), absent: absent}
}

// at gives another moment at the same table.
func (m *moment) at(game *engine.Game) *moment { return momentOf(game, m.absent) }

// awaitsAbsent reports whether the choice is that of the side with no hands.
func (m *moment) awaitsAbsent() bool { return m.view.ToMove != nil && *m.view.ToMove == m.absent }

// legal gives the moves that hands may make.
func (m *moment) legal() []pegs.Move {
	if m.awaitsAbsent() {
		return nil
	}
	moves := make([]pegs.Move, len(m.view.Legal))
	for i, text := range m.view.Legal {
		moves[i] = pegs.MustMove(text)
	}
	return moves
}

func (m *moment) play(move pegs.Move) (*moment, error) {
	next, err := m.game.Play(engine.Referee, move.String())
	if err != nil {
		return nil, err
	}
	return m.at(next), nil
}

// follow gives the end of a line that branches from this game.
func (m *moment) follow(line Line) (*moment, error) {
	game := m.game.After(line.Keep)
	for _, move := range line.Moves {
		var err error
		if game, err = game.Play(engine.Referee, move.String()); err != nil {
			return nil, err
		}
	}
	return m.at(game), nil
}

// asksAloud reports whether the game waits for a power that no peg plays by itself.
func (m *moment) asksAloud() bool {
	return m.state.Power == mercy || m.state.Power == shelteredRoots || m.state.Power == shiningBulwark
}

// looseAfter carries the loose pegs across the move that led here. A reduced domain stays loose
// for as long as hands have not finished with it.
func (m *moment) looseAfter(loose, hands pegs.Board) pegs.Board {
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
func (m *moment) isChore(spot pegs.Spot, hands, board, loose *pegs.Board) bool {
	if board.At(spot) > hands.At(spot) {
		return board.At(spot) <= m.position.At(spot)
	}
	return board.At(spot) >= m.position.At(spot)-loose.At(spot)
}
