package bridge

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/linkplay"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

// typedSetups have their files as a form sends them, which is not how a game is stored.
var typedSetups = []Setup{
	{Game: "sixgods"},
	{Game: "spellbook"},
	{Game: "sixgods", Options: map[string]string{
		"first": "Dark", "setup": " Light  Lyssa 3,dark grenth 1 ",
		"powers": "\uFEFF# Ours \r\n\r\n[grenth]\r\n\ttwo   = 'Furious Hammer'  \r\n[lyssa]\r\nname = \"Lóki\"\r\n\r\n",
	}},
	{Game: "spellbook", Options: map[string]string{
		"spells": "\r\n[[spell]] # the only one\r\ndice = [2,1]\r\nname = \"Rain of  frogs\"\r\ntext = \"\"\"Every piece\r\n  loses its move. \"\"\" \r\n",
	}},
}

// chat has every link that two friends have sent. Either may open any of them, at any time, and any number of times.
type chat struct {
	*testing.T
	random *rand.Rand
	links  []string
	seen   map[linkplay.Outcome]bool
}

// act has a friend do one thing. Their phone may refuse it, and they never deny having sent a link.
func (c *chat) act(p *linkPhone) {
	switch legal, chance := p.view().Legal, c.random.IntN(100); {
	case chance < 2:
		_ = p.try([]string{"resign", "abandon"}[chance])
	case chance < 4:
		p.restart()
	case chance < 12:
		_ = p.undo()
	case chance < 20:
		c.open(p, c.links[c.random.IntN(len(c.links))])
	case chance < 40:
		c.open(p, c.links[len(c.links)-1])
	case chance < 65:
		c.send(p)
	case len(legal) > 0:
		// Only some of the spell book's moves can have a note.
		if move := legal[c.random.IntN(len(legal))]; chance%2 == 0 || p.try(move+` " by the “lake” # "`) != nil {
			_ = p.try(move)
		}
	}
}

func (c *chat) send(p *linkPhone) {
	if p.standing().Stage == linkplay.ToSend {
		c.links = append(c.links, p.sends())
	}
}

func (c *chat) open(p *linkPhone, code string) {
	opened, err := p.links().Open(c.Context(), linkToken, code, nil)
	if c.seen[opened.Outcome] = true; err != nil || opened.Outcome.CanBeKept() {
		c.Fatalf("an honest link gave %+v, %v, in:\n%s", opened, err, p.record())
	}
}

func (p *linkPhone) restart() {
	must(p.t, p.Close())
	p.Bridge = inMemory(p.t, p.saves)
}

// playedBy returns a seat's moves as a phone has them, but for any that gave the game up.
func (p *linkPhone) playedBy(seat string) (moves []string) {
	game := given(p.table().Game())(p.t)
	for number := range game.Moves() {
		if move := game.After(number + 1).LastMove(engine.Referee); move.Seat == seat && move.Kind != engine.MoveResign {
			moves = append(moves, move.Text)
		}
	}
	return moves
}

func TestHonestFriendsNeverPartInWhateverOrderTheyOpenTheirLinks(t *testing.T) {
	seen := map[linkplay.Outcome]bool{}
	for seed := range toolbox.Repeats[uint64](16, 4) {
		c := &chat{T: t, random: rand.New(rand.NewPCG(seed, 5)), seen: seen}
		ada, bea := invite(t, typedSetups[int(seed)%len(typedSetups)]), newLinkPhone(t)
		ada.playsTurn(c.random)
		c.send(ada)
		bea.keeps(c.links[0], linkplay.Keeping{})
		phones := []*linkPhone{ada, bea}
		for range 150 {
			c.act(phones[c.random.IntN(2)])
		}
		_ = ada.try("resign") // the game may be over
		c.send(ada)
		c.send(bea)
		for _, p := range phones {
			for _, code := range c.links {
				c.open(p, code)
			}
			p.isAt(linkplay.Ended)
		}
		ada.wasHeardBy(bea)
		bea.wasHeardBy(ada)
	}
	if !seen[linkplay.TooLate] && !testing.Short() {
		t.Error("no link crossed with the end of a game")
	}
}

// wasHeardBy demands that the friend has this phone's moves, and no others. Only a turn that crossed with their giving up may be missing.
func (p *linkPhone) wasHeardBy(friend *linkPhone) {
	seat, ending := p.standing().Seat, friend.view().Last
	gaveUp := ending.Kind == engine.MoveAbandon || ending.Kind == engine.MoveResign && ending.Seat != seat
	made, heard := p.playedBy(seat), friend.playedBy(seat)
	if gaveUp {
		made = made[:min(len(made), len(heard))]
	}
	if !slices.Equal(heard, made) {
		p.t.Fatalf("%s has:\n%s\nand the friend has:\n%s", seat, p.record(), friend.record())
	}
}
