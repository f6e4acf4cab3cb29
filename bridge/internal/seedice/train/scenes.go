package main

import (
	"bufio"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/pegwarden/pegwarden/bridge/internal/seedice/internal/scene"
)

const scenesFile = "scenes.gob"

type drawCommand struct {
	Folder string `arg:"" type:"existingdir"`
	Count  uint64 `arg:""`
}

func (c *drawCommand) Run() error {
	file, err := os.Create(filepath.Join(c.Folder, scenesFile))
	if err != nil {
		return err
	}
	encoder := gob.NewEncoder(file)
	for number := uint64(0); number < c.Count && err == nil; number++ {
		var drawn scene.Scene
		if drawn, err = scene.Draw(number); err == nil {
			err = encoder.Encode(drawn)
		}
	}
	return errors.Join(err, file.Close())
}

func forEachScene(folder string, visit func(scene.Scene) error) error {
	file, err := os.Open(filepath.Join(folder, scenesFile))
	if err != nil {
		return err
	}
	defer file.Close()
	for decoder := gob.NewDecoder(bufio.NewReader(file)); ; {
		var drawn scene.Scene
		if err := decoder.Decode(&drawn); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := visit(drawn); err != nil {
			return err
		}
	}
}
