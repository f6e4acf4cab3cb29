package events

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/internal/names"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// Name returns a player's name, to stand among other words.
func Name(player bridge.EventPlayer) string { return names.Shown(player.Name) }

// Names joins some players' names as a sentence would.
func Names(players []bridge.EventPlayer) string {
	const mostNamed = 5
	var shown []string
	for _, player := range players {
		shown = append(shown, Name(player))
	}
	if len(shown) > mostNamed {
		shown = append(shown[:mostNamed-1], fmt.Sprint(len(shown)-mostNamed+1, " others"))
	}
	return prose.Listed(shown, "and")
}

// Points writes a multiple of a quarter as a scoreboard does, such as 2½.
func Points(points float64) string {
	whole, part := math.Modf(points)
	fraction := map[float64]string{0.25: "¼", 0.5: "½", 0.75: "¾"}[part]
	if whole == 0 && fraction != "" {
		return fraction
	}
	return strconv.Itoa(int(whole)) + fraction
}

// Score writes a result with the first player's score first. It is empty if there is none.
func Score(result string) string {
	return map[string]string{"first": "1–0", "second": "0–1", "draw": "½–½", "first-by-forfeit": "1–0", "second-by-forfeit": "0–1", "neither": "0–0"}[result]
}

// outcome words a result of a table, with no full stop.
func outcome(table bridge.EventPairing, result string) string {
	return map[string]string{
		"first": Name(table.First) + " won", "second": Name(table.Second) + " won", "draw": "It was a draw",
		"first-by-forfeit": Name(table.First) + " won by forfeit", "second-by-forfeit": Name(table.Second) + " won by forfeit", "neither": "Both players forfeited",
	}[result]
}

// Entered words the result that the host has entered for a game, with no full stop. It is empty unless that overrules the game.
func Entered(game screen.EventGame) string {
	if !game.IsOverruled() {
		return ""
	}
	return outcome(game.EventPairing, game.Result)
}

// EnteredNote follows what Entered returns, where there is room for a sentence.
const EnteredNote = "The host entered this result."

// GameStatus is ui.GameStatus for a game that may be an event's.
func GameStatus(game bridge.Summary, inEvent screen.EventGame) string {
	if entered := Entered(inEvent); entered != "" {
		return entered + ", as entered by the host"
	}
	return ui.GameStatus(game)
}

// tableStatus says in a sentence or two how a table stands.
func tableStatus(table bridge.EventPairing) string {
	switch {
	case table.Typed && table.Played != "" && table.Played != table.Result:
		return outcome(table, table.Result) + ", as corrected by the host."
	case table.Result != "":
		return outcome(table, table.Result) + "."
	case table.Trouble == "damaged":
		return "The game is damaged, so the host must enter a result."
	case table.Trouble != "":
		return "The game was " + table.Trouble + ", so the host must enter a result."
	default:
		return "No result yet."
	}
}

// HasGame reports whether a table has a game that can be opened.
func HasGame(table bridge.EventPairing) bool {
	return table.Game != "" && (table.Trouble == "" || table.Trouble == "abandoned")
}

func hasEnded(v bridge.EventSummary) bool { return !v.Ended.IsZero() }

// Stage says how far an event has got, such as "Round 2 of 4".
func Stage(v bridge.EventView) string {
	switch {
	case hasEnded(v.Summary):
		return "Ended after " + ui.Count(v.Round, "round")
	case v.Round == 0:
		return "Before round 1"
	default:
		return fmt.Sprintf("Round %d of %d", v.Round, v.ExpectedRounds)
	}
}

var systemTitles = map[string]string{"swiss": "Swiss", "round-robin": "Round robin"}

func describe(v bridge.EventSummary) string {
	return ui.GameTitle(v.Game) + " · " + systemTitles[v.System] + " · " + v.Created.Local().Format("2 Jan 2006")
}

// ByeSentence says who has no game in a round, and what that scores.
func ByeSentence(v bridge.EventView, round bridge.EventRound) string {
	one := len(round.Byes) == 1
	switch {
	case v.System == "swiss" && one:
		return Names(round.Byes) + " has the bye, and scores a point."
	case v.System == "swiss":
		return Names(round.Byes) + " have byes, and each scores a point."
	case one:
		return Names(round.Byes) + " sits this round out."
	default:
		return Names(round.Byes) + " sit this round out."
	}
}

// Winners says who came first in an event that has ended. It is empty if nobody has scored.
func Winners(v bridge.EventView) string {
	var first []bridge.EventPlayer
	for _, line := range v.Standings {
		if line.Place == 1 && line.Points > 0 {
			first = append(first, line.Player)
		}
	}
	switch len(first) {
	case 0:
		return ""
	case 1:
		return Names(first) + " wins the event!"
	default:
		return Names(first) + " share first place!"
	}
}

// Latest returns the round that is being played, which is empty before the first.
func Latest(v bridge.EventView) bridge.EventRound {
	if v.Round == 0 {
		return bridge.EventRound{}
	}
	return v.Rounds[v.Round-1]
}

func unfinished(round bridge.EventRound) (count int) {
	for _, table := range round.Tables {
		if table.Result == "" {
			count++
		}
	}
	return count
}

func tableOf(round bridge.EventRound, player bridge.EventPlayer) (bridge.EventPairing, bool) {
	at := slices.IndexFunc(round.Tables, func(table bridge.EventPairing) bool {
		return table.First.Number == player.Number || table.Second.Number == player.Number
	})
	if at < 0 {
		return bridge.EventPairing{}, false
	}
	return round.Tables[at], true
}

// ownNews tells a player where they stand in the round that is being played.
func ownNews(v bridge.EventView, player bridge.EventPlayer) string {
	const nextGame = " Keep this page open, and it will take you to your next game."
	table, isPaired := tableOf(Latest(v), player)
	opponent, side := table.Second, v.Seats[0]
	if opponent.Number == player.Number {
		opponent, side = table.First, v.Seats[1]
	}
	switch {
	case isPaired && table.Result == "" && table.Trouble == "":
		return fmt.Sprintf("Go to table %d. You play %s, against %s.", table.Table, ui.Capital(side), Name(opponent))
	case player.Away:
		return "You have left the event. To come back, ask the host."
	case v.Round == 0:
		return "You are in. Keep this page open, and it will show your table when round 1 is paired."
	case isPaired && v.Round >= v.ExpectedRounds:
		return tableStatus(table) + " The final standings will be here when the host ends the event."
	case isPaired:
		return tableStatus(table) + nextGame
	case !slices.Contains(Latest(v).Byes, player):
		return "You have no game in this round yet." + nextGame
	case v.System == "swiss":
		return "You have the bye in this round, which scores a point." + nextGame
	default:
		return "You sit this round out." + nextGame
	}
}

// tieBreakWords has each tie-break's heading in a table, its name, and what it is. Wins have a column already.
var tieBreakWords = map[string]struct{ heading, name, meaning string }{
	"buchholz":         {"Bu", "Buchholz", "the points of all your opponents, added up."},
	"sonneborn-berger": {"SB", "Sonneborn–Berger", "the points of the opponents that you beat, plus half the points of those that you drew with."},
	"head-to-head":     {"HH", "Head to head", "your points against the players who are still level with you, if you have all played each other."},
	"wins":             {"", "Wins", "how many games you won."},
}

// clockText is what the page's script keeps up to date.
func clockText(secondsLeft float64) string {
	seconds := int(math.Ceil(secondsLeft))
	if seconds == 0 {
		return "Time is up"
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

func byName(a, b bridge.EventPlayer) int {
	return strings.Compare(names.Key(a.Name), names.Key(b.Name))
}
