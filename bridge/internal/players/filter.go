package players

import (
	"cmp"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/gamelist"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/names"
)

// Filter picks some of the games. Each field that is empty lets all pass.
type Filter struct {
	// Player is any name that counts as the player's, and Game is the engine's ID for a game.
	Player, Game string
	// State is "playing", "finished" (with a winner), "abandoned" (with none) or "deleted". Deleted games pass no other.
	// A game whose result has been typed goes by that.
	State string
}

const deletedState = "deleted"

var endingByState = map[string]ending{"playing": playing, "finished": won, "abandoned": abandoned}

// Games lists up to limit games that pass a filter and are below a Number, or the latest if that is 0, newest first.
func (r *Roster) Games(filter Filter, before int64, limit int) ([]gamelist.Summary, error) {
	if _, isKnown := endingByState[filter.State]; !isKnown && filter.State != "" && filter.State != deletedState {
		return nil, refusal.Invalid("A game's state can be playing, finished, abandoned or deleted, but not %.40q.", filter.State)
	}
	if filter.Game != "" {
		info, err := engine.Lookup(filter.Game)
		if err != nil {
			return nil, refusal.Invalid("The games cannot be listed, because %w.", err)
		}
		filter.Game = info.ID
	}
	switch filter.Player = names.Key(r.Current(filter.Player)); {
	case filter == Filter{}:
		return r.List.Page(before, limit)
	case filter.State == deletedState:
		return r.deletedGames(filter, before, limit)
	default:
		return r.listedGames(filter, before, limit)
	}
}

// passes takes a filter whose Player is a key.
func (b *book) passes(g *game, filter Filter) bool {
	stands := cmp.Or(b.replaced[g.id], g.ending)
	if wanted, matters := endingByState[filter.State]; matters && stands != wanted || filter.Game != "" && g.kind.Value() != filter.Game {
		return false
	}
	return filter.Player == "" || slices.ContainsFunc(g.seats, func(s seat) bool { return s.who != nil && s.who.person.key == filter.Player })
}

func (r *Roster) listedGames(filter Filter, before int64, limit int) (lines []gamelist.Summary, err error) {
	err = r.withBook(func(b *book) error {
		games := b.stored
		if before > 0 {
			end, _ := b.find(before)
			games = games[:end]
		}
		for _, g := range slices.Backward(games) {
			if len(lines) == limit {
				break
			} else if !b.passes(g, filter) {
				continue
			}
			line, isListed, err := r.List.Numbered(g.number)
			if err != nil {
				return err
			} else if isListed {
				lines = append(lines, line)
			}
		}
		return nil
	})
	return lines, err
}

func (r *Roster) deletedGames(filter Filter, before int64, limit int) (lines []gamelist.Summary, _ error) {
	// A book of their own, so that their names do not become known.
	apart := newBook(*r.aliases.Load())
	for {
		page, err := r.List.RemovedPage(before, linesAtOnce)
		for _, line := range page {
			if before = line.Number; len(lines) != limit && apart.passes(apart.gameOf(line), filter) {
				lines = append(lines, line)
			}
		}
		if len(page) < linesAtOnce || len(lines) == limit {
			return lines, err
		}
	}
}
