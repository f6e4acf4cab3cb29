package browser

import (
	"fmt"

	"github.com/pegwarden/pegwarden/internal/testkit/suite"
)

// enlargeScript doubles the size of the text, and leaves a function that puts the page back as it was.
const enlargeScript = `{
	const root = document.documentElement, down = scrollY;
	const scrolled = [...document.querySelectorAll("textarea, .confirm")].map((e) => [e, e.scrollLeft, e.scrollTop]);
	root.style.fontSize = "200%";
	window.restoreText = () => {
		root.style.fontSize = "";
		scrollTo(0, down);
		for (const [e, left, top] of scrolled) e.scrollTo(left, top);
	};
}`

// brokenTextScript lists the words that are split between two lines, and whatever makes the page scroll sideways.
// Anything longer than an ordinary word, or joined to other characters as in an address, may be split.
const brokenTextScript = `((width) => {
	const found = new Set(), range = new Range(), texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
	const describe = (e) => e.cloneNode().outerHTML.replace(/<\/.*/, "").slice(0, 100);
	const isWrapped = () => { const lines = range.getClientRects(); return lines.length > 1 && lines[lines.length - 1].top > lines[0].top + lines[0].height / 2; };
	while (texts.nextNode() && found.size < 8) {
		const text = texts.currentNode, parent = text.parentElement;
		range.selectNodeContents(text);
		if (!isWrapped() || parent.closest("svg, textarea, .visually-hidden") || !parent.checkVisibility()) continue;
		for (const word of text.data.matchAll(/(?<=^|[\s“(])(?:[A-Za-z][a-z]{1,14}|\d{2,6})(?=[,.:;!?”)]*(?:\s|$)|['’-])/g)) {
			range.setStart(text, word.index);
			range.setEnd(text, word.index + word[0].length);
			if (isWrapped()) found.add('the word "' + word[0] + '" is split between lines, in ' + describe(parent.parentElement) + describe(parent));
		}
	}
	if (document.documentElement.scrollWidth > width) {
		const wide = [...document.querySelectorAll("#page *")].filter((e) => !e.closest("svg *") && e.checkVisibility() &&
			Math.max(e.getBoundingClientRect().right, getComputedStyle(e).overflowX === "visible" ? e.getBoundingClientRect().left + e.scrollWidth : 0) > width + 1);
		found.add("the page scrolls sideways, perhaps because of " + wide.filter((e) => !wide.some((inner) => inner !== e && e.contains(inner))).slice(0, 3).map(describe));
	}
	return [...found];
})`

// LargeTextFaults lists what goes wrong on the screen when its text is twice the usual size.
// It is one script, so that no update or frame comes while the text is large.
func (p *Phone) LargeTextFaults() []string {
	p.Helper()
	return Evaluate[[]string](p, fmt.Sprintf(`(() => { %s; try { return %s(%d); } finally { restoreText(); } })()`, enlargeScript, brokenTextScript, p.width))
}

// checkLargeText is for a phone that is held upright, which is where there is least room.
func (p *Phone) checkLargeText(name string) {
	p.Helper()
	if p.width > p.height {
		return
	}
	for _, fault := range p.LargeTextFaults() {
		p.Errorf("%s, with text at 200%%: %s", name, fault)
	}
	if *suite.Screenshots != "" {
		Evaluate[bool](p, enlargeScript+"; true")
		p.saveScreenshot(name + "-large-text")
		Evaluate[bool](p, "restoreText(); true")
	}
}
