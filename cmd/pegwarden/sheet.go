package main

import (
	"context"
	"os"

	"github.com/pegwarden/pegwarden/companion"
)

type sheetCommand struct {
	gameChoice `embed:""`
}

func (c *sheetCommand) AfterApply() error { return c.checkUsage() }

func (c *sheetCommand) Run(ctx context.Context) error {
	game, err := c.start()
	if err != nil {
		return err
	}
	return companion.WriteSheet(ctx, os.Stdout, game)
}
