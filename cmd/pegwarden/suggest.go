package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/pegwarden/pegwarden/engine"
)

type suggestCommand struct {
	File string        `arg:"" help:"The game file. Use - for standard input."`
	Time time.Duration `default:"1s" help:"The longest that the coach may think, such as 200ms."`
	JSON bool          `name:"json" help:"Print the suggestion as one line of JSON."`
}

func (c *suggestCommand) AfterApply() error {
	if c.Time <= 0 {
		return errors.New("--time must be more than zero, such as 200ms")
	}
	return nil
}

func (c *suggestCommand) Run(ctx context.Context) error {
	game, err := readRecordFile(c.File)
	if err != nil {
		return err
	}
	ctx, stop := context.WithTimeout(ctx, c.Time)
	defer stop()
	suggestion, err := engine.Suggest(ctx, game, engine.Asking{})
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(suggestion)
	}
	fmt.Println(suggestion.Move)
	within := fmt.Sprintf("within %d turns, not counting any that are missed", suggestion.Turns)
	if suggestion.Turns == 1 {
		within = "in this turn"
	}
	if suggestion.ForcedWin {
		fmt.Printf("That forces a win %s. For instance: %s\n", within, strings.Join(suggestion.Line, ", "))
	} else if suggestion.ForcedLoss {
		fmt.Printf("Whatever is played, the other side can force a win %s.\n", within)
	}
	return nil
}
