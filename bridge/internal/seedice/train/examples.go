package main

import (
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/pegwarden/pegwarden/bridge/internal/neural"
	"github.com/pegwarden/pegwarden/bridge/internal/picture"
	"github.com/pegwarden/pegwarden/bridge/internal/seedice/internal/cascade"
	"github.com/pegwarden/pegwarden/bridge/internal/seedice/internal/scene"
)

type cutCommand struct {
	Folder string `arg:"" type:"existingdir"`
	Step   string `arg:"" enum:"sift,locate,examine"`
	Scenes int    `arg:"" help:"How many of the scenes to use."`
}

// label is what a network should say of a patch. learn.py reads it as so many float32s, in this order.
type label struct {
	// Kind is as in cascade.Opinion. For Sift and Locate it is 1 for a pip.
	Kind float32
	// Right, Down and LogGrowth lead from the place looked at to the true one.
	Right, Down, LogGrowth float32
	// Tilt is that of the nearest die, even if the patch is not of its top face.
	Tilt, Black float32
	// Pips are from -0.5 to 0.5 across the window. Those that the face lacks are far outside it.
	Pips [6][2]float32
}

// cutter cuts examples from one scene.
type cutter struct {
	*rand.Rand
	cascade.Looker
	dice []scene.Die
	out  []byte
}

func (c *cutter) write(window picture.Window, truth label) {
	// It fails only for a type with no fixed size.
	c.out, _ = binary.Append(c.out, binary.LittleEndian, truth)
	for _, value := range c.Patch(window, nil) {
		c.out = append(c.out, byte(int(value*neural.Units+128.5)-128))
	}
}

func (c *cutCommand) Run() error {
	scenes, err := readScenes(c.Folder)
	if err != nil {
		return err
	}
	file, err := os.Create(filepath.Join(c.Folder, c.Step+".examples"))
	if err != nil {
		return err
	}
	cut := map[string]func(*cutter){"sift": (*cutter).forSift, "locate": (*cutter).forLocate, "examine": (*cutter).forExamine}[c.Step]
	cutOne := func(number int) ([]byte, error) {
		photo, err := picture.Decode(scenes[number].JPEG)
		if err != nil {
			return nil, err
		}
		one := &cutter{Rand: rand.New(rand.NewPCG(uint64(number), 2)), Looker: cascade.Looker{Pyramid: picture.NewPyramid(photo)}, dice: scenes[number].Dice}
		cut(one)
		return one.out, nil
	}
	err = inOrder(min(c.Scenes, len(scenes)), cutOne, func(examples []byte) error {
		_, err := file.Write(examples)
		return err
	})
	return errors.Join(err, file.Close())
}
