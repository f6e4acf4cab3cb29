package pages

import (
	"fmt"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/fairness"
	"github.com/pegwarden/pegwarden/companion/internal/pages/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
)

const rollsPerPage = 20

// diceLog is what the dice page shows.
type diceLog struct {
	rolls []bridge.Roll
	// older is true past the first page.
	older bool
	// black and white count the real dice. The app's rolls say nothing about those.
	black, white fairness.Counts
	cauldrons    []bridge.Device
}

func (p pages) dice(c echo.Context) error {
	before, err := web.Number(c, "before", 0)
	if err != nil {
		return err
	}
	return p.showOverview(c, "Dice", func() (_ templ.Component, err error) {
		log := diceLog{older: before > 0}
		if log.rolls, err = p.Bridge.LatestRolls(int64(before), rollsPerPage); err != nil {
			return nil, err
		}
		tallies, err := p.Bridge.Tallies()
		for _, tally := range tallies {
			if tally.Source != "app" {
				map[string]*fairness.Counts{"black": &log.black, "white": &log.white}[tally.Colour].Add(tally.Faces, tally.Count)
			}
		}
		log.cauldrons = slices.DeleteFunc(p.Bridge.Hardware().Devices, func(device bridge.Device) bool { return device.Kind != "cauldron" })
		return dicePage(log), err
	})
}

// nextThrow is the colour of the dice to ask for. Where either will do, an odd die is white, so that it takes one tap.
func nextThrow(s ui.Scene) string {
	if s.Dice.Colour == "white" || s.Dice.Colour != "black" && s.Dice.Count-len(s.Gathered) == 1 {
		return "white"
	}
	return "black"
}

// postedFaces reads a pad's digits. It gives nil if none were sent, and leaves the bridge to refuse impossible ones.
func postedFaces(c echo.Context) (faces []int) {
	for _, digit := range c.FormValue("faces") {
		faces = append(faces, int(digit-'0'))
	}
	return faces
}

func diceAddress(c echo.Context) string {
	if game := c.FormValue("game"); game != "" {
		return "/games/" + url.PathEscape(game)
	}
	return "/dice"
}

func (p pages) throw(c echo.Context) error {
	after, err := web.Number(c, "after", bridge.AnyVersion)
	if err == nil {
		_, err = p.Throw(c, c.FormValue("game"), c.FormValue("colour"), postedFaces(c), int64(after))
	}
	return stay(c, diceAddress(c), err)
}

func rollNumber(c echo.Context) (int64, error) {
	number, err := strconv.ParseInt(c.Param("number"), 10, 64)
	if err != nil {
		return 0, echo.ErrNotFound
	}
	return number, nil
}

func (p pages) correctRoll(c echo.Context) error {
	number, err := rollNumber(c)
	if err != nil {
		return err
	}
	rolls, err := p.Bridge.Rolls(number-1, 1)
	if err != nil {
		return err
	}
	if len(rolls) == 0 || rolls[0].Number != number {
		return web.Refuse(http.StatusNotFound, "There is no roll %d in the dice log.", number)
	}
	return show(c, "Correct a roll", correctionPage(rolls[0], c.QueryParam("game")))
}

func (p pages) amendRoll(c echo.Context) error {
	number, err := rollNumber(c)
	if err != nil {
		return err
	}
	if yes(c, "disown") {
		_, err = p.Bridge.Disown(web.Token(c), number)
	} else {
		_, err = p.Bridge.Correct(web.Token(c), number, postedFaces(c))
	}
	if err != nil {
		return err
	}
	return goTo(c, diceAddress(c))
}

func rollPath(roll bridge.Roll) string { return fmt.Sprint("/dice/", roll.Number) }

func lastRollNumber(s ui.Scene) string {
	if s.LastRoll == nil {
		return "0"
	}
	return strconv.FormatInt(s.LastRoll.Number, 10)
}

var sourceNames = map[string]string{"cauldron": "Cauldron", "camera": "Camera", "typed": "Typed", "app": "App"}

func verdictOn(counts fairness.Counts, dicePerThrow int) string {
	switch counts.Verdict() {
	case fairness.TooFew:
		return fmt.Sprintf("Too few rolls to tell: %d so far, and it takes %d.", counts.Throws, fairness.EnoughFaces/dicePerThrow)
	case fairness.Suspect:
		return fmt.Sprintf("Suspicious, after %d rolls. Fair dice look this uneven only about once in a hundred.", counts.Throws)
	default:
		return fmt.Sprintf("No sign of bias in %d rolls. A slight one takes thousands to show.", counts.Throws)
	}
}

// A chart is drawn on these units, with its labels below.
const chartWidth, chartHeight = 336.0, 90.0

type bar struct {
	labels           []string
	count            int
	expected         float64
	left, width      float64
	top, expectedTop float64
}

func barsOf(counts []int, expected []float64, label func(index int) []string) []bar {
	highest := max(float64(slices.Max(counts)), slices.Max(expected), 1)
	// The room above the highest bar is for its count.
	height := func(value float64) float64 { return math.Round(chartHeight - (chartHeight-16)*value/highest) }
	bars := make([]bar, len(counts))
	for i, count := range counts {
		width := chartWidth / float64(len(counts))
		bars[i] = bar{label(i), count, expected[i], float64(i) * width, width, height(float64(count)), height(expected[i])}
	}
	return bars
}

func faceBars(counts fairness.Counts) []bar {
	return barsOf(counts.ByFace[:], counts.ExpectedFaces(), func(i int) []string { return []string{strconv.Itoa(i + 1)} })
}

func pairBars(counts fairness.Counts) []bar {
	return barsOf(counts.ByPair[:], counts.ExpectedPairs(), func(i int) []string {
		low, high := fairness.Pair(i)
		return []string{strconv.Itoa(low), strconv.Itoa(high)}
	})
}

func describeBars(bars []bar) string {
	parts := make([]string, len(bars))
	for i, b := range bars {
		parts[i] = fmt.Sprintf("%s: %d, fair %.0f", strings.Join(b.labels, " and "), b.count, b.expected)
	}
	return strings.Join(parts, "; ")
}
