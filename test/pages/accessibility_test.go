package pages_test

import (
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/browser"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

func TestEveryScreenIsCheckedAgainstWCAG(t *testing.T) {
	t.Parallel()
	source, err := browser.AxeSource()
	if err != nil {
		toolbox.Skip(t, "the screens' WCAG checks need axe-core: run npm ci")
	}
	p := browser.NewPhone(t, testserver.StartInProcess(t).URL).Open("/")
	browser.Evaluate[bool](p, string(source)+`;document.querySelector("button").textContent = ""; true`)
	if found := browser.Evaluate[[]string](p, browser.WCAGScript); len(found) != 1 || !strings.HasPrefix(found[0], "button-name") {
		t.Errorf("a button with no name gave %q", found)
	}
}

func TestEveryScreenIsCheckedWithLargeText(t *testing.T) {
	t.Parallel()
	p := browser.NewPhone(t, testserver.StartInProcess(t).URL).Open("/")
	for style, want := range map[string]string{"width: 60px": `the word "Join" is split`, "width: 12rem": "the page scrolls sideways"} {
		browser.Evaluate[string](p, `document.querySelector("h2").style.cssText = "`+style+`"`)
		if found := p.LargeTextFaults(); len(found) == 0 || !strings.HasPrefix(found[0], want) {
			t.Errorf("a heading with %q gave %q", style, found)
		}
	}
}
