package sixgods

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/houserules"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// choice is a legal move, with what it would set off.
type choice struct {
	pegs.Move
	effects []engine.Event
}

// pick is the choice's name while it is half made. It holds the move, so a choice that is no longer legal is dropped.
func (c choice) pick() string { return c.Domain.String() + "/" + c.String() }

func (c choice) hasDomain() bool { return c.Verb != pegs.Accept && c.Verb != pegs.Decline }

// choicesOf lists the legal moves, with the likeliest of each domain first: the mover's own peg to
// place, or the other side's to remove.
func choicesOf(p Position) []choice {
	var choices []choice
	for _, text := range p.Legal {
		if events, err := p.Preview(text); err == nil {
			choices = append(choices, choice{pegs.MustMove(text), events[1:]})
		}
	}
	rank := func(c choice) int {
		rank := int(c.Verb)*1000 + int(c.Domain)*100 + int((c.Piece.God()+pegs.Gods-c.Domain)%pegs.Gods)*2
		if own := c.Piece.Side().String() == p.mover(); own == (c.Verb == pegs.Remove) {
			rank++
		}
		return rank
	}
	slices.SortFunc(choices, func(a, b choice) int { return rank(a) - rank(b) })
	return choices
}

func choicesIn(domain pegs.God, choices []choice) []choice {
	return slices.DeleteFunc(slices.Clone(choices), func(c choice) bool { return !c.hasDomain() || c.Domain != domain })
}

// whyNot asks the rules about the move that a tap on a domain would most likely mean.
func whyNot(p Position, domain pegs.God) string {
	if len(p.Legal) == 0 {
		return p.worded("The game is over, so no more pegs can be placed.")
	}
	// Legal is in alphabetical order, which puts "decline" before a power's own moves.
	tried := pegs.MustMove(p.Legal[0])
	if tried.Verb == pegs.Decline && len(p.Legal) > 1 {
		tried = pegs.MustMove(p.Legal[1])
	}
	if tried.Verb != pegs.Clear && tried.Verb.Sign() == 0 {
		tried.Verb, tried.Piece = pegs.Place, pegs.PieceOf(pegs.SideNamed(p.mover()), domain)
	}
	tried.Spot = pegs.Home(tried.Piece.Side(), domain)
	if standing := stateOf(p.View).Pegs[domain.String()]; tried.Verb == pegs.Remove {
		if len(standing) == 0 {
			return p.god(domain) + p.worded(" has no peg to remove.")
		}
		tried.Piece = pegs.MustMove("place " + standing[0]).Piece
	}
	_, err := p.Preview(tried.String())
	if refusal, ok := errors.AsType[*engine.Refusal](err); ok {
		return refusal.Reason
	}
	return ""
}

// drawWithChores draws the position with its chores, and rings the latest peg.
func drawWithChores(p Position) drawing {
	if p.spots != nil {
		return drawSpots(p)
	}
	d := drawPosition(p.View)
	d.markChores(p.Chores)
	if last, err := pegs.ParseMove(p.Last, pegs.NoSide); err == nil && last.Verb == pegs.Place {
		d.newest(last.Spot).mark = "latest"
	}
	return d
}

func drawPlay(p Position) drawing {
	d := drawWithChores(p)
	choices := choicesOf(p)
	onBoard := slices.ContainsFunc(choices, choice.hasDomain)
	for domain := range pegs.God(pegs.Gods) {
		w, here := &d.wedges[domain], choicesIn(domain, choices)
		w.tap, w.dim = map[string]any{"data-pick": domain.String() + "/no", "data-group": domain.String()}, w.dim || onBoard
		if len(here) == 0 {
			if onBoard {
				w.label += ". There is no move here"
			}
			continue
		}
		hinted := slices.IndexFunc(here, func(c choice) bool { return c.String() == p.Hint })
		likeliest := here[max(hinted, 0)]
		w.tap["data-pick"], w.dim = likeliest.pick(), false
		if p.needsOnlyOneTap(here) {
			w.tap["data-one-tap"] = true
		}
		if hinted >= 0 {
			d.markHint(likeliest.Move)
		} else if likeliest.Verb == pegs.Place && !p.marksComeFirst() {
			d.nextFree(domain, likeliest.Piece.Side()).mark = "open"
		}
	}
	return d
}

// markHint rings the hole or the peg that a move is about, or else its whole domain.
func (d *drawing) markHint(move pegs.Move) {
	switch move.Verb {
	case pegs.Place:
		d.nextFree(move.Domain, move.Piece.Side()).mark = "choice"
	case pegs.Remove:
		for _, h := range d.inOrder(move.Domain, move.Piece.Side()) {
			if h.filled && h.piece == move.Piece {
				h.mark = "choice"
				return
			}
		}
	default:
		for _, h := range d.inOrder(move.Domain, pegs.Light) {
			h.mark = "choice"
		}
	}
}

// choresOf returns a board's chores, or what the last move means for a plain wooden one. While a question
// is open the chores depend on its answer, and are not shown.
func choresOf(s ui.Scene) []string {
	switch {
	case s.Question != nil:
		return nil
	case s.Device("board") != nil:
		return s.Chores
	case s.ToMove == nil:
		return nil
	}
	state := stateOf(s.View.View)
	if before, undone := s.BeforeUndos(); undone {
		return pegs.BoardOf(state.Pegs).Minus(pegs.BoardOf(stateOf(before).Pegs)).Moves()
	}
	// Nobody here has moved the pegs of a friend who plays by link.
	if moves := s.FriendsMoves(); len(moves) > 0 {
		before, _ := s.After(moves[0].Number - 1)
		return pegs.BoardOf(state.Pegs).Minus(pegs.BoardOf(stateOf(before).Pegs)).Moves()
	}
	if s.Last == nil || !s.Coached(s.Last.Seat) {
		return state.Upkeep
	}
	// Nobody has put in the coach's pegs, and it may have answered before the last move's upkeep was read.
	answered, move := s.After(s.Last.Number)
	for s.Coached(move.Seat) {
		answered, move = s.After(move.Number - 1)
	}
	owed := pegs.BoardOf(state.Pegs).Minus(pegs.BoardOf(stateOf(answered).Pegs))
	for _, chore := range stateOf(answered).Upkeep {
		owed = owed.Plus(pegs.MustMove(chore).Change())
	}
	return owed.Moves()
}

// buttonsApply reports whether the board's Yes or No would do anything.
func buttonsApply(s ui.Scene) bool {
	return s.Question != nil || slices.Contains(s.Legal, "decline") || slices.Contains(s.Legal, "bar grenth")
}

// pegGroup is like pegs that are all to go in, or all to come out.
type pegGroup struct {
	pegs.Spot
	count int
}

func (h pegGroup) String() string {
	text := ui.Count(h.count, h.Piece.Title()+" peg")
	if h.Stray() {
		text += " (a stray in " + h.Domain.Title() + ")"
	}
	return text
}

func groupPegs(chores []string, verb pegs.Verb) (groups []pegGroup) {
	var counts pegs.Board
	for _, text := range chores {
		if chore := pegs.MustMove(text); chore.Verb == verb {
			counts.Add(chore.Spot, 1)
		}
	}
	for spot, count := range counts.All() {
		groups = append(groups, pegGroup{spot, count})
	}
	return groups
}

// effect is something that helps or hinders a side for now.
type effect struct{ side, text string }

func effectsOf(p Position) (effects []effect) {
	for _, side := range sides {
		on := stateOf(p.View).Sides[side]
		add := func(format string, args ...any) {
			effects = append(effects, effect{side, p.Name(side) + " " + fmt.Sprintf(format, args...)})
		}
		if on.Skips {
			add("will miss %s", houserules.Turns(max(on.MissedTurns, 1)))
		}
		if on.Growth {
			add("will place %s next turn", p.worded(houserules.Counted(HouseOf(p.View).Tunings[houserules.WildGrowth].Number, "extra peg")))
		}
		for _, domain := range slices.Sorted(maps.Keys(on.Bars)) {
			add("is barred from %s for %s", p.god(pegs.GodNamed(domain)), ui.Count(on.Bars[domain], "more turn"))
		}
		for _, domain := range on.NewBars {
			add("will be barred from %s when this turn ends", p.god(pegs.GodNamed(domain)))
		}
	}
	return append(effects, straysOf(p)...)
}
