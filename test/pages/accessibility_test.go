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
