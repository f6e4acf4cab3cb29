package engine_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/pegwarden/pegwarden/engine"
)

// pollLimit is a context that ends after a search has asked so many times, which is about once for 1,000 positions.
type pollLimit struct {
	context.Context
	left int
}

func (l *pollLimit) Err() error {
	if l.left--; l.left < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func shortSearch(search func(context.Context)) error {
	search(&pollLimit{context.Background(), 60})
	return nil
}

func gameFrom(t *testing.T, record string) *engine.Game {
	t.Helper()
	game, err := engine.ReadRecord([]byte(record))
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestTheCoachHasALegalMoveForAnySeatThatMayChoose(t *testing.T) {
	t.Parallel()
	for _, info := range engine.Games() {
		if !info.Purposeful {
			continue
		}
		random := rand.New(rand.NewPCG(1, 9))
		played, err := engine.Selfplay(t.Context(), gameFrom(t, "game: "+info.ID), random)
		if err != nil {
			t.Fatal(err)
		}
		for moves := range min(played.Moves(), 150) {
			game := played.After(moves)
			for _, seat := range game.Seats() {
				view := game.View(seat)
				suggestion, err := engine.Suggest(t.Context(), game, engine.Asking{Seat: seat, Random: random})
				if may := slices.Contains(view.Waiting, seat); may != (err == nil) || may && !slices.Contains(view.Legal, suggestion.Move) {
					t.Fatalf("%s after %d moves: for %s it gave %+v, %v", info.ID, moves, seat, suggestion, err)
				}
			}
		}
	}
}

// Each side is one peg from a win, and Light moves first.
const bothNearAWin = "game: sixgods\nopposing: off\nsetup: light lyssa 5, dark grenth 5\n"

func TestTrapsAreTheMovesThatLoseByForce(t *testing.T) {
	t.Parallel()
	traps := engine.Traps(&pollLimit{t.Context(), 200}, gameFrom(t, bothNearAWin))
	want := []engine.Trap{{Move: "place light balthazar", Turns: 2}, {Move: "place light dwayna", Turns: 2}, {Move: "place light kormir", Turns: 2}, {Move: "place light melandru", Turns: 2}}
	if !slices.Equal(traps, want) {
		t.Errorf("it gave %v", traps)
	}
}

func TestAReviewShowsAMissedWinAndWhereTheGameWasLost(t *testing.T) {
	t.Parallel()
	review, err := engine.ReviewGame(gameFrom(t, bothNearAWin+"place light dwayna\nplace dark grenth"), shortSearch)
	if err != nil || len(review.Positions) != 3 || review.LostAt != 1 {
		t.Fatalf("it gave %+v, %v", review, err)
	}
	first, second := review.Positions[0], review.Positions[1]
	if !first.Missed || first.Best != "place light lyssa" || first.Lead != 1 || first.Turns != 1 || second.Missed || second.Winner != "dark" || second.Lead != -1 {
		t.Errorf("it gave %+v", review)
	}
}

func TestAReviewBlamesTheLoserAndNeverAWinnersMove(t *testing.T) {
	if testing.Short() {
		t.Skip("this test plays and reviews whole games")
	}
	t.Parallel()
	for seed := range uint64(3) {
		game, random := gameFrom(t, "game: sixgods"), rand.New(rand.NewPCG(seed, 10))
		for !game.Over() {
			suggestion, err := engine.Suggest(t.Context(), game, engine.Asking{Strength: engine.Gentle, Random: random})
			if err == nil {
				game, err = game.Play(engine.Referee, suggestion.Move)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		review, err := engine.ReviewGame(game, shortSearch)
		if err != nil || len(review.Positions) != game.Moves()+1 || review.LostAt == 0 {
			t.Fatalf("seed %d gave %+v, %v", seed, review, err)
		}
		winner, before := *game.View(engine.Spectator).Winner, review.Positions[review.LostAt-1]
		fatal := game.After(review.LostAt).LastMove(engine.Spectator)
		if fatal.Seat == winner || before.Winner == winner || before.Best == fatal.Text {
			t.Errorf("seed %d: %s won, and it blames %+v in %+v", seed, winner, fatal, before)
		}
		for _, later := range review.Positions[review.LostAt:] {
			if later.Winner != winner {
				t.Errorf("seed %d: the game was lost at %d, and yet %+v", seed, review.LostAt, later)
			}
		}
	}
}

func TestAReviewLooksLongerBeforeItBlamesAMoveInALostPosition(t *testing.T) {
	t.Parallel()
	record, err := os.ReadFile("testdata/lost-before-move-14.game")
	if err != nil {
		t.Fatal(err)
	}
	// One search of this length is too short to prove that every move loses at move 14.
	review, err := engine.ReviewGame(gameFrom(t, string(record)), func(search func(context.Context)) error {
		search(&pollLimit{t.Context(), 600})
		return nil
	})
	if err != nil || review.LostAt == 0 || review.LostAt >= 13 || review.Positions[13].Winner != "dark" || review.Positions[12].Missed {
		t.Errorf("it gave %+v, %v", review, err)
	}
}

func TestAGameThatWasGivenUpIsReviewedAsFarAsItWent(t *testing.T) {
	t.Parallel()
	for ending, want := range map[string]int{"resign light": 1, "resign dark": 0, "abandon": 0} {
		review, err := engine.ReviewGame(gameFrom(t, bothNearAWin+"place light dwayna\n"+ending), shortSearch)
		if err != nil || len(review.Positions) != 2 || review.LostAt != want {
			t.Errorf("%s gave %+v, %v", ending, review, err)
		}
	}
	// Light lets a win go, Dark lets one go too, and Light gives up with a win in hand.
	if review, err := engine.ReviewGame(gameFrom(t, bothNearAWin+"place light dwayna\nplace dark dwayna\nresign light"), shortSearch); err != nil || review.LostAt != 0 || review.Costliest != 1 {
		t.Errorf("a resignation with nothing lost gave %+v, %v", review, err)
	}
	stopped := errors.New("stopped")
	if _, err := engine.ReviewGame(gameFrom(t, bothNearAWin), func(func(context.Context)) error { return stopped }); !errors.Is(err, stopped) {
		t.Errorf("a review that was stopped gave %v", err)
	}
}
