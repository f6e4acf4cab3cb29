package seating

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/engine"
)

func sameCode(length int) string { return strings.Repeat("x", length) }

// seatsAt returns a game with nobody seated.
func seatsAt(t *testing.T, record string) (Seats, engine.Info) {
	t.Helper()
	game, err := engine.ReadRecord([]byte(record))
	if err != nil {
		t.Fatal(err)
	}
	info, _ := engine.Lookup(game.ID())
	return Seats{Log: history.Begin(game, info.Secrets, time.Time{})}, info
}

// keep returns what applies a change to some seats, as a table would.
func keep(t *testing.T, s *Seats) func(Result, error) Result {
	return func(result Result, err error) Result {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		s.State = result.State
		return result
	}
}

func TestAChangeLeavesTheStateThatItWasMadeFromAsItWas(t *testing.T) {
	s, info := seatsAt(t, "game: goodvsbad\nplayers: 3")
	apply := keep(t, &s)
	apply(s.Sit("ada", "sun", Sitting{Name: "Ada"}, sameCode))
	apply(s.Invite("ada", "sun", sameCode))
	before := s
	apply(s.Sit("bea", "sun", Sitting{Name: "Both", Invite: sameCode(inviteLength)}, sameCode))
	apply(s.SeatCoach(info, "moon", engine.Gentle))
	apply(s.Leave("ada", "sun"))
	apply(s.Leave("bea", "sun"))
	want := State{Names: map[string]string{"sun": "Ada"}, Holders: map[string][]Holder{"sun": {"ada"}}, Invites: map[string]string{"sun": sameCode(inviteLength)}}
	if !reflect.DeepEqual(before.State, want) || s.IsHeld("sun") || s.Invites["sun"] != "" {
		t.Errorf("the earlier state is %+v, and the later %+v", before.State, s.State)
	}
}

func TestASeatWithSecretsChangesHandsOnlyByItsHoldersWordOrTheHostsCode(t *testing.T) {
	asked, _ := seatsAt(t, "game: gemguardian\nhide bow")
	keep(t, &asked)(asked.Sit("ada", "north", Sitting{}, sameCode))
	keep(t, &asked)(asked.Sit("eve", "north", Sitting{TakeOver: true, Name: "Eve"}, sameCode))
	if asked.Holds("eve", "north") || asked.Names["north"] != "" || !asked.Claim.ShownTo("eve").Yours || asked.Claim.ShownTo("ada").Yours {
		t.Fatalf("asking left %+v", asked.State)
	}
	_, ownWord := asked.SettleClaim("eve", asked.Claim.Tag, true)
	_, wrongCode := asked.Sit("eve", "north", Sitting{TakeOver: true, Code: "guess"}, sameCode)
	if !errors.Is(ownWord, refusal.ErrForbidden) || !errors.Is(wrongCode, refusal.ErrForbidden) {
		t.Errorf("her own word gave %v, and a wrong code %v", ownWord, wrongCode)
	}
	var s Seats
	for _, result := range []Result{
		keep(t, &s)(asked.SettleClaim("ada", asked.Claim.Tag, true)),
		keep(t, &s)(asked.Sit("eve", "north", Sitting{TakeOver: true, Code: "XXXX-xxxx "}, sameCode)),
	} {
		if !result.State.Holds("eve", "north") || result.State.Holds("ada", "north") || result.State.Claim != nil || result.Vacated != "north" {
			t.Errorf("it gave %+v", result)
		}
	}
}

func TestTheCoachsNameGoesWithTheCoachAndAGivenOneStays(t *testing.T) {
	s, info := seatsAt(t, "game: goodvsbad\nplayers: 3")
	s.Names = map[string]string{"star": "Coach Carter"}
	apply := keep(t, &s)
	apply(s.StartWithCoach(info, map[string]engine.Strength{"moon": engine.Gentle, "star": engine.Gentle}))
	if want := map[string]string{"moon": "Coach Moon", "star": "Coach Carter"}; !reflect.DeepEqual(s.ShownNames(), want) {
		t.Errorf("with the coach, the names are %v", s.ShownNames())
	}
	apply(s.CoachGivesUp("moon"), nil)
	apply(s.Sit("ada", "star", Sitting{TakeOver: true}, sameCode))
	if want := map[string]string{"star": "Coach Carter"}; !reflect.DeepEqual(s.ShownNames(), want) {
		t.Errorf("without the coach, the names are %v", s.ShownNames())
	}
}

func TestAPhoneWithTwoSeatsSeesNeithersSecretsUntilOneIsUncovered(t *testing.T) {
	s, _ := seatsAt(t, "game: gemguardian")
	s.Holders = map[string][]Holder{"north": {"both"}, "south": {"both"}}
	if _, err := s.Uncover("eve", "north"); !errors.Is(err, refusal.ErrForbidden) || s.Viewer("both") != engine.Spectator || s.Cover("both") != "north" {
		t.Errorf("a stranger's uncovering gave %v, and the phone has the view of %q", err, s.Viewer("both"))
	}
	if s.State, _ = s.Uncover("both", "south"); s.Viewer("both") != "south" || s.Cover("both") != "north" {
		t.Errorf("with South uncovered, it has the view of %q", s.Viewer("both"))
	}
	if s.State = s.CoverPassed(); s.Viewer("both") != engine.Spectator {
		t.Error("South stays uncovered while North is to choose")
	}
}
