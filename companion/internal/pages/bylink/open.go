package bylink

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/linkplay"
)

// The values of the field "keep", with which a player asks for a link to be stored as a new game.
const (
	keepAsFriend = "friend"
	keepAsSender = "sender"
)

func (h handlers) showPaste(c echo.Context) error { return screen.Show(c, pageOf(), pastePage("")) }

func (h handlers) open(c echo.Context) error {
	if deleted := c.FormValue("restore"); deleted != "" {
		if err := h.Bridge.RestoreGame(deleted); err != nil {
			return err
		}
	}
	var keep *linkplay.Keeping
	if as := c.FormValue("keep"); as != "" {
		keep = &linkplay.Keeping{AsSender: as == keepAsSender, Name: strings.TrimSpace(c.FormValue("name"))}
	}
	opened, err := h.games.Open(c.Request().Context(), web.Token(c), c.FormValue("link"), keep)
	switch {
	// The link was read, so it is the name that has been refused. The player may have no other copy of the link to hand.
	case errors.Is(err, bridge.ErrInvalid) && keep != nil && opened.Code != "":
		return h.explain(c, opened, err.Error())
	case errors.Is(err, bridge.ErrInvalid):
		return screen.ShowWithStatus(c, http.StatusUnprocessableEntity, pageOf(), pastePage(err.Error()))
	case err != nil:
		return err
	case opened.Outcome == linkplay.Taken || opened.Outcome == linkplay.Known:
		if keep != nil && keep.Name != "" {
			screen.RememberName(c, keep.Name)
		}
		return screen.Redirect(c, "/games/"+opened.Game)
	default:
		return h.explain(c, opened, "")
	}
}

// arrival is a link that has changed nothing, with its game as the link has it.
type arrival struct {
	linkplay.Opened
	ui.Scene
	// receiver is the seat that the link was sent to, and ownName is offered as its name.
	receiver, ownName string
	// given has the names in the link.
	given map[string]string
	// fault says why the invitation's form has been refused, if it has.
	fault string
}

func (h handlers) explain(c echo.Context, opened linkplay.Opened, fault string) error {
	game, err := engine.ReadRecord([]byte(opened.Record))
	if err != nil {
		return err
	}
	a := arrival{Opened: opened, given: game.Names(), fault: fault}
	for _, seat := range game.Seats() {
		if seat != opened.Sender {
			a.receiver = seat
		}
		// ViewOf would call a seat that has no name the coach.
		if game, err = game.Named(seat, game.Name(seat)); err != nil {
			return err
		}
	}
	view, err := bridge.ViewOf(game, a.receiver)
	if err != nil {
		return err
	}
	a.Scene = h.Kits.Scene(view)
	// A phone that two people share may last have been used by the very player who sent the link.
	if a.ownName = h.OwnName(c); a.ownName == "" || strings.EqualFold(a.ownName, a.given[opened.Sender]) {
		a.ownName = a.given[a.receiver]
	}
	switch {
	case fault != "":
		return screen.ShowWithStatus(c, http.StatusUnprocessableEntity, pageOf(a.Kit), invitationPage(a))
	case opened.Outcome == linkplay.New:
		return screen.Show(c, pageOf(a.Kit), invitationPage(a))
	default:
		return screen.ShowWithStatus(c, http.StatusConflict, pageOf(a.Kit), misfitPage(a))
	}
}

// invitation says who has sent a link for a game that is not here.
func (a arrival) invitation() string {
	sender := "A friend"
	if a.given[a.Sender] != "" {
		sender = a.Name(a.Sender)
	}
	if a.ToMove == nil {
		return fmt.Sprintf("%s has sent you a game of %s that is over.", sender, a.Info.Title)
	}
	return fmt.Sprintf("%s invites you to play %s.", sender, a.Info.Title)
}

// misfit says why a link's moves were not taken.
func (a arrival) misfit() (heading, why string) {
	const unchanged = " Nothing was changed."
	switch sender := a.Name(a.Sender); a.Outcome {
	case linkplay.Own:
		return "That is your own link", "You made it for your friend to open. Their turn comes in another link, which they send to you."
	case linkplay.Older:
		return "That link is older than your game", "It ends after " + ui.Count(a.MovesMade(), "move") + ", and the game on this phone has gone further. If " + sender + " has played since, look for their latest link." + unchanged
	case linkplay.TooLate:
		return "The game has ended already", "It had ended on this phone before " + sender + "'s link came." + unchanged
	case linkplay.ForOwnSide:
		return "That link makes a move for your side", fmt.Sprintf("Its move %d is for your side, and the game on this phone does not have it.", a.At) + unchanged
	case linkplay.Deleted:
		return "You have deleted that game", "It can still be brought back, with all its moves."
	case linkplay.Unreadable:
		return "That game is damaged on this phone", "The link has the whole game in it, so you can play on from the link instead."
	default:
		difference := "Its game begins differently from the one on this phone."
		if a.At > 0 {
			difference = fmt.Sprintf("Its move %d is not the one that was made in the game on this phone.", a.At)
		}
		return "That link rewrites the game's past", difference + unchanged
	}
}

// moveAtFault tells the link's version of the move that does not fit, if there is one.
func (a arrival) moveAtFault() string {
	_, move := a.After(a.At)
	return ui.MoveSentence(a.WordedEvents(move.Events))
}

// maxToldOnArrival bounds the moves that an invitation tells. The game's log will have them all.
const maxToldOnArrival = 10

// sendersMoves tells what the sender has done since the receiver last moved.
func (a arrival) sendersMoves() (events []engine.Event) {
	for number := a.MovesMade(); number > max(a.MovesMade()-maxToldOnArrival, 0); number-- {
		_, move := a.After(number)
		if cmp.Or(move.Seat, a.Sender) != a.Sender {
			break
		}
		events = append(move.Events, events...)
	}
	return a.WordedEvents(events)
}
