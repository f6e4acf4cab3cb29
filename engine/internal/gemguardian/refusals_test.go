package gemguardian

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/engine/internal/rules"
	"github.com/pegwarden/pegwarden/engine/internal/spells"
)

func TestARefusalGivesTheOneTrueReason(t *testing.T) {
	for _, c := range []struct{ facts, move, want string }{
		{"north has fireball", "cast fireball", "This spell is an attack, and no piece can attack from the northern fortress: your Wizard is still in the northern fortress, and so is your Apprentice."},
		{"north has control, north wizard e17 wounded", "cast control", "your Wizard is wounded and your Apprentice is still in the northern fortress."},
		{"north has speed, north wizard e17 frozen, north apprentice g17 frozen", "cast speed", "Nobody can use your magic, because your Wizard is frozen, and so is your Apprentice."},
		{"north has fireball, north wizard e17, south bow e11", "cast fireball", "No enemy is near enough. This spell reaches 4 squares, and the enemy Bow is 6 squares from your Wizard."},
		{"north has freezing, north wizard e17", "cast freezing", "from your Wizard. The lake is too far away to freeze."},
		{"north has control, north wizard e17, south bow f15", "cast control", "The enemy Bow is not in a straight line from the Wizard."},
		{"north has healing", "cast healing", "None of your heroes needs healing."},
		{"north has healing, north axe e11 wounded", "cast healing", "Your Axe is 7 squares from your Wizard, whose magic reaches only 3 squares."},
		{"north has resurrection", "cast resurrection", "None of your heroes is dead."},
		{"north has time reversal", "cast time reversal", "None of your heroes has a move to take back."},
		{"north has invisibility", "cast invisibility", "your Wizard, for one, is in the northern fortress."},
		{"north has deflection", "cast deflection", "Deflection is only an answer to an enemy's spell."},
		{"north has speed", "cast speed", `That move needs a target, as in "cast speed on sword by wizard".`},
		{"north has speed", "wish", "You have no wishes."},
		{"north has giant", "cast giant at d16", "This spell needs an open square, and d16 is on rock."},
		{"north has giant", "cast giant by wizard at e14", "The square e14 is 4 squares from the Wizard, and this spell reaches only 3."},
		{"north sword c17, south bow e15", "attack bow with sword", "There is rock between the Sword and the enemy Bow."},
		{"north sword c17, north axe d17, south bow e17", "attack bow with sword", "Another piece stands between the Sword and the enemy Bow."},
		{"north wizard c17, south bow e17", "attack bow with wizard", "The enemy Bow is 2 squares from the Wizard, and this attack reaches only 1 square."},
		{"north sword c17 poisoned, south bow d17", "attack bow with sword", "The Sword is poisoned, so it cannot attack."},
		{"north sword c17 wounded", "move sword e17", "The square e17 is 2 squares away. The Sword is wounded, so it can go only 1 this turn."},
		{"north sword i16, south bow i15", "move sword i13", "The enemy Bow on i15 is in the way."},
		{"north sword i16", "move sword i13", "The Sword would have to stop on the way, because i14 is on a precarious square."},
		{"north sword e14 water", "move sword c14", "A move through swamp or lake goes half as far"},
		{"north sword g14 water", "move sword i15", "Rock is in the way"},
		{"north sword e5", "move sword e3", "North's heroes must stop on each square that they enter in the ward"},
		{"north sword e17", "move sword e15", "The Sword has no water, so it cannot enter the desert."},
	} {
		g := arrange(t, strings.Split(c.facts, ", ")...)
		if _, err := g.Apply(g.mover(), c.move); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s, %q gave %q, want %q", c.facts, c.move, err, c.want)
		}
	}
	g := arrange(t, "north has speed", "north has flying").play("cast speed on axe")
	if _, err := g.Apply(g.mover(), "cast flying"); err == nil || err.Error() != errHasCast.Reason {
		t.Errorf("a second spell gave %q", err)
	}
}

func TestASpellWithNoTargetSaysWhetherTheEnemyIsDeadOrInvisible(t *testing.T) {
	for lastDead, want := range map[kind]string{bow: "is invisible", apprentice: "no enemy left"} {
		g := arrange(t, "north has fireball", "north wizard e17", "south wizard e11 invisible", "south apprentice f11 invisible")
		for hero := range int(lastDead) + 1 {
			g.pieces[south.piece(hero)] = newPiece(kind(hero), nowhere)
		}
		if _, err := g.Apply(g.mover(), "cast fireball"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Fireball gave %q, want %q", err, want)
		}
	}
}

// attempts lists what a tap can ask for: each spell, and each move that makes sense with a square chosen at random.
func attempts(s *state, random *rand.Rand) []string {
	texts := []string{wishVerb}
	for spell := range spells.Spell(spells.Count) {
		texts = append(texts, "cast "+spell.String())
	}
	for _, c := range s.candidates() {
		if texts = append(texts, s.write(c)); c.needsSquare() {
			centre := s.pieces[max(s.orSubject(c.piece), 0)].at
			near := s.realm.within(max(centre, 0), 4)
			texts = append(texts, s.write(c)+" "+s.realm.names[near[random.IntN(len(near))]])
		}
	}
	return texts
}

func TestEveryRefusalIsAWholeSentence(t *testing.T) {
	for seed := range uint64(3) {
		g, random := begin(t, standard()), rand.New(rand.NewPCG(seed, 1))
		for g.winner == "" {
			if roll := g.Turn().Roll; roll != nil {
				throw := rules.Throw{}
				for range roll.Count {
					throw.Words = append(throw.Words, string(rune('1'+random.IntN(dieFaces))))
				}
				g.play(throw.String())
				continue
			}
			for _, text := range attempts(g.knownTo(g.mover()), random) {
				if random.IntN(8) > 0 {
					continue
				}
				_, err := g.Apply(g.mover(), text)
				if err != nil && (strings.ContainsAny(err.Error(), "{}%") || !strings.HasSuffix(err.Error(), ".") || gaps.MatchString(err.Error())) {
					t.Fatalf("%q gave %q\n%s", text, err, g.Diagram(rules.Referee))
				}
			}
			g.play(Game.Player(g.mover(), g.View(g.mover()), g.Legal(g.mover()), random))
		}
	}
}

// gaps matches where a name or a distance was not filled in.
var gaps = regexp.MustCompile(` [ ,.]| 0 squares`)
