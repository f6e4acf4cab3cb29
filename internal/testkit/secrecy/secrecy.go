// Package secrecy makes pairs of games that differ only in one seat's secrets, for tests which demand
// that the two look the same to everyone else. It knows no game's rules: one joins by its lines in Cases.
package secrecy

import (
	"context"
	_ "embed" // for the stage
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/engine"
)

// Case is a secret, and whose it is.
type Case struct {
	Game string
	// Options are the game's, if not its defaults.
	Options map[string]string
	// Keeper is the seat whose secret moves, and secret draws, differ between the two games.
	Keeper string
	// Varies are the first words of those moves. A test fails if one of them never did differ.
	Varies []string
	// favours are the starts of moves and rolls that bring such secrets about. They are made more often than not.
	favours []string
	// alike are the starts of secret moves that both games share, as the rules would soon reveal a difference.
	alike []string
}

// Cases has every game with secrets.
var Cases = []Case{
	{Game: "gemguardian", Keeper: "north", Varies: []string{"hide"}, favours: []string{"attack", "roll 6 6", "roll 5"}},
	{Game: "gemguardian", Keeper: "north", Varies: []string{"hide", "move"}, favours: []string{"roll 2 2", "cast invisibility"}},
	{Game: "gemguardian", Keeper: "south", Varies: []string{"move"}, favours: []string{"roll 2 2", "cast invisibility"}},
	{Game: "eyeoftheworld", Keeper: "dark", Varies: []string{"draw"}, favours: []string{"attack", "keep", "roll 6 6 6"}},
	{Game: "eyeoftheworld", Options: map[string]string{"stage": alliedStage}, Keeper: "east", Varies: []string{"draw"}, favours: []string{"attack", "keep", "roll 6 6 6"}},
	{Game: "goodvsbad", Options: threeSeats, Keeper: "moon", Varies: []string{"buy"}, favours: []string{"moon buy"}},
	{Game: "goodvsbad", Options: threeSeats, Keeper: "sun", Varies: []string{"draw"}, favours: []string{"done"}, alike: []string{"sun ", "buy", "return"}},
}

// LongCases are too slow for every run. Each is a larger game with a secret that one of Cases has too.
var LongCases = []Case{
	{Game: "eyeoftheworld", Options: map[string]string{"book": "2", "players": "4"}, Keeper: "seanchan", Varies: []string{"draw"}, favours: []string{"attack", "keep", "roll 6 6 6"}},
}

// alliedStage has an ally among those who watch East.
//
//go:embed allies.toml
var alliedStage string

// threeSeats has no pause, which a bridge would end by itself.
var threeSeats = map[string]string{"players": "3", "pause": "0"}

func (c Case) String() string { return fmt.Sprint(c.Game, " ", c.Keeper, " ", c.Varies) }

// Step is a move in each game. After it, the watchers must still see the two alike.
type Step struct {
	// Moves is empty for a game that makes none, while the other makes a hidden one.
	Moves [2]string
	// Before and After are the two games.
	Before, After [2]*engine.Game
}

// Varied reports whether the games made different moves.
func (s Step) Varied() bool { return s.Moves[0] != s.Moves[1] }

// Watchers lists all viewers but the keeper.
func (c Case) Watchers(game *engine.Game) []string {
	return append(slices.DeleteFunc(game.Seats(), func(seat string) bool { return seat == c.Keeper }), engine.Spectator)
}

const (
	// tries bounds each search for a move that suits.
	tries = 12
	// freeSteps is how far a walk goes once it has left its script.
	freeSteps = 80
)

type walk struct {
	Case
	random *rand.Rand
	games  [2]*engine.Game
	steps  []Step
}

// Walk follows a self-played game for a while, so that the sides meet, and then moves at random. It
// ends before the rules reveal the difference. Its error is a leak: a watcher's move that only one game allows.
func (c Case) Walk(seed uint64) ([]Step, error) {
	w := &walk{Case: c, random: rand.New(rand.NewPCG(seed, 0))}
	start, err := engine.Start(c.Game, c.Options)
	if err != nil {
		return nil, err
	}
	script, err := engine.Selfplay(context.Background(), start, w.random)
	if err != nil {
		return nil, err
	}
	w.games = [2]*engine.Game{start, start}
	for number := range w.random.IntN(script.Moves()) {
		if made, err := w.try(script.After(number + 1).LastMove(engine.Referee).Text); err != nil {
			return nil, err
		} else if !made {
			break
		}
	}
	for failures, end := 0, len(w.steps)+freeSteps; failures < tries && len(w.steps) < end; failures++ {
		if made, err := w.try(w.propose()); err != nil {
			return nil, err
		} else if made {
			failures = -1
		}
	}
	return w.steps, nil
}

// propose picks a move for the first game: its verb first, so that a verb with many moves does not crowd out the rest.
func (w *walk) propose() string {
	view := w.games[0].View(engine.Referee)
	legal := view.Legal
	if view.Dice != nil {
		roll := engine.Notation{Kind: engine.MoveRoll}
		for range view.Dice.Count {
			roll.Faces = append(roll.Faces, 1+w.random.IntN(6))
		}
		legal = []string{roll.String()}
		for _, favourite := range w.favours {
			if len(engine.ParseMove(favourite).Faces) == view.Dice.Count && w.random.IntN(2) == 0 {
				return favourite
			}
		}
	}
	if favoured := startingWith(legal, w.favours...); len(favoured) > 0 && w.random.IntN(4) > 0 {
		return w.oneOf(favoured)
	}
	// A secret move is what the walk is for, so one is taken whenever a few tries find it.
	for range tries {
		move := w.oneOf(legal)
		if next, err := w.games[0].Play(engine.Referee, move); err == nil && w.isSecret(next) {
			return move
		}
	}
	var verbs []string
	for _, move := range legal {
		verbs = append(verbs, w.verbOf(move))
	}
	// The chance of "end" and its like must leave room for a turn's other moves.
	if w.random.IntN(2) == 0 {
		verbs = slices.Compact(verbs)
	}
	return w.oneOf(startingWith(legal, w.oneOf(verbs)))
}

func (w *walk) oneOf(moves []string) string { return moves[w.random.IntN(len(moves))] }

func startingWith(moves []string, starts ...string) []string {
	return slices.DeleteFunc(slices.Clone(moves), func(move string) bool {
		return !slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(move, start) })
	})
}

// verbOf is a move's first word, and its second too if the first is a seat.
func (w *walk) verbOf(move string) string {
	words := strings.Fields(move)
	if slices.Contains(w.games[0].Seats(), words[0]) {
		return words[0] + " " + words[1]
	}
	return words[0]
}

// try makes a move in the first game, and its counterpart in the second, unless that would end the likeness by the rules.
func (w *walk) try(move string) (made bool, _ error) {
	step := Step{Moves: [2]string{move, move}, Before: w.games, After: w.games}
	first, err := w.games[0].Play(engine.Referee, move)
	if err != nil {
		return false, fmt.Errorf("%q was listed, and then refused: %w", move, err)
	}
	if step.After[0] = first; w.isSecret(first) && len(startingWith([]string{move}, w.alike...)) == 0 {
		step.Moves[1] = w.counterpart(first, move)
	}
	if step.Moves[1] != "" {
		step.After[1], err = w.games[1].Play(engine.Referee, step.Moves[1])
	}
	if mover := first.LastMove(engine.Referee).Seat; err != nil && mover != w.Keeper && slices.Contains(first.Seats(), mover) {
		return false, fmt.Errorf("%s may play %q in only one of the games: %w", mover, move, err)
	}
	// What the keeper may do can rightly depend on its secrets.
	if made = err == nil && !step.After[0].Over() && !step.After[1].Over() && !w.reveals(step); made {
		w.games, w.steps = step.After, append(w.steps, step)
	}
	return made, nil
}

// isSecret reports whether the keeper alone may read a game's last move.
func (w *walk) isSecret(game *engine.Game) bool {
	return !slices.ContainsFunc(w.Watchers(game), func(watcher string) bool { return game.LastMove(watcher).Text != "" })
}

func isHidden(game *engine.Game) bool { return game.LastMove(engine.Spectator).Events == nil }

// counterpart is another secret move of the same kind or, for one that is hidden altogether, perhaps none.
func (w *walk) counterpart(first *engine.Game, move string) string {
	if isHidden(first) && w.random.IntN(3) == 0 {
		return ""
	}
	others := startingWith(w.games[1].View(engine.Referee).Legal, w.verbOf(move))
	for _, i := range w.random.Perm(len(others)) {
		if second, err := w.games[1].Play(engine.Referee, others[i]); err == nil && others[i] != move && w.isSecret(second) && isHidden(second) == isHidden(first) {
			return others[i]
		}
	}
	if isHidden(first) {
		return ""
	}
	return move
}

// reveals reports whether the rules have told a watcher different secrets in the two games. One that is
// the same in both excuses nothing.
func (w *walk) reveals(step Step) bool {
	return slices.ContainsFunc(w.Watchers(step.After[0]), func(watcher string) bool {
		var told [2][]engine.Event
		for i, game := range step.After {
			if step.Moves[i] != "" {
				told[i] = slices.DeleteFunc(game.LastMove(watcher).Events, func(event engine.Event) bool { return event.Kind != "reveal" })
			}
		}
		return !slices.Equal(told[0], told[1])
	})
}

// Probes are moves for a watcher to try, whose answers must not differ either: some that it may make,
// some that are the keeper's, and some aimed at the keeper's secret moves so far.
func Probes(steps []Step, watcher string, random *rand.Rand) (probes []string) {
	last := steps[len(steps)-1]
	sample := func(moves []string) {
		for range min(len(moves), 2) {
			probes = append(probes, moves[random.IntN(len(moves))])
		}
	}
	own := last.After[0].View(watcher).Legal
	sample(own)
	for i, game := range last.After {
		sample(game.View(engine.Referee).Legal)
		secret := slices.IndexFunc(steps, func(step Step) bool { return step.Varied() && step.Moves[i] != "" && random.IntN(3) == 0 })
		if secret >= 0 {
			move := steps[secret].Moves[i]
			probes = append(probes, move)
			// The watcher's own moves that end as the secret one did, as on the same square.
			ending := move[strings.LastIndex(move, " ")+1:]
			sample(slices.DeleteFunc(slices.Clone(own), func(other string) bool { return !strings.HasSuffix(other, " "+ending) }))
		}
	}
	return probes
}
