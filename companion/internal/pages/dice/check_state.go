package dice

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/internal/handful"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// maxDice is the most that one throw can have.
const maxDice = 20

// diceCheck is a picture of dice as a player is checking it. All that has been chosen is in the page's address, where no update can wipe it.
type diceCheck struct {
	bridge.Sighting
	// faces has one for each of Dice, with 0 for any that is left out, and then those that the player has added.
	faces []int
	// chosen is the place in faces that is being changed, or -1. One past the end adds a die.
	chosen int
	// scene is the dice's game, if any, and version is how that stood when the player first saw them.
	scene   *ui.Scene
	version int
	// corrects is the throw that a photograph is to put right, if any.
	corrects *listedRoll
	// from is the game whose page the player came from, if any.
	from string
}

// FacesSeen returns the faces that were read in a picture.
func FacesSeen(sighting bridge.Sighting) (faces []int) {
	for _, die := range sighting.Dice {
		faces = append(faces, die.Face)
	}
	return faces
}

func newCheck(sighting bridge.Sighting, s *ui.Scene, from string) diceCheck {
	check := diceCheck{Sighting: sighting, faces: FacesSeen(sighting), chosen: -1, scene: s, from: from}
	if s != nil {
		check.version = s.Version
	}
	return check
}

func sightingPath(sighting bridge.Sighting) string { return "/dice/seen/" + sighting.ID }

// address is that of the check as it stands, both to show it and to settle it.
func (d diceCheck) address() string {
	query := url.Values{"shows": {formatFaces(d.faces)}, "version": {strconv.Itoa(d.version)}, "from": {d.from}}
	if d.chosen >= 0 {
		query.Set("die", strconv.Itoa(d.chosen))
	}
	if d.corrects != nil {
		query.Set("corrects", fmt.Sprint(d.corrects.Number))
	}
	return sightingPath(d.Sighting) + "?" + query.Encode()
}

// retakeQuery is the query of another photograph for the same purpose.
func (d diceCheck) retakeQuery() string {
	query := url.Values{"game": {d.Game}, "from": {d.from}}
	if d.corrects != nil {
		query.Set("corrects", fmt.Sprint(d.corrects.Number))
	}
	return query.Encode()
}

// addressChoosing is the address that opens a die's faces, or closes them if they are open.
func (d diceCheck) addressChoosing(die int) string {
	if die == d.chosen {
		die = -1
	}
	d.chosen = die
	return d.address()
}

// addressWithFace is the address at which the chosen die has a face. 0 leaves it out.
func (d diceCheck) addressWithFace(face int) string {
	switch d.faces = slices.Clone(d.faces); {
	case d.chosen == len(d.faces):
		d.faces = append(d.faces, face)
	case d.chosen >= len(d.Dice) && face == 0:
		d.faces = slices.Delete(d.faces, d.chosen, d.chosen+1)
	default:
		d.faces[d.chosen] = face
	}
	return d.addressChoosing(d.chosen)
}

// doubtful is true of a die that the reader was unsure of, and that still has the reader's guess.
func (d diceCheck) doubtful(die int) bool {
	return die < len(d.Dice) && !d.Dice[die].Sure && d.faces[die] == d.Dice[die].Face
}

func (d diceCheck) untouched() bool {
	return d.chosen < 0 && slices.Equal(d.faces, FacesSeen(d.Sighting))
}

func (d diceCheck) label(die int) string {
	switch {
	case d.faces[die] == 0:
		return "×"
	case d.doubtful(die):
		return fmt.Sprint(d.faces[die], "?")
	default:
		return fmt.Sprint(d.faces[die])
	}
}

func (d diceCheck) colourOf(die int) string {
	if die < len(d.Dice) && d.Dice[die].Black {
		return "black"
	}
	return "white"
}

func (d diceCheck) describe(die int) string {
	switch {
	case d.faces[die] == 0:
		return fmt.Sprintf("Die %d is left out. Change it", die+1)
	case d.doubtful(die):
		return fmt.Sprintf("Die %d may show %d. Change it", die+1, d.faces[die])
	default:
		return fmt.Sprintf("Die %d shows %d. Change it", die+1, d.faces[die])
	}
}

// kept lists the faces of the dice that are not left out.
func (d diceCheck) kept() []int {
	return slices.DeleteFunc(slices.Clone(d.faces), func(face int) bool { return face == 0 })
}

func (d diceCheck) canAnswer() bool { return d.scene == nil || len(d.scene.Playing()) > 0 }

// outcome says what accepting the dice would do, or why they cannot be accepted.
func (d diceCheck) outcome() (sentence string, possible bool) {
	switch kept := d.kept(); {
	case !d.canAnswer():
		return "Only a player in that game can answer.", false
	case d.scene != nil && d.scene.Version != d.version:
		return "The game has moved on since you saw these dice. Go back to the game, and check which roll it needs now.", false
	case len(kept) == 0:
		return "No dice are marked in the picture. Add each die that was thrown.", false
	case d.corrects != nil && len(kept) != len(d.corrects.Faces):
		return fmt.Sprintf("The throw that you are correcting had %s, so add or leave out dice until that many are marked.", countOfDice(len(d.corrects.Faces))), false
	case d.corrects != nil && !d.corrects.canChange():
		return cmp.Or(d.corrects.amendable.Refusal, "A change to that throw is already waiting for another player to agree."), false
	case d.corrects != nil:
		return fmt.Sprintf("This will replace the throw of %s. %s", ui.Faces(d.corrects.Faces), d.corrects.describeEffect()), true
	case d.scene == nil:
		return "This will go into the dice log, and will not count in any game.", true
	default:
		return d.outcomeInGame(*d.scene)
	}
}

func (d diceCheck) outcomeInGame(s ui.Scene) (sentence string, possible bool) {
	if s.Dice == nil || s.Coached(s.Dice.Seat) {
		return "The game does not need a roll from you now, so this will only go into the dice log.", true
	}
	var dice []handful.Die
	for die, face := range d.faces {
		if face != 0 {
			dice = append(dice, handful.Die{Face: face, Black: d.colourOf(die) == "black"})
		}
	}
	need := handful.Need{Dice: s.Dice.Count - len(s.Gathered), Pair: s.Dice.Colour == "black"}
	roll := fmt.Sprintf("%s's roll %s", s.Name(s.Dice.Seat), s.Dice.Why)
	switch counted, plain := need.Counted(dice); {
	case !plain:
		return fmt.Sprintf("%s needs only %s. Tap a die that does not count, and then “Leave this die out”.", roll, countOfDice(need.Dice)), false
	case counted == 0:
		return roll + " needs two dice thrown together, so this one will only go into the dice log.", true
	case counted < len(dice):
		return "The black dice will be " + roll + ", and the white die will be a throw of its own.", true
	case counted < need.Dice:
		return fmt.Sprintf("This will be part of %s, which will then need %s.", roll, prose.Counted(need.Dice-counted, "more die", "more dice")), true
	default:
		return "This will be " + roll + ".", true
	}
}

func countOfDice(count int) string { return prose.Counted(count, "die", "dice") }
