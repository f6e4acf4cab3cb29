// Package trial is the page that tries some house rules for Six Gods' Wrath, by having the coach play itself under them and under the standard ones.
package trial

import (
	"cmp"
	"context"
	"math/rand/v2"
	"net/http"
	"net/url"
	"runtime"
	"slices"
	"time"

	"github.com/a-h/templ"
	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/companion/internal/pages/sixgods"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/houserules"
	"github.com/pegwarden/pegwarden/internal/yield"
)

const (
	// gamesEach is how many games are played under each of the two rules.
	gamesEach = 300
	// moveLimit is several times a long standard game. Some house rules let nobody win.
	moveLimit = 2000
	// rulesKept is how many rules' results are remembered, until Pegwarden stops.
	rulesKept = 32
	// redrawPause spaces out the page's updates, and giveWay is how long a trial waits after any change at the table.
	redrawPause, giveWay = 400 * time.Millisecond, 4 * time.Millisecond
)

// Games are played only while a page's stream is open to show them. So closing the page stops the work, and opening it again carries on.
type handlers struct {
	*screen.Site
	// playing lets one game be played at a time, however many pages are open.
	playing chan struct{}
	played  *lru.Cache[houserules.Rules, results]
}

// Route adds the route of this screen.
func Route(site *screen.Site) {
	played, _ := lru.New[houserules.Rules, results](rulesKept) // fails only for a size of 0
	site.Get(sixgods.TrialPath, handlers{site, make(chan struct{}, 1), played}.show)
}

// trial is what the page shows.
type trial struct {
	rules           *houserules.Rules
	house, standard results
	stopped         bool
}

func (t trial) gamesPlayed() int { return len(t.house) + len(t.standard) }

func (t trial) finished() bool { return t.gamesPlayed() == 2*gamesEach }

func (t trial) path(stopped bool) string {
	query := url.Values{sixgods.TrialField: {t.rules.File()}}
	if stopped {
		query.Set("stopped", "true")
	}
	return sixgods.TrialPath + "?" + query.Encode()
}

func (h handlers) show(c echo.Context) error {
	rules, err := sixgods.ReadHouseRules(c.QueryParam(sixgods.TrialField))
	if err != nil {
		return web.Refuse(http.StatusUnprocessableEntity, "These house rules cannot be tried: %v.", err)
	}
	page := screen.Page{Screen: "trial", Title: "Try these rules"}
	if now := h.trialOf(rules); now.finished() && !screen.WantsStream(c) || c.QueryParams().Has("stopped") {
		now.stopped = !now.finished()
		return screen.Show(c, page, trialPage(now))
	}
	plays := screen.WantsStream(c)
	watch := func(ctx context.Context) <-chan trial {
		updates := make(chan trial, 1)
		updates <- h.trialOf(rules)
		go func() {
			defer close(updates)
			if plays {
				h.run(ctx, rules, updates)
			}
			<-ctx.Done()
		}()
		return updates
	}
	return screen.ShowLive(h.Site, c, page, watch, func(now trial) (templ.Component, error) { return trialPage(now), nil })
}

// unnamed returns rules with the author's names, as names make no difference to a result.
func unnamed(rules *houserules.Rules) houserules.Rules {
	plain := *rules
	plain.Gods = houserules.Unchanged().Gods
	for w := range houserules.Powers {
		plain.Tunings[w].Name = w.Title()
	}
	return plain
}

func (h handlers) trialOf(rules *houserules.Rules) trial {
	t := trial{rules: rules}
	t.house, _ = h.played.Get(unnamed(rules))
	t.standard, _ = h.played.Get(houserules.Standard())
	return t
}

func (h handlers) run(ctx context.Context, rules *houserules.Rules, updates chan<- trial) {
	changes := h.Bridge.Changes(ctx)
	ctx = yield.With(ctx, func() {
		select {
		case <-changes:
			time.Sleep(giveWay)
		default:
			runtime.Gosched()
		}
	})
	for now, drawn := h.trialOf(rules), time.Now(); !now.finished(); {
		next := unnamed(rules)
		if len(now.standard) < len(now.house) {
			next = houserules.Standard()
		}
		if h.playOne(ctx, next) != nil {
			return
		}
		if now = h.trialOf(rules); !now.finished() && time.Since(drawn) < redrawPause {
			continue
		}
		select {
		case updates <- now:
			drawn = time.Now()
		case <-ctx.Done():
		}
	}
}

// playOne adds a game to some rules' results. Its seed is its number, so the same rules always give the same results.
func (h handlers) playOne(ctx context.Context, rules houserules.Rules) error {
	select {
	case h.playing <- struct{}{}:
		defer func() { <-h.playing }()
	case <-ctx.Done():
		return ctx.Err()
	}
	so, _ := h.played.Get(rules)
	if len(so) == gamesEach {
		return nil
	}
	played, err := playOut(ctx, &rules, uint64(len(so)))
	if err == nil {
		h.played.Add(rules, append(slices.Clip(so), played))
	}
	return err
}

// playOut has the Easy coach play both sides, since two Medium ones block each other for hundreds of moves.
func playOut(ctx context.Context, rules *houserules.Rules, seed uint64) (result, error) {
	start, err := engine.Start(sixgods.ID, map[string]string{sixgods.HouseOption: rules.File()})
	if err != nil {
		return result{}, err
	}
	game, ask := start, engine.Asking{Strength: engine.Gentle, Random: rand.New(rand.NewPCG(seed, 1))}
	for !game.Over() && game.Moves() < moveLimit {
		// So shallow a search ends before it looks at its context.
		yield.Point(ctx)
		suggestion, err := engine.Suggest(ctx, game, ask)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return result{}, err
		}
		if game, err = game.Play(engine.Referee, suggestion.Move); err != nil {
			return result{}, err
		}
	}
	return result{endingOf(game.View(engine.Spectator).Winner, *start.View(engine.Spectator).ToMove), game.Moves()}, nil
}
