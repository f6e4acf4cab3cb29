package seating

import (
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/immutable"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
)

// WithHost returns the seats as they are at a table that has a host, if it has one.
func (s Seats) WithHost(hosted bool) Seats {
	s.hosted = hosted
	return s
}

// mustBeAskedFor reports whether a newcomer needs somebody's agreement to take a seat over.
// Even under a host, a player may take over from the coach in their own game.
func (s Seats) mustBeAskedFor(newcomer Holder, seat string) bool {
	return s.hasSecrets(seat) || s.hosted && (!s.IsCoached(seat) || len(s.HeldBy(newcomer)) == 0)
}

// DecideClaim is the host's answer to the claim with a tag.
func (s Seats) DecideClaim(tag string, grant bool) (Result, error) {
	asked := s.Claim
	if asked == nil || asked.Tag != tag {
		return Result{}, errClaimClosed
	}
	if !grant {
		s.Claim = nil
		return s.result(s.Log.About(asked.Seat, history.HostRefusedClaim)), nil
	}
	return s.handOverByHost(asked.Seat, asked.Holder), nil
}

// handOverByHost does not say whose phone the seat goes to, since a host can have one that is not known as the host's.
func (s Seats) handOverByHost(seat string, newcomer Holder) Result {
	if !s.Log.Secrets() || s.Log.Game().Over() {
		return s.handOverWith(s.Log.About(seat, history.HostGaveSeat), newcomer)
	}
	notice := s.Log.About(seat, history.HostGaveSecrets)
	s.News = s.newsWith(notice)
	return s.handOverWith(notice, newcomer)
}

// Free empties a seat for the host. The seat keeps its name, since the wrong phone may have taken it from the right player.
func (s Seats) Free(seat string) (Result, error) {
	switch err := s.checkExists(seat); {
	case err != nil:
		return Result{}, err
	case !s.IsHeld(seat):
		return Result{}, refusal.Conflict("No phone has that seat.")
	case s.hasSecrets(seat):
		return Result{}, refusal.Conflict("That seat has secrets, which anybody could read if it were free. Have the right player ask to take it over, and then give it to them.")
	}
	if s.Claim != nil && s.Claim.Seat == seat {
		s.Claim = nil
	}
	s.Reseated = s.Log.Secrets() && s.Log.Game().Over()
	s.Holders, s.Invites = immutable.Without(s.Holders, seat), immutable.Without(s.Invites, seat)
	result := s.result(s.Log.About(seat, history.HostFreedSeat))
	result.Vacated = seat
	return result, nil
}

// BackedUp tells the players that the host has a copy of the game.
func (s Seats) BackedUp() Result {
	notice := history.Notice{What: history.HostBackedUp}
	s.News = s.newsWith(notice)
	return s.result(notice)
}

// News is something that the host has done, which could have shown the game's secrets to somebody. It is stored.
// A line in the log is easily missed, so this stays before each player until they have read it.
type News struct {
	What history.What `json:"what"`
	// Name is that of the seat that it is about, if any.
	Name string `json:"name,omitempty"`
	// Unread lists the phones that had a seat at the time, and have not read it. It goes by phone
	// and not by seat, or whoever was given a seat could put the news away before giving it back.
	Unread []Holder `json:"unread"`
}

// newsWith replaces any news that reads the same, so that the list cannot grow without end.
// Whoever had not read that is still told, though they may have lost their seat by it.
func (s Seats) newsWith(notice history.Notice) []News {
	added := News{What: notice.What, Name: notice.Name, Unread: s.Phones()}
	var news []News
	for _, item := range s.News {
		if item.What != added.What || item.Name != added.Name {
			news = append(news, item)
			continue
		}
		for _, holder := range item.Unread {
			if !slices.Contains(added.Unread, holder) {
				added.Unread = append(added.Unread, holder)
			}
		}
	}
	if len(added.Unread) == 0 {
		return news
	}
	return append(news, added)
}

// NewsFor words the news that a holder has not read, oldest first.
func (s State) NewsFor(holder Holder) (sentences []string) {
	for _, item := range s.News {
		if slices.Contains(item.Unread, holder) {
			sentences = append(sentences, history.Notice{What: item.What, Name: item.Name}.Sentence())
		}
	}
	return sentences
}

// ReadNews marks as read the oldest items of a holder's news. Any that came after those were shown stay.
func (s Seats) ReadNews(holder Holder, shown int) Result {
	var news []News
	for _, item := range s.News {
		if at := slices.Index(item.Unread, holder); at >= 0 && shown > 0 {
			item.Unread, shown = slices.Delete(slices.Clone(item.Unread), at, at+1), shown-1
		}
		if len(item.Unread) > 0 {
			news = append(news, item)
		}
	}
	s.News = news
	return s.result()
}

// newsMoved has a player's unread news follow them to another browser.
func (s State) newsMoved(from, to Holder) []News {
	news := slices.Clone(s.News)
	for i, item := range news {
		if at := slices.Index(item.Unread, from); at >= 0 && !slices.Contains(item.Unread, to) {
			news[i].Unread = slices.Replace(slices.Clone(item.Unread), at, at+1, to)
		}
	}
	return news
}
