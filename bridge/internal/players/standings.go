package players

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/pegwarden/pegwarden/engine"
)

// Standings is everyone who has a result, with the most wins first.
type Standings struct {
	Players []Player `json:"players"`
	// Coach has the coach's own results, by strength.
	Coach []CoachResults `json:"coach"`
}

// Player is one person's line in the standings. It counts games against people, and not those against only the coach.
type Player struct {
	Name   string `json:"name"`
	Played int    `json:"played"`
	Won    int    `json:"won"`
	// Drawn counts typed results, since no game ends in a draw by itself.
	Drawn int `json:"drawn,omitempty"`
	// Rating is by Glicko-2, and is 95% likely to be right within twice Deviation. Both are 0 until the player has a result against another who has a name.
	Rating    int `json:"rating,omitempty"`
	Deviation int `json:"deviation,omitempty"`
}

// CoachResults counts games in which the coach played at one strength. That is empty for the games in which it has only one way of playing.
type CoachResults struct {
	Strength engine.Strength `json:"strength,omitempty"`
	Played   int             `json:"played"`
	// Won counts the wins of whoever these results are listed under.
	Won int `json:"won"`
}

// strengths is the order in which the coach is listed.
var strengths = []engine.Strength{engine.Gentle, engine.Steady, engine.Ruthless, ""}

// Standings returns everyone who has a result.
func (r *Roster) Standings() (standings Standings, err error) {
	err = r.withBook(func(b *book) error {
		standings = Standings{Players: slices.Clone(b.ranked()), Coach: []CoachResults{}}
		for _, strength := range strengths {
			if now := b.coach(strength).person.now(); now.played > 0 {
				standings.Coach = append(standings.Coach, CoachResults{strength, int(now.played), int(now.won)})
			}
		}
		return nil
	})
	return standings, err
}

func (b *book) ranked() []Player {
	if b.standings != nil {
		return b.standings
	}
	b.standings = []Player{}
	for _, somebody := range b.people {
		if now := somebody.now(); now.played > 0 || now.coached > 0 {
			b.standings = append(b.standings, b.lineOf(somebody))
		}
	}
	slices.SortFunc(b.standings, func(x, y Player) int {
		return cmp.Or(y.Won-x.Won, y.Rating-x.Rating, y.Played-x.Played, strings.Compare(x.Name, y.Name))
	})
	return b.standings
}

func (b *book) lineOf(somebody *person) Player {
	now := somebody.now()
	line := Player{Name: b.nameOf(somebody), Played: int(now.played), Won: int(now.won), Drawn: int(now.drawn)}
	if now.rated > 0 {
		line.Rating, line.Deviation = rounded(now.rating.Value), rounded(now.rating.Deviation)
	}
	return line
}

func rounded(value float64) int { return int(math.Round(value)) }

const (
	// maxKnownNames keeps a form small.
	maxKnownNames = 200
	// namesPatience is how long a form waits for the games to be read for the first time.
	namesPatience = time.Second
)

// KnownNames lists the people who played most lately, latest first. It returns none while a great many games are being read, or if they cannot be.
func (r *Roster) KnownNames() (known []string) {
	if !r.reading.run(namesPatience, r.read) {
		return nil
	}
	_ = r.withBook(func(b *book) error { // a form can do without them
		people := slices.DeleteFunc(slices.Collect(maps.Values(b.people)), func(p *person) bool { return len(p.steps) == 0 })
		slices.SortFunc(people, func(x, y *person) int {
			return cmp.Or(inOrder(y.now().game, x.now().game), strings.Compare(x.key, y.key))
		})
		for _, somebody := range people[:min(len(people), maxKnownNames)] {
			known = append(known, b.nameOf(somebody))
		}
		return nil
	})
	return known
}
