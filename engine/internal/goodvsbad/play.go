package goodvsbad

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/engine/internal/rules"
)

// play is a copy of a state while one move changes it.
type play struct {
	state
	outcome rules.Outcome
}

func (s *state) begin(move string) *play {
	m := &play{state: *s, outcome: rules.Outcome{Move: move}}
	m.agenda = slices.Clone(s.agenda)
	return m
}

func (m *play) finish() rules.Outcome {
	m.settle()
	m.outcome.Events[0].Kind = "move"
	m.outcome.Next = new(m.state)
	return m.outcome
}

// tell adds a sentence to the story. A seat among its arguments prints as the player, and a figure as "Ann's Hero".
func (m *play) tell(kind, ruling, format string, args ...any) {
	event, pieces := rules.Event{Kind: kind, Ruling: ruling}, strings.Split(format, "%")
	for i, arg := range args {
		switch value := arg.(type) {
		case seat:
			arg = seatNames[value]
		case place:
			arg = value.title()
		case id:
			arg, pieces[i+1] = seatNames[value.owner()], "s's "+kindTitles[value.side()]+pieces[i+1][1:]
		}
		event.Args = append(event.Args, arg)
	}
	event.Format = strings.Join(pieces, "%")
	m.outcome.Events = append(m.outcome.Events, event)
}

func (m *play) say(ruling, format string, args ...any) { m.tell("effect", ruling, format, args...) }

// chose tells a choice only if somebody made it, and not if it was the only one.
func (m *play) chose(ruling, format string, args ...any) {
	if len(m.outcome.Events) == 0 {
		m.say(ruling, format, args...)
	}
}

// saySecretly tells one seat alone, and keeps the move itself from the others too.
func (m *play) saySecretly(to seat, ruling, format string, args ...any) {
	m.tell("power", ruling, format, args...)
	m.outcome.Only = []rules.Seat{seatNames[to]}
	m.outcome.Events[len(m.outcome.Events)-1].Only = m.outcome.Only
}

func (s *state) Turn() (turn rules.Turn) {
	for p, name := range s.Seats() {
		if s.players[p].left {
			turn.Left = append(turn.Left, name)
		} else if s.creating && !s.players[p].ready {
			turn.Waiting = append(turn.Waiting, name)
		}
	}
	if s.winner != nobody {
		return rules.Turn{Winner: seatNames[s.winner], Left: turn.Left}
	}
	q := s.asked(0)
	switch turn.Prompt = q.prompt; {
	case s.creating:
	case q.mover == "":
		turn.Waiting = []rules.Seat{seatNames[s.next().seat]}
	default:
		turn.Waiting = []rules.Seat{q.mover}
	}
	switch q.mover {
	case diceMover:
		turn.Roll = &q.roll
	case clockMover:
		turn.Pause = s.pause
	}
	return turn
}

func (s *state) Legal(mover rules.Seat) (moves []string) {
	if q := s.asked(s.seatOf(mover)); q.options != nil {
		for _, o := range q.options() {
			for range o.copies {
				moves = append(moves, o.Move)
			}
		}
	}
	return moves
}

func (s *state) Apply(mover rules.Seat, move string) (rules.Outcome, error) {
	p := s.seatOf(mover)
	q := s.asked(p)
	if q.mover == diceMover {
		return s.applyRoll(q, move), nil
	}
	if name, keeps := cutKeep(move); keeps && s.creating {
		return s.applyKeep(p, name)
	}
	move = normalise(move)
	for _, o := range q.options() {
		if o.Move == move {
			m := s.begin(move)
			if !s.creating {
				m.pop()
			}
			o.do(m)
			return m.finish(), nil
		}
	}
	return rules.Outcome{}, s.refusal(p, q, move)
}

func (s *state) applyRoll(q question, move string) rules.Outcome {
	m, throw := s.begin(move), rules.Thrown(move)
	total, shown := throw.Total(), strings.Join(throw.Words, " + ")
	if throw.Summed {
		shown = fmt.Sprint("a total of ", total, " on ", q.roll.Count, " dice")
	} else if len(throw.Words) > 1 {
		shown += fmt.Sprint(" = ", total)
	}
	m.pop()
	m.say(q.ruling, "%s rolls %s %s.", s.seatOf(q.roll.Seat), shown, q.roll.Why)
	q.rolled(m, total)
	return m.finish()
}
