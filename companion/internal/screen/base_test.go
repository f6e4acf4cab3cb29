package screen

import "testing"

func TestOnlyTheSitesOwnAddressesGetItsPath(t *testing.T) {
	for html, want := range map[string]string{
		`<a class="row" href="/games">/games</a><img src="/icon">`:   `<a class="row" href="/app/games">/games</a><img src="/app/icon">`,
		`<form action="/"><input name="name" value="/me"></form>`:    `<form action="/app/"><input name="name" value="/me"></form>`,
		`<li data-say="/a href=&#34;/b"> href=&#34;/c</li>`:          `<li data-say="/a href=&#34;/b"> href=&#34;/c</li>`,
		`<a href="#tab-log"></a><a href="https://example.org/"></a>`: `<a href="#tab-log"></a><a href="https://example.org/"></a>`,
	} {
		if got := string(withBase([]byte(html), "/app")); got != want {
			t.Errorf("%s became %s", html, got)
		}
	}
}
