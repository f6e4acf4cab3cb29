package companion_test

import (
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion"
)

// A program serves a bridge, starts a game through the API, and opens that game's page.
func Example() {
	dir, err := os.MkdirTemp("", "pegwarden")
	if err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(dir)
	b, err := bridge.Open(bridge.Config{Dir: dir})
	if err != nil {
		log.Panic(err)
	}
	defer b.Close()
	handler := companion.New(b, companion.Config{})

	send := func(method, path, body string) *httptest.ResponseRecorder {
		request, answer := httptest.NewRequest(method, path, strings.NewReader(body)), httptest.NewRecorder()
		request.Header.Set("Authorization", "Bearer "+b.Key())
		handler.ServeHTTP(answer, request)
		return answer
	}

	created := send(http.MethodPost, "/api/v1/games", `{"game": "sixgods", "names": {"light": "Ada"}}`)
	var game struct{ ID, ToMove string }
	if err := json.Unmarshal(created.Body.Bytes(), &game); err != nil {
		log.Panic(err)
	}
	fmt.Println(created.Code, game.ToMove)

	page := send(http.MethodGet, "/games/"+game.ID, "")
	fmt.Println(page.Code, page.Header().Get("Content-Type"), strings.Contains(page.Body.String(), "Ada to move"))
	// Output:
	// 201 light
	// 200 text/html; charset=UTF-8 true
}
