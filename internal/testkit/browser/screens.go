package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"sync"

	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/suite"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

// faultsScript lists what every screen must be free of. Links within a sentence may be small, as WCAG allows;
// so may the 36 holes of the virtual board, down to 36 px.
const faultsScript = `[...faults,
	...[...document.querySelectorAll("[id]")].filter((e) => document.getElementById(e.id) !== e).map((e) => "two things have the id " + e.id),
	...[...document.querySelectorAll("use")].map((e) => e.href.baseVal).filter((name) => !document.getElementById(name.slice(1))).map((name) => "there is no symbol " + name),
	...(isSecureContext && !window.meantToBeSecure ? ["the origin is secure"] : []),
	...(document.body.innerText.match(/\b(SG|GG|EW|GB|SB)-\d+/g) ?? []).map((number) => "it shows the number of a ruling, " + number),
	...(document.documentElement.scrollWidth > %d ? ["the page scrolls sideways"] : []),
	...[...document.querySelectorAll("a, button, summary, select, input:not([type=hidden], [type=checkbox]), [role=button]")]
		.filter((e) => e.checkVisibility() && !e.closest("p, figcaption, h1, explained-text"))
		.filter((e) => { const box = e.getBoundingClientRect(); return Math.min(box.width, box.height) < (e.matches("circle") ? 36 : 43.9); })
		.map((e) => "too small to tap: " + e.outerHTML.slice(0, 120))]`

// WCAGScript lists a page's breaches of WCAG 2.2 AA. AxeSource must have been run in it.
const WCAGScript = `axe.run({runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], ` + listViolations

// colourScript runs those of WCAGScript's rules that a theme can break.
const colourScript = `axe.run({runOnly: ["color-contrast", "link-in-text-block"], ` + listViolations

// Unless it is told otherwise, axe takes long to describe every element that passes.
const listViolations = `resultTypes: ["violations"]})
	.then((found) => found.violations.map((rule) => rule.id + ": " + rule.nodes[0].html.slice(0, 160) + " " + rule.nodes[0].failureSummary))`

// AxeSource returns axe-core's script, which "npm ci" installs.
var AxeSource = sync.OnceValues(func() ([]byte, error) { return os.ReadFile(toolbox.Path("node_modules/axe-core/axe.min.js")) })

// CheckScreen checks the screen in both themes and with large text, and saves its pictures if asked to.
func (p *Phone) CheckScreen(name string) *Phone {
	p.Helper()
	for _, flaw := range Evaluate[[]string](p, fmt.Sprintf(faultsScript, p.width)) {
		p.Errorf("%s: %s", name, flaw)
	}
	p.checkLargeText(name)
	source, noAxe := AxeSource()
	if noAxe == nil && !Evaluate[bool](p, `"axe" in window`) {
		Evaluate[bool](p, string(source)+";true")
	}
	for _, theme := range []string{"dark", "light"} {
		p.setTheme(theme)
		p.SavePicture(name + "-" + theme)
		if noAxe == nil {
			for _, violation := range Evaluate[[]string](p, map[string]string{"dark": colourScript, "light": WCAGScript}[theme]) {
				p.Errorf("%s, %s: %s", name, theme, violation)
			}
		}
	}
	return p
}

// SavePicture saves the screen, with no check, if pictures were asked for.
func (p *Phone) SavePicture(name string) *Phone {
	p.Helper()
	if *suite.Screenshots != "" {
		p.saveScreenshot(name)
	}
	return p
}

func (p *Phone) saveScreenshot(name string) {
	p.Helper()
	picture, err := chromedp.Run(p.Tab, chromedp.CaptureScreenshot())
	expect.NoError(p, err)
	expect.NoError(p, os.MkdirAll(*suite.Screenshots, 0o750))
	expect.NoError(p, os.WriteFile(filepath.Join(*suite.Screenshots, name+".png"), picture, 0o600))
}

// InView demands that elements can be seen whole without scrolling, above the tabs.
func (p *Phone) InView(targets ...string) *Phone {
	p.Helper()
	for _, target := range targets {
		p.Until(Find(target)).Assert(`(`+Find(target)+`).getBoundingClientRect().bottom <= document.querySelector(".tab-bar").getBoundingClientRect().top && scrollY === 0`,
			target+" is not on the first screen")
	}
	return p
}

// PrintsOnPages demands that the page takes so many sheets, both of A4 and of Letter.
func (p *Phone) PrintsOnPages(name string, want int) {
	p.Helper()
	for size, paper := range map[string]chromedp.PaperSize{"a4": chromedp.PaperA4, "letter": chromedp.PaperLetter} {
		pdf, err := chromedp.Run(p.Tab, chromedp.PrintToPDF(chromedp.PDFPaper(paper)))
		expect.NoError(p, err)
		if pages := len(regexp.MustCompile(`/Type\s*/Page\b`).FindAll(pdf, -1)); pages != want {
			p.Errorf("on %s paper the %s takes %d pages, want %d", size, name, pages, want)
		}
		if *suite.Screenshots != "" {
			expect.NoError(p, os.WriteFile(filepath.Join(*suite.Screenshots, name+"-"+size+".pdf"), pdf, 0o600))
		}
	}
}
