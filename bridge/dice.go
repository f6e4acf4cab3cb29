package bridge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/bridge/internal/wire"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/handful"
	"github.com/pegwarden/pegwarden/internal/prose"
)

const (
	// earlyMoves is how many moves, rolls aside, an early throw is kept for. Moves are counted because the clock may be wrong.
	earlyMoves = 3
	// maxEarly is enough for both sides' dice in the largest fight.
	maxEarly = 12
)

// diceState is how a game's throws stand. It is part of what is stored.
type diceState struct {
	// Gathered is the throws so far for the roll that is awaited.
	Gathered []Roll `json:"gathered,omitempty"`
	// Early is the recent throws that nothing awaited, oldest first.
	Early []earlyThrow `json:"early,omitempty"`
	Last  *Roll        `json:"last,omitempty"`
	// LastEntry is the journal entry that Last went into, if any.
	LastEntry int `json:"lastEntry,omitempty"`
	// Unsure is the throw that the game's camera is asking about, and UnsureAge counts the moves since.
	Unsure    *Sighting `json:"unsure,omitempty"`
	UnsureAge int       `json:"unsureAge,omitempty"`
}

type earlyThrow struct {
	Roll
	// Age counts the moves since.
	Age int `json:"age,omitempty"`
	// AfterUnsure is true if it was awaited, but came after a throw that the camera could not read.
	AfterUnsure bool `json:"afterUnsure,omitempty"`
}

func (s diceState) afterEntry(kind, text string) diceState {
	next, older := diceState{Last: s.Last, LastEntry: s.LastEntry}, 1
	if strings.HasPrefix(text, "roll ") {
		older = 0
	}
	for _, early := range s.Early {
		if early.Age += older; kind == entryMove && early.Age <= earlyMoves {
			next.Early = append(next.Early, early)
		}
	}
	if age := s.UnsureAge + older; s.Unsure != nil && kind == entryMove && age <= earlyMoves {
		next.Unsure, next.UnsureAge = s.Unsure, age
	}
	return next
}

func (s *diceState) keepEarly(rolls ...Roll) {
	for _, roll := range rolls {
		s.Early = append(slices.Clip(s.Early[max(len(s.Early)-maxEarly+1, 0):]), earlyThrow{Roll: roll})
	}
}

func (s *diceState) dropEarly(drop func(Roll) bool) {
	s.Early = slices.DeleteFunc(slices.Clone(s.Early), func(early earlyThrow) bool { return drop(early.Roll) })
}

func facesOf(rolls []Roll) (faces []int) {
	for _, roll := range rolls {
		faces = append(faces, roll.Faces...)
	}
	return faces
}

// joinFaces writes faces with a word or a space between them.
func joinFaces(faces []int, between string) string {
	return strings.Join(strings.Split(digitsOf(faces), ""), between)
}

// suits reports whether a throw counts towards a roll. A game that names neither colour takes both.
func suits(dice *engine.Dice, roll Roll) bool {
	return dice != nil && (dice.Colour == roll.Colour || diceIn[dice.Colour] == 0)
}

// awaits is suits, except that only the app throws for the coach: a person's throw meanwhile is an early one.
func (s *snapshot) awaits(dice *engine.Dice, roll Roll) bool {
	if roll.Source == cameraRoll {
		return s.need(dice).Takes(len(roll.Faces))
	}
	return suits(dice, roll) && (roll.Source == appRoll || !s.isCoached(dice.Seat))
}

// need returns what people have still to throw for a roll, with dice of any colour.
func (s *snapshot) need(dice *engine.Dice) handful.Need {
	if dice == nil || s.isCoached(dice.Seat) {
		return handful.Need{}
	}
	return handful.Need{Dice: dice.Count - len(facesOf(s.Dice.Gathered)), Pair: dice.Colour == black}
}

// moveFrom gives the move that some throws make, or "" if they are too few. A surplus die is ignored.
func moveFrom(dice engine.Dice, rolls []Roll) string {
	if faces := facesOf(rolls); len(faces) >= dice.Count {
		return "roll " + joinFaces(faces[:dice.Count], " ")
	}
	return ""
}

// throw logs a throw, and counts it if the game awaits it.
func (d *draft) throw(roll Roll) error {
	dice := d.game.View(engine.Spectator).Dice
	// The cauldron is soon thrown again, and that must not turn down a correction that awaits consent.
	if !d.awaits(dice, roll) || d.Amending != nil && roll.Source == wire.Cauldron {
		d.setAside(roll)
		return nil
	}
	roll = d.noteLatest(roll, d.isCoached(dice.Seat))
	// Throwing afresh turns down the early throws that were on offer.
	d.Dice.dropEarly(func(early Roll) bool { return d.awaits(dice, early) })
	return d.gather(append(slices.Clip(d.Dice.Gathered), roll))
}

// noteLatest makes a throw the game's latest. A person's stands in for any that the camera is asking about.
func (d *draft) noteLatest(roll Roll, isCoachs bool) Roll {
	roll.Game = d.table.id
	d.Dice.Last, d.Dice.LastEntry = &roll, 0
	if !isCoachs {
		d.Dice.Unsure, d.Dice.UnsureAge = nil, 0
	}
	return roll
}

// setAside logs a throw without counting it, and keeps it as an early one.
func (d *draft) setAside(roll Roll) {
	roll = d.noteLatest(roll, false)
	d.Dice.keepEarly(roll)
	d.change.Rolls = append(d.change.Rolls, roll.row(0))
}

// gather takes all the throws so far for the awaited roll, and makes the move if they are enough.
func (d *draft) gather(rolls []Roll) error {
	d.Dice.Gathered = rolls
	entry := 0
	if move := moveFrom(*d.game.View(engine.Spectator).Dice, rolls); move != "" {
		source := rolls[len(rolls)-1].Source
		// The log looks for pictures only where a camera had a part.
		if slices.ContainsFunc(rolls, func(roll Roll) bool { return roll.Source == cameraRoll }) {
			source = cameraRoll
		}
		if err := d.record(entryMove, move, source); err != nil {
			return err
		}
		entry = d.entries
	}
	for _, roll := range rolls {
		d.change.Rolls = append(d.change.Rolls, roll.row(entry))
		if d.Dice.Last != nil && d.Dice.Last.is(roll) {
			d.Dice.LastEntry = entry
		}
	}
	return nil
}

// colourFor picks the dice for the next throw, with so many faces still wanted. An odd die is white, if it may be.
func colourFor(dice engine.Dice, wanted int) string {
	if dice.Colour == white || dice.Colour != black && wanted == 1 {
		return white
	}
	return black
}

// rollTheRest has the app throw the dice that have not been thrown yet.
func (d *draft) rollTheRest(dice engine.Dice) error {
	for moves := d.game.Moves(); d.game.Moves() == moves; {
		roll, err := d.table.bridge.rollFor(colourFor(dice, dice.Count-len(facesOf(d.Dice.Gathered))), nil)
		if err == nil {
			err = d.throw(roll)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// finishSeries has the app make the awaited roll and all that follow in its series, each logged by itself.
func (d *draft) finishSeries(token string, first engine.Dice) error {
	if first.Series == 0 {
		return d.rollTheRest(first)
	}
	if !slices.Contains(d.seatsOf(token), first.Finisher) && !d.isCoached(first.Finisher) {
		return refuse(ErrForbidden, "Only %s can have the app finish these rolls.", d.game.Name(first.Finisher))
	}
	for dice := &first; dice != nil && dice.Series == first.Series; dice = d.game.View(engine.Spectator).Dice {
		if err := d.rollTheRest(*dice); err != nil {
			return err
		}
	}
	return nil
}

var errCoachsRoll = refuse(ErrForbidden, "That is the coach's roll, and the app throws for it.")

// typeWholeRoll logs a move such as "roll 3 5" as the throws that it stands for. If it begins with
// those already gathered they are not logged again; otherwise it replaces them.
func (d *draft) typeWholeRoll(token string, dice engine.Dice, move string) error {
	if d.isCoached(dice.Seat) {
		return errCoachsRoll
	}
	if strings.HasPrefix(move, "roll total ") {
		return d.typeTotal(dice, move)
	}
	rest, continues := strings.CutPrefix(strings.Join(strings.Fields(move)[1:], ""), digitsOf(facesOf(d.Dice.Gathered)))
	if !continues && d.throwsNeedConsent(token) {
		return refuse(ErrConflict, "The dice thrown so far show %s. Begin with those, or ask to correct them.", joinFaces(facesOf(d.Dice.Gathered), " and "))
	} else if !continues {
		d.Dice.Gathered = nil
	}
	return d.typeFaces(dice, parseDigits(rest))
}

// typeTotal logs no throw, since nobody has said what the dice showed.
func (d *draft) typeTotal(dice engine.Dice, move string) error {
	if len(d.Dice.Gathered) > 0 {
		return refuse(ErrConflict, "The dice thrown so far show %s, so enter the others one by one.", joinFaces(facesOf(d.Dice.Gathered), " and "))
	}
	d.Dice.dropEarly(func(early Roll) bool { return d.awaits(&dice, early) })
	d.Dice.Unsure, d.Dice.UnsureAge = nil, 0
	return d.record(entryMove, move, typedRoll)
}

// typeAwaited takes some or all of the dice that the awaited roll still needs.
func (d *draft) typeAwaited(faces []int) error {
	dice := d.public().Dice
	switch need := d.need(dice); {
	case dice == nil:
		return refuse(ErrConflict, "The game is not waiting for a roll.")
	case d.isCoached(dice.Seat):
		return errCoachsRoll
	case !need.Takes(len(faces)):
		return refuse(ErrInvalid, "The roll %s is waiting for %s, not %d.", dice.Why, prose.Counted(need.Dice, "die", "dice"), len(faces))
	}
	if err := checkPips(faces); err != nil {
		return err
	}
	return d.typeFaces(*dice, faces)
}

func (d *draft) typeFaces(dice engine.Dice, faces []int) error {
	for thrown := range slices.Chunk(faces, diceIn[colourFor(dice, len(faces))]) {
		if err := d.throw(d.table.bridge.newRoll(typedRoll, colourFor(dice, len(thrown)), thrown)); err != nil {
			return err
		}
	}
	return nil
}

// Throw gives a game one throw, just as its cauldron would: the two black dice, or the white one.
// If faces is nil, the app throws them. With the colour "any", faces are as many as are wished of the
// dice that the awaited roll still needs. after is the Number of the LastRoll that the thrower saw (0
// if there was none, or AnyVersion), so that a die which two people type at once counts only once.
func (t *Table) Throw(token, colour string, faces []int, after int64) (View, error) {
	return t.asPlayer(token, AnyVersion, func(d *draft, _ string) error {
		if !d.stillPlays(token) {
			return errLeft
		}
		if last := d.Dice.Last; after != AnyVersion && last != nil && last.Number != after {
			return refuse(ErrConflict, "A throw of %s has just been entered. If yours is another, enter it again.", joinFaces(last.Faces, " and "))
		}
		if colour == anyColour {
			return d.typeAwaited(slices.Clone(faces))
		}
		roll, err := t.bridge.rollFor(colour, faces)
		if err != nil {
			return err
		}
		return d.throw(roll)
	})
}

// earlyRollOnOffer gives the oldest early throw that would count for the awaited roll.
func (s *snapshot) earlyRollOnOffer() (earlyThrow, bool) {
	for _, early := range s.Dice.Early {
		if s.awaits(s.public().Dice, early.Roll) {
			return early, true
		}
	}
	return earlyThrow{}, false
}

func (s *snapshot) offerEarlyRoll() *Question {
	roll, offered := s.earlyRollOnOffer()
	if !offered {
		return nil
	}
	dice, counts := s.public().Dice, Answer{Text: "Yes, it counts", Moves: []string{}}
	if move := moveFrom(*dice, append(slices.Clip(s.Dice.Gathered), roll.Roll)); move != "" {
		counts.Moves = append(counts.Moves, move)
	}
	what := "The dice showed %s a moment early."
	if roll.AfterUnsure {
		what = "The camera was unsure of one throw, and then saw %s."
	}
	return &Question{
		ID:      int(roll.Number),
		Text:    fmt.Sprintf(what+" Was that %s's roll %s?", joinFaces(roll.Faces, " and "), s.game.Name(dice.Seat), dice.Why),
		Answers: []Answer{counts, {Text: "No, throw again", Moves: []string{}}},
	}
}

func (d *draft) settleEarlyRoll(answer int) error {
	roll, _ := d.earlyRollOnOffer()
	d.Dice.dropEarly(func(early Roll) bool { return early.Number == roll.Number })
	switch answer {
	case 0:
		return d.gather(append(slices.Clip(d.Dice.Gathered), roll.Roll))
	case 1:
		return nil
	default:
		return refuse(ErrInvalid, "That will not do: the question has no answer %d.", answer)
	}
}

func (s *snapshot) cockedWarning() string {
	if s.links[wire.Cauldron].motion == "cocked" {
		return "A die is cocked. Shake again, or drop the white die again if it was that."
	}
	return ""
}
