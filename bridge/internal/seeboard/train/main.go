// Command train draws the examples from which the board reader's network learns. The script rebuild runs it.
//
// With a folder of real photographs, it cuts that many examples from those instead.
//
// usage: train SEED COUNT [FOLDER] >EXAMPLES
package main

import (
	"bufio"
	"encoding/binary"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"strconv"

	"github.com/pegwarden/pegwarden/bridge/internal/neural"
	"github.com/pegwarden/pegwarden/bridge/internal/seeboard/internal/patch"
)

// label is what the network should say, in the order that teach.py reads it.
type label struct {
	Kind        float32
	Tone        patch.Tone
	Right, Down float32
}

const (
	bare = iota
	taken
	covered
)

const viewsOfABoard = 5

func main() {
	if len(os.Args) < 3 {
		log.Fatal("usage: train SEED COUNT [FOLDER] >EXAMPLES")
	}
	out := bufio.NewWriter(os.Stdout)
	r := random{rand.New(rand.NewPCG(number(os.Args[1]), 0))}
	if count := int(number(os.Args[2])); len(os.Args) > 3 {
		cutPhotographs(out, r, os.Args[3], count)
	} else {
		drawBoards(out, r, count)
	}
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}

func drawBoards(out *bufio.Writer, r random, count int) {
	for range count / viewsOfABoard {
		b := newBoard(r)
		light := r.lighting()
		reference, _ := photograph(r, b.relative(r), bare, light)
		ground := reference.Ground()
		for range viewsOfABoard {
			kind := []int{bare, bare, bare, bare, taken, taken, taken, taken, taken, covered}[r.IntN(10)]
			now, truth := photograph(r, b, kind, r.changed(light))
			truth.label.Tone = truth.colour.times(light.gain).tone().Minus(ground)
			write(out, truth.label, now, reference, ground, ground)
		}
	}
}

func number(text string) uint64 {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		log.Fatal(err)
	}
	return n
}

// write leaves errors to Flush, which reports the first.
func write(out *bufio.Writer, l label, now, reference patch.Patch, nowGround, ground patch.Tone) {
	var input [patch.Pixels * patch.Channels]float32
	patch.Input(&input, now, reference, nowGround, ground)
	_ = binary.Write(out, binary.LittleEndian, l)
	for _, value := range input {
		_ = out.WriteByte(byte(int8(math.Round(float64(value) * neural.Units))))
	}
}
