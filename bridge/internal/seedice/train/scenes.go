package main

import (
	"bufio"
	"encoding/gob"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"io"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/pegwarden/pegwarden/bridge/internal/picture"
	"github.com/pegwarden/pegwarden/bridge/internal/seedice/internal/scene"
)

const scenesFile = "scenes.gob"

type drawCommand struct {
	Folder    string   `arg:"" type:"existingdir"`
	Count     int      `arg:""`
	Backdrops []string `arg:"" optional:"" help:"Photographs with no dice in them."`
}

func (c *drawCommand) Run() error {
	backdrops := make([]*image.RGBA, len(c.Backdrops))
	for i, path := range c.Backdrops {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		photo, err := picture.Decode(data)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		backdrops[i] = image.NewRGBA(photo.Bounds())
		draw.Draw(backdrops[i], photo.Bounds(), photo, image.Point{}, draw.Src)
	}
	file, err := os.Create(filepath.Join(c.Folder, scenesFile))
	if err != nil {
		return err
	}
	encoder := gob.NewEncoder(file)
	err = inOrder(c.Count,
		func(number int) (scene.Scene, error) { return scene.Draw(uint64(number), backdrops) },
		func(drawn scene.Scene) error { return encoder.Encode(drawn) })
	return errors.Join(err, file.Close())
}

func readScenes(folder string) (scenes []scene.Scene, err error) {
	file, err := os.Open(filepath.Join(folder, scenesFile))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	for decoder := gob.NewDecoder(bufio.NewReader(file)); ; {
		var drawn scene.Scene
		if err := decoder.Decode(&drawn); errors.Is(err, io.EOF) {
			return scenes, nil
		} else if err != nil {
			return nil, err
		}
		scenes = append(scenes, drawn)
	}
}

// inOrder builds numbered things on every core, and keeps them in order, so that the result is the same on any machine.
func inOrder[T any](count int, build func(number int) (T, error), keep func(T) error) error {
	const together = 128
	for first := 0; first < count; first += together {
		built := make([]T, min(together, count-first))
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for i := range built {
			group.Go(func() (err error) {
				built[i], err = build(first + i)
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
		for _, thing := range built {
			if err := keep(thing); err != nil {
				return err
			}
		}
	}
	return nil
}
