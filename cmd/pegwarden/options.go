package main

import (
	"fmt"
	"io"
	"maps"
	"os"

	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// gameChoice is the arguments that name a game and set it up.
type gameChoice struct {
	Game   string            `arg:"" help:"Which game: ${games}."`
	Option map[string]string `placeholder:"KEY=VALUE" mapsep:"none" help:"Set one of the game's options, such as pieces=2. Repeat the flag for more options."`
	File   map[string]string `placeholder:"KEY=PATH" mapsep:"none" help:"Use a map, a deck or another file of your own, such as map=realm.toml."`
}

// gameIDs lists the games for the help.
func gameIDs() string {
	var ids []string
	for _, info := range engine.Games() {
		ids = append(ids, info.ID)
	}
	return prose.Listed(ids, "or")
}

// checkUsage leaves the files out: a bad one is a failure, and not wrong usage.
func (c *gameChoice) checkUsage() error {
	_, err := engine.Start(c.Game, c.Option)
	return err
}

func (c *gameChoice) start() (*engine.Game, error) {
	options := map[string]string{}
	maps.Copy(options, c.Option)
	for key, path := range c.File {
		text, err := readUpTo(path, engine.MaxRecordSize)
		if err != nil {
			return nil, err
		}
		if len(text) == 0 {
			return nil, fmt.Errorf("%s is empty", path)
		}
		options[key] = string(text)
		if _, err := engine.Start(c.Game, options); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return engine.Start(c.Game, options)
}

// readUpTo reads one byte past a limit, so that whatever takes the file can refuse it. "-" is standard input.
func readUpTo(path string, limit int64) ([]byte, error) {
	file, err := openInput(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit+1))
}

// openInput takes "-" for standard input.
func openInput(path string) (io.ReadCloser, error) {
	if path == "-" {
		return io.NopCloser(os.Stdin), nil
	}
	return os.Open(path)
}
