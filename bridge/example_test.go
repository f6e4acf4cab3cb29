package bridge_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/pegwarden/pegwarden/bridge"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// openBridge returns a bridge on a new data folder, and what closes the one and removes the other.
func openBridge() (table *bridge.Bridge, remove func()) {
	dir, err := os.MkdirTemp("", "pegwarden")
	check(err)
	table, err = bridge.Open(bridge.Config{Dir: dir})
	check(err)
	return table, func() { check(errors.Join(table.Close(), os.RemoveAll(dir))) }
}

// A player takes a seat and moves. The second tap was made on a view that is out of date, so it is refused.
func Example() {
	b, remove := openBridge()
	defer remove()
	game, err := b.Start(bridge.Setup{Game: "sixgods"})
	check(err)
	token, err := game.Sit("light", bridge.Sitting{Name: "Ada"})
	check(err)

	seen := game.View(token)
	view, err := game.Move(token, "place lyssa", seen.Version)
	check(err)
	fmt.Println(view.Last.Text)

	_, err = game.Move(token, "place lyssa", seen.Version)
	fmt.Println(errors.Is(err, bridge.ErrConflict))
	// Output:
	// place light lyssa
	// true
}

// A spectator watches a virtual board, whose pegs are read just as a real one's are.
func ExampleTable_Watch() {
	b, remove := openBridge()
	defer remove()
	game, err := b.Start(bridge.Setup{Game: "sixgods", Virtual: true})
	check(err)
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	views := game.Watch(ctx, b.Key())
	fmt.Println("version", (<-views).Version)

	check(game.SetHole(0, "g"))
	view := <-views
	fmt.Println("version", view.Version, "from the", view.Log(0, 1)[0].Source)
	// Output:
	// version 0
	// version 1 from the board
}
