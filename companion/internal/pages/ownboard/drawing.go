package ownboard

import (
	"fmt"
	"strconv"

	"github.com/pegwarden/pegwarden/bridge"
)

// pageData is what the page shows. kept has no picture if the table has no board of its own.
type pageData struct {
	camera bridge.CameraView
	kept   bridge.OwnBoard
	draft  draft
	// game is the ID of the one for which a phone alone is aiming its camera.
	game string
}

// subject is what the page's forms were drawn for. It leaves out the marks, so that quick taps all count.
func (p pageData) subject() string { return pictureID(p.kept) + pictureID(p.draft.board) }

// frame is the part of a board's picture that is shown: all of it until the corners are marked, and then the board.
type frame struct{ left, top, width, height float64 }

func frameOf(board bridge.OwnBoard) frame {
	if len(board.Marks) < corners {
		return frame{0, 0, float64(board.Width), float64(board.Height)}
	}
	low, high := board.Marks[0], board.Marks[0]
	for _, at := range board.Marks {
		low, high = [2]float64{min(low[0], at[0]), min(low[1], at[1])}, [2]float64{max(high[0], at[0]), max(high[1], at[1])}
	}
	margin := 0.05 * max(high[0]-low[0], high[1]-low[1])
	return frame{low[0] - margin, low[1] - margin, high[0] - low[0] + 2*margin, high[1] - low[1] + 2*margin}
}

func (f frame) viewBox() string {
	return fmt.Sprintf("%.1f %.1f %.1f %.1f", f.left, f.top, f.width, f.height)
}

// placing puts a mark at a pixel. A mark is drawn in about the pixels of a small phone's screen.
func (f frame) placing(at [2]float64) string {
	return fmt.Sprintf("translate(%.1f %.1f) scale(%.3f)", at[0], at[1], max(f.width, f.height)/336)
}

// markLabel is such as "G3" for a hole. No two gods begin with the same letter.
func markLabel(mark int) string {
	if mark < corners {
		return ""
	}
	return domainOf(mark).Title()[:1] + strconv.Itoa(placeOf(mark))
}

// readingOf is how a mark's hole was read, or "" if it has not been, or "corner".
func readingOf(holes string, mark int) string {
	switch {
	case mark < corners:
		return "corner"
	case holes == "":
		return ""
	}
	return holes[mark-corners:][:1]
}
