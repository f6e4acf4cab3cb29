package bridge

import (
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/pegwarden/pegwarden/bridge/internal/store"
	"github.com/pegwarden/pegwarden/bridge/internal/turnlink"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/linkplay"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

const linkToken = "the one token of a phone that is alone"

// linkPhone is a bridge with one phone, and the game by link that it last opened.
type linkPhone struct {
	t *testing.T
	*Bridge
	saves *countedSaves
	id    string
}

// countedSaves is a store in memory that counts its transactions, and can refuse them.
type countedSaves struct {
	store.Store
	count int
	fault error
}

func (s *countedSaves) Save(change store.Change) error {
	if s.fault != nil {
		return s.fault
	}
	s.count++
	return s.Store.Save(change)
}

func newLinkPhone(t *testing.T) *linkPhone {
	saves := &countedSaves{Store: store.NewMemory()}
	return &linkPhone{t: t, saves: saves, Bridge: inMemory(t, saves)}
}

// invite returns a phone that has begun a game by link, in its first seat.
func invite(t *testing.T, setup Setup) *linkPhone {
	p := newLinkPhone(t)
	table, err := p.Start(setup)
	must(t, err)
	seat := table.View("").Seats[0].Seat
	_, err = table.Sit(seat, Sitting{Token: linkToken, Name: "Ada"})
	must(t, err)
	p.id = table.ID()
	must(t, p.links().Begin(p.id, linkToken, seat))
	return p
}

// pairByLink returns Ada and Bea once each has placed a peg, and it is Ada's move.
func pairByLink(t *testing.T) (ada, bea *linkPhone) {
	ada, bea = invite(t, Setup{Game: "sixgods"}), newLinkPhone(t)
	bea.keeps(ada.plays("place lyssa").sends(), linkplay.Keeping{Name: "Bea"})
	ada.opens(bea.plays("place grenth").sends(), linkplay.Taken)
	return ada, bea
}

func (p *linkPhone) links() linkplay.Games { return linkplay.GamesOf(p.Bridge) }

func (p *linkPhone) table() *Table {
	p.t.Helper()
	table, err := p.Table(p.id)
	must(p.t, err)
	return table
}

func (p *linkPhone) view() View { return p.table().View(linkToken) }

func (p *linkPhone) standing() *linkplay.Standing { return linkplay.StandingOf(new(p.view())) }

func (p *linkPhone) record() string {
	record, _ := p.table().Record()
	return record
}

func (p *linkPhone) try(move string) error {
	_, err := p.table().Move(linkToken, move, AnyVersion)
	return err
}

func (p *linkPhone) undo() error {
	_, err := p.table().Undo(linkToken, AnyVersion)
	return err
}

func (p *linkPhone) plays(moves ...string) *linkPhone {
	p.t.Helper()
	for _, move := range moves {
		must(p.t, p.try(move))
	}
	return p
}

func (p *linkPhone) isAt(want linkplay.Stage) {
	p.t.Helper()
	line, err := p.Summary(p.id)
	if must(p.t, err); p.standing().Stage != want || linkplay.StageOf(&line) != want {
		p.t.Fatalf("the game is at %q, and its line at %q, and not %q", p.standing().Stage, linkplay.StageOf(&line), want)
	}
}

func (p *linkPhone) sends() string {
	p.t.Helper()
	p.isAt(linkplay.ToSend)
	code, err := p.standing().Code()
	must(p.t, err)
	must(p.t, p.links().MarkSent(p.id, linkToken, p.view().Version, true))
	return code
}

// opens demands an outcome, and that it took one transaction if the link was taken, and otherwise none.
func (p *linkPhone) opens(code string, want linkplay.Outcome) linkplay.Opened {
	p.t.Helper()
	return p.opensAs(code, nil, want)
}

func (p *linkPhone) keeps(code string, as linkplay.Keeping) {
	p.t.Helper()
	p.id = p.opensAs(code, &as, linkplay.Taken).Game
}

func (p *linkPhone) opensAs(code string, keep *linkplay.Keeping, want linkplay.Outcome) linkplay.Opened {
	p.t.Helper()
	before := p.saves.count
	opened, err := p.links().Open(p.t.Context(), linkToken, code, keep)
	must(p.t, err)
	if saves := p.saves.count - before; opened.Outcome != want || saves != map[bool]int{true: 1}[want == linkplay.Taken] {
		p.t.Fatalf("the link gave %+v in %d transactions, and not the outcome %d", opened, saves, want)
	}
	return opened
}

// forges returns the link that the friend's phone would make, if it had the game with some of its moves and then others.
func (p *linkPhone) forges(kept int, moves ...string) string {
	game, err := p.table().Game()
	game = game.After(kept)
	for _, move := range moves {
		must(p.t, err)
		game, err = game.Play(engine.Referee, move)
	}
	must(p.t, err)
	code, err := turnlink.Link{Identity: p.id, Game: game, Sender: p.standing().Friend}.Code()
	must(p.t, err)
	return code
}

// playsTurn makes random moves for as long as the game waits for this phone, and now and then takes one back.
func (p *linkPhone) playsTurn(random *rand.Rand) {
	for p.standing().Stage == linkplay.ToMove {
		if legal := p.view().Legal; p.view().Version > 120 {
			p.plays("resign")
		} else if p.plays(legal[random.IntN(len(legal))]); random.IntN(10) == 0 {
			must(p.t, p.undo())
		}
	}
}

func TestWholeGamesByLinkEndAlikeOnBothPhones(t *testing.T) {
	for seed := range toolbox.Repeats[uint64](6, 2) {
		random := rand.New(rand.NewPCG(seed, 23))
		setup := []Setup{{Game: "sixgods"}, {Game: "spellbook"}, {Game: "sixgods", Options: map[string]string{"first": "dark", "pieces": "2"}}}[seed%3]
		mover, other := invite(t, setup), newLinkPhone(t)
		mover.playsTurn(random)
		code := mover.sends()
		other.opens(code, linkplay.New)
		other.keeps(code, linkplay.Keeping{Name: "Bea"})
		for other.view().ToMove != nil {
			mover.isAt(linkplay.Waiting)
			mover, other = other, mover
			mover.playsTurn(random)
			code = mover.sends()
			other.opens(code, linkplay.Taken)
			other.opens(code, linkplay.Known)
			mover.opens(code, linkplay.Own)
		}
		mover.isAt(linkplay.Ended)
		other.isAt(linkplay.Ended)
		standings, err := other.Standings()
		if must(t, err); mover.record() != other.record() || !strings.Contains(mover.record(), `"Bea"`) || len(standings.Players) != 2 {
			t.Fatalf("one phone has:\n%s\nThe other has %+v and:\n%s", mover.record(), standings, other.record())
		}
	}
}

func TestALinkThatDoesNotFollowFromTheGameChangesNothing(t *testing.T) {
	ada, _ := pairByLink(t)
	ada.plays("place kormir").sends()
	was := ada.record()
	otherStart, err := engine.Start("sixgods", map[string]string{"pieces": "2"})
	must(t, err)
	restarted, err := turnlink.Link{Identity: ada.id, Game: otherStart, Sender: "dark"}.Code()
	must(t, err)
	for code, want := range map[string]linkplay.Opened{
		ada.forges(2): {Outcome: linkplay.Older},
		ada.forges(1, "place dwayna", "place kormir", "place lyssa"): {Outcome: linkplay.Rewritten, At: 2},
		ada.forges(2, "place dwayna", "place lyssa"):                 {Outcome: linkplay.Rewritten, At: 3},
		ada.forges(1, "resign dark"):                                 {Outcome: linkplay.Rewritten, At: 2},
		ada.forges(3, "place dwayna", "place melandru"):              {Outcome: linkplay.ForOwnSide, At: 5},
		ada.forges(3, "resign light"):                                {Outcome: linkplay.ForOwnSide, At: 4},
		ada.forges(3, "arrange dark lyssa 3, light to move"):         {Outcome: linkplay.ForOwnSide, At: 4},
		restarted: {Outcome: linkplay.Rewritten},
	} {
		if opened := ada.opens(code, want.Outcome); opened.At != want.At || opened.Game != ada.id || ada.record() != was {
			t.Errorf("it gave %+v, and left:\n%s", opened, ada.record())
		}
	}
}

func TestAPhoneByLinkPlaysOnlyItsOwnSide(t *testing.T) {
	ada, _ := pairByLink(t)
	refused(t, ada.undo(), ErrConflict, "only your own moves")
	refused(t, ada.try("arrange light lyssa 3"), ErrConflict, "Bea is not here to agree")
	refused(t, ada.table().RequestHint(t.Context(), linkToken, AnyVersion), ErrConflict, "no hints")
	refused(t, ada.links().MarkSent(ada.id, linkToken, AnyVersion, true), ErrConflict, "still your move")
	_, err := ada.table().Sit("dark", Sitting{Token: linkToken, TakeOver: true})
	for _, err := range []error{err, ada.table().Leave(linkToken, "light"), ada.table().SeatCoach(linkToken, "dark", engine.Gentle)} {
		refused(t, err, ErrConflict, "seats cannot change")
	}
	must(t, ada.plays("place kormir").undo())
	ada.plays("place dwayna").sends()
	refused(t, ada.try("place kormir"), ErrForbidden, "not your move")
	refused(t, ada.undo(), ErrConflict, "You have sent that move to Bea")
	must(t, ada.plays("resign").undo())
	ada.isAt(linkplay.Waiting)
	must(t, ada.links().MarkSent(ada.id, linkToken, AnyVersion, false))
	must(t, ada.undo())
	refused(t, ada.undo(), ErrConflict, "only your own moves")
}

func TestEachPhoneByLinkThrowsItsOwnDiceAndCutsInOnlyBeforeSending(t *testing.T) {
	ada, bea := invite(t, Setup{Game: "spellbook"}), newLinkPhone(t)
	ada.plays("roll 1 2", "end")
	refused(t, ada.try("roll"), ErrForbidden, "for South to do")
	refused(t, ada.try("roll 3 4"), ErrForbidden, "for South to do")
	if view, err := ada.table().Throw(linkToken, "black", []int{5, 6}, AnyVersion); err != nil || view.Dice == nil || len(view.Gathered) > 0 {
		t.Fatalf("a throw here counted for the friend: %+v, %v", view, err)
	}
	bea.keeps(ada.sends(), linkplay.Keeping{})
	ada.opens(bea.plays("roll 2 3", "fight 1 v 1", "roll 4").sends(), linkplay.Taken)
	ada.plays("roll 4")
	cast := slices.DeleteFunc(slices.Clone(ada.view().Legal), func(move string) bool { return !strings.HasPrefix(move, "north cast") })[0]
	must(t, ada.plays(cast).undo())
	ada.sends()
	refused(t, ada.try(cast), ErrConflict, "The game is with South")
}

func TestAResignationThatCrossesWithAMoveStillEndsTheGame(t *testing.T) {
	for _, ending := range []string{"resign", "abandon"} {
		ada, bea := pairByLink(t)
		moved, gaveUp := ada.plays("place kormir").sends(), bea.plays(ending).sends()
		ada.opens(gaveUp, linkplay.Taken)
		ada.opens(gaveUp, linkplay.Known)
		bea.opens(moved, linkplay.TooLate)
		ada.isAt(linkplay.Ended)
		if a, b := ada.view().Last.Text, bea.view().Last.Text; a != b {
			t.Errorf("the endings are %q and %q", a, b)
		}
	}
}

func TestARewrittenPastCanBePlayedOnAsASeparateGame(t *testing.T) {
	ada, bea := pairByLink(t)
	bea.opens(ada.plays("place kormir").sends(), linkplay.Taken)
	must(t, ada.links().MarkSent(ada.id, linkToken, AnyVersion, false))
	must(t, ada.undo())
	changed, first, was := ada.plays("place dwayna").sends(), bea.id, bea.record()
	bea.opens(changed, linkplay.Rewritten)
	bea.keeps(changed, linkplay.Keeping{})
	bea.opensAs(changed, &linkplay.Keeping{}, linkplay.Known)
	ada.opens(bea.plays("place melandru").sends(), linkplay.Taken)
	if opened := bea.opens(ada.plays("resign").sends(), linkplay.Taken); opened.Game != bea.id || opened.Game == first {
		t.Errorf("the answer went to the game %s", opened.Game)
	}
	standings, err := bea.Standings()
	if bea.id = first; err != nil || bea.record() != was || len(standings.Players) > 0 {
		t.Errorf("the standings are %+v, %v, and the first game is:\n%s", standings, err, bea.record())
	}
}

func TestBothPhonesMakeTheSameRematch(t *testing.T) {
	ada, bea := pairByLink(t)
	bea.opens(ada.plays("resign").sends(), linkplay.Taken)
	old := ada.table()
	next, err := bea.table().Rematch(linkToken)
	must(t, err)
	bea.id = next.ID()
	ada.keeps(bea.plays("place lyssa").sends(), linkplay.Keeping{})
	if next, err = old.Rematch(linkToken); err != nil || next.ID() != ada.id || ada.record() != bea.record() {
		t.Fatalf("asking for the rematch that had come by link gave %v, and:\n%s", err, ada.record())
	}
	bea.opens(ada.plays("abandon").sends(), linkplay.Taken)
	for _, p := range []*linkPhone{ada, bea} {
		next, err = p.table().Rematch(linkToken)
		must(t, err)
		p.id = next.ID()
	}
	ada.opens(bea.sends(), linkplay.Known)
	bea.opens(ada.plays("place kormir").sends(), linkplay.Taken)
}

func TestALinkFindsItsGameAfterARestartOrADeletion(t *testing.T) {
	ada, bea := pairByLink(t)
	code := ada.plays("place kormir").sends()
	must(t, bea.RemoveGame(bea.id))
	bea.opens(code, linkplay.Deleted)
	must(t, bea.RestoreGame(bea.id))
	was := bea.record()
	bea.saves.fault = store.ErrTooManyGames
	if _, err := bea.links().Open(t.Context(), linkToken, code, nil); err == nil || bea.record() != was {
		t.Fatalf("a link that could not be saved gave %v, and left:\n%s", err, bea.record())
	}
	bea.saves.fault = nil
	bea.opens(code, linkplay.Taken)

	dir := t.TempDir()
	newPhone := open(t, Config{Dir: dir})
	var opening sync.WaitGroup
	for range 4 {
		opening.Go(func() {
			if opened, err := linkplay.GamesOf(newPhone).Open(t.Context(), linkToken, code, &linkplay.Keeping{AsSender: true}); err != nil || opened.Game != ada.id {
				t.Errorf("keeping one's own link gave %+v, %v", opened, err)
			}
		})
	}
	opening.Wait()
	if standing := linkplay.StandingOf(new(reopened(t, newPhone, dir, ada.id).View(linkToken))); standing.Seat != "light" || standing.Stage != linkplay.Waiting || standing.Fixed != 3 {
		t.Errorf("after a restart it stands at %+v", standing)
	}
}

func TestOnlyAGameWithNoSecretsAndNoCoachCanBePlayedByLink(t *testing.T) {
	b := newLinkPhone(t)
	secret, token := startWith(t, b.Bridge, Setup{Game: "gemguardian"}, "north")
	refused(t, b.links().Begin(secret.ID(), token, "north"), ErrInvalid, "has secrets")
	coached, token := startWith(t, b.Bridge, Setup{Game: "sixgods", Coach: map[string]engine.Strength{"dark": engine.Gentle}}, "light")
	refused(t, b.links().Begin(coached.ID(), token, "light"), ErrConflict, "between two people")
}

func TestOnABoardTheFriendsPegsAreOnlyEverPutInToMatch(t *testing.T) {
	ada := invite(t, Setup{Game: "sixgods", Virtual: true})
	must(t, ada.table().SetHole(0, "g"))
	must(t, ada.table().SetHole(6, "K"))
	if ada.isAt(linkplay.ToSend); !strings.Contains(ada.view().Warning, "while your friend was to move") {
		t.Errorf("the warning is %q", ada.view().Warning)
	}
	must(t, ada.table().SetHole(6, "."))
	ada.sends()
	ada.opens(ada.forges(1, "place kormir"), linkplay.Taken)
	if chores := ada.view().Chores; !slices.Equal(chores, []string{"place dark kormir"}) {
		t.Errorf("the pegs to move are %v", chores)
	}
}
