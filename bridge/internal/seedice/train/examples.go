package main

import (
	"bufio"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/pegwarden/pegwarden/bridge/internal/picture"
	"github.com/pegwarden/pegwarden/bridge/internal/seedice/internal/cascade"
	"github.com/pegwarden/pegwarden/bridge/internal/seedice/internal/scene"
)

type cutCommand struct {
	Folder string `arg:"" type:"existingdir"`
	Step   string `arg:"" enum:"sift,locate,examine"`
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

// patchUnit is the value that 1 is stored as, so that picture.PatchLimit fits an int8.
const patchUnit = 32

// cutter cuts examples from one scene.
type cutter struct {
	*rand.Rand
	cascade.Looker
	dice []scene.Die
	out  *bufio.Writer
}

func (c *cutter) write(window picture.Window, truth label) {
	// The writer keeps its first error for Flush.
	_ = binary.Write(c.out, binary.LittleEndian, truth)
	for _, value := range c.Patch(window, nil) {
		_ = c.out.WriteByte(byte(int(value*patchUnit+128.5) - 128))
	}
}

func (c *cutCommand) Run() error {
	file, err := os.Create(filepath.Join(c.Folder, c.Step+".examples"))
	if err != nil {
		return err
	}
	cut := map[string]func(*cutter){"sift": (*cutter).forSift, "locate": (*cutter).forLocate, "examine": (*cutter).forExamine}[c.Step]
	out, source := bufio.NewWriter(file), rand.New(rand.NewPCG(1, 1))
	err = forEachScene(c.Folder, func(drawn scene.Scene) error {
		photo, err := picture.Decode(drawn.JPEG)
		if err == nil {
			cut(&cutter{source, cascade.Looker{Pyramid: picture.NewPyramid(photo)}, drawn.Dice, out})
		}
		return err
	})
	return errors.Join(err, out.Flush(), file.Close())
}
