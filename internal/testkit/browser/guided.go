package browser

import "fmt"

// UntilRinged waits until a guided game has ringed the next control.
func (p *Phone) UntilRinged() *Phone {
	p.Helper()
	return p.Until(`!document.getElementById("guide-ring").hidden`)
}

// TapRinged taps the control that a guide names, counting from 0, where its ring is and with no scrolling.
// It fails unless that control is under the ring, and the guide's words are all in sight too.
func (p *Phone) TapRinged(number int) *Phone {
	p.Helper()
	at := Evaluate[[]float64](p.UntilRinged(), fmt.Sprintf(`(async () => {
		// Any update takes the ring away for a frame, and a page's stream sends one just after it has loaded.
		do await new Promise(requestAnimationFrame); while (document.getElementById("guide-ring").hidden);
		const names = document.querySelectorAll("#guide-ask [data-names]")[%d].dataset;
		const isNamed = (element) => {
			const button = element?.closest("button");
			if (names.namesPick) return element?.closest("[data-pick]")?.dataset.pick === names.namesPick;
			if (names.namesSquare) return element?.matches("[data-squares]");
			return (button?.getAttribute("aria-label") ?? button?.textContent)?.trim().replace(/\s+/g, " ").includes(names.namesButton ?? names.namesFace);
		};
		const words = document.querySelector(".guide-reason"), ring = document.getElementById("guide-ring").getBoundingClientRect();
		if (words.scrollHeight > words.clientHeight || words.getBoundingClientRect().top < 0) return [];
		// A region's shape need not cover the middle of its ring.
		const parts = [0.5, 0.35, 0.65];
		return parts.flatMap((x) => parts.map((y) => [ring.x + ring.width * x, ring.y + ring.height * y])).find((at) => isNamed(document.elementFromPoint(...at))) ?? [];
	})()`, number))
	if len(at) == 0 {
		p.SavePicture("failure").Fatalf("control %d of %q cannot be seen together with those words", number+1, Evaluate[string](p, `document.getElementById("guide-ask").innerText`))
	}
	return p.TapAt(at[0], at[1])
}

// GuidedPlace is a condition for Until: that a guided game is at one of its steps.
func GuidedPlace(place int) string {
	return fmt.Sprintf(`document.getElementById("guide")?.dataset.at === "%d"`, place)
}

// FollowGuide does just what the guide says, from a place to the win. It checks the screen at one place on the way, and at the end.
func (p *Phone) FollowGuide(game string, place, checked int) {
	p.Helper()
	for ; Evaluate[bool](p.Until(GuidedPlace(place)), `Boolean(document.getElementById("guide-on"))`); place++ {
		name := fmt.Sprintf("guided-%s-%02d", game, place)
		controls := Evaluate[int](p, `document.querySelectorAll("#guide-ask [data-names]").length`)
		if controls == 0 {
			p.SavePicture(name).Tap("Next")
		}
		for number := range controls {
			p.UntilRinged().SavePicture(fmt.Sprint(name, "-", number)).TapRinged(number)
		}
		if place+1 == checked {
			p.Until(GuidedPlace(checked)).CheckScreen("guided-" + game + "-checked")
			p.Open("/learn/" + game)
		}
	}
	p.Sees("have won!").CheckScreen("guided-" + game + "-won").Tap("Play the coach").Until(`location.pathname.endsWith("/new/` + game + `")`)
}
