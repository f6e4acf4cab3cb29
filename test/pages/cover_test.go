package pages_test

import (
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func coveredPhone(t *testing.T, game string) *browser.Phone {
	t.Helper()
	return browser.Join(t, testserver.StartInProcess(t), "/").Tap("[name=game][value=" + game + "]").Sees("Pass the phone")
}

func TestNoTapsInOnePlaceAndNoHalfSlideUncoverSecrets(t *testing.T) {
	t.Parallel()
	// One game's cover lies over its map and grows upwards, and the other's grows downwards.
	for game, name := range map[string]string{"gemguardian": "North", "goodvsbad": "Sun"} {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			p := holdRequests(coveredPhone(t, game)).CheckScreen("cover-" + game)
			_, y := middleOf(p, "I am "+name)
			p.Swipe([4]float64{50, y, 170, y}).Swipe([4]float64{310, y, 50, y}).Swipe([4]float64{50, y, 50, y}, [4]float64{310, y, 310, y})
			for _, x := range []float64{50, 180, 310} {
				p.Open(browser.Evaluate[string](p.Until("asked === 0"), "location.pathname"))
				holdRequests(p).TapAt(x, y).Sees("Nobody else is looking")
				for range 4 {
					p.TapAt(x, y)
				}
			}
			p.Assert("asked === 0", "the phone asked for secrets")
			p.Until("release(), true").Uncover(name).Sees("Hide " + name + "'s secrets")
		})
	}
}

func TestSecretsAreUncoveredWithTheKeyboard(t *testing.T) {
	t.Parallel()
	p := coveredPhone(t, "gemguardian")
	browser.Evaluate[bool](p, browser.Find("I am North")+".focus(); true")
	p.Press("Enter", "Tab", " ").CheckScreen("cover-with-keys").Press("Tab", "Enter").Sees("Hide North's secrets")
}

func TestSecretsAreUncoveredWithNoScript(t *testing.T) {
	t.Parallel()
	p := coveredPhone(t, "goodvsbad")
	p.DisableScript().Open(browser.Evaluate[string](p, "location.pathname")).Sees("I am Sun: show my secrets")
	p.Tap("I am Sun", "Show my secrets").Sees("Pass the phone").Tap("Nobody else", "Show my secrets").Sees("Name your Special")
	// The same form, from a later page, acts again.
	p.Tap("Hide Sun's secrets", "I am Sun", "Nobody else", "Show my secrets").Sees("Name your Special")
}
