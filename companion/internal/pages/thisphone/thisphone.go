// Package thisphone is the pocket app's screen about its storage: whether the games are safe, saving them all in one file, and bringing such a file back.
package thisphone

import (
	"errors"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/internal/collection"
)

// Storage is where a phone has its games.
type Storage struct {
	Collections *collection.Keeper
	// Use starts the whole app again on a collection that has been put aside. It puts aside the one in use, which has so many games.
	Use   func(id string, gamesInUse int) error
	Space func() Space
}

type handlers struct {
	*screen.Site
	Storage
}

// Route adds the routes of this screen, and gives Home its warning.
func Route(site *screen.Site, storage Storage) {
	h := handlers{site, storage}
	site.Get("/phone", h.show)
	site.PostForm("/phone/reminder", hideReminder)
	site.Router.GET("/phone/save", h.save, site.RequireKey)
	site.Router.POST("/phone/open", h.open, site.RequireKey, site.Once)
	site.Get("/phone/aside/:id", h.askToUse)
	site.PostForm("/phone/aside/:id/use", h.use)
	site.Get("/phone/aside/:id/delete", h.askToDelete)
	site.PostForm("/phone/aside/:id/delete", h.delete)
	site.Router.Use(h.warnOnHome)
}

// overview is what the screen's first page shows.
type overview struct {
	space Space
	aside []collection.Summary
	// reminds is true if Home is saying that the browser has made no promise.
	reminds bool
	// changed is true just after other games have been taken into use.
	changed bool
	// fault says why a file has just been refused.
	fault string
}

func page(title string) screen.Page { return screen.Page{Screen: "thisphone", Title: title} }

func (h handlers) show(c echo.Context) error { return h.showOverview(c, http.StatusOK, "") }

func (h handlers) showOverview(c echo.Context, status int, fault string) error {
	aside, err := h.Collections.Aside()
	if err != nil {
		return problemOf(err)
	}
	o := overview{space: h.Space(), aside: aside, changed: c.QueryParam("changed") != "", fault: fault}
	o.reminds = h.reminds(c, o.space)
	return screen.ShowWithStatus(c, status, page("This phone"), overviewPage(o))
}

var errNotAside = web.Refuse(http.StatusNotFound, "Those games are no longer put aside. They are either in use, or have been deleted.")

// problemOf words a failure of the collections, whose storage gives its reasons as the end of a sentence.
func problemOf(err error) error {
	if errors.Is(err, collection.ErrNotAside) {
		return errNotAside
	}
	return web.Refuse(http.StatusInsufficientStorage, "Nothing was changed, because %v.", err)
}

// chosen returns the collection that a request's address names.
func (h handlers) chosen(c echo.Context) (collection.Summary, error) {
	aside, err := h.Collections.Aside()
	if err != nil {
		return collection.Summary{}, problemOf(err)
	}
	at := slices.IndexFunc(aside, func(summary collection.Summary) bool { return summary.ID == c.Param("id") })
	if at < 0 {
		return collection.Summary{}, errNotAside
	}
	return aside[at], nil
}

func (h handlers) askToUse(c echo.Context) error {
	chosen, err := h.chosen(c)
	if err != nil {
		return err
	}
	inUse, err := h.allGames()
	if err != nil {
		return err
	}
	return screen.Show(c, page("Use these games?"), usePage(chosen, len(inUse)))
}

func (h handlers) use(c echo.Context) error {
	inUse, err := h.allGames()
	if err == nil {
		if err = h.Use(c.Param("id"), len(inUse)); err != nil {
			err = problemOf(err)
		}
	}
	// The pages that are started afresh have not heard of this form, so Once cannot tell that it has been sent before.
	if isDone, _ := h.Collections.IsInUse(c.Param("id")); err != nil && !isDone {
		return err
	}
	return screen.Redirect(c, "/phone?changed=true")
}

func (h handlers) askToDelete(c echo.Context) error {
	chosen, err := h.chosen(c)
	if err != nil {
		return err
	}
	return screen.Show(c, page("Delete these games?"), deletePage(chosen))
}

func (h handlers) delete(c echo.Context) error {
	if err := h.Collections.Delete(c.Param("id")); err != nil {
		return problemOf(err)
	}
	return screen.Redirect(c, "/phone")
}

// allGames lists the games in use, a few at a time so that a move can be made meanwhile.
func (h handlers) allGames() (all []bridge.Summary, _ error) {
	const gamesAtOnce = 100
	for before := int64(0); ; before = all[len(all)-1].Number {
		games, err := h.Bridge.Games(before, gamesAtOnce)
		// A damaged line may have lost its Number, from which the list would begin again.
		if all = append(all, games...); err != nil || len(games) < gamesAtOnce || all[len(all)-1].Number == 0 {
			return all, err
		}
	}
}
