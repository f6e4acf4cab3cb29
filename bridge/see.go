package bridge

import (
	"image"
	"io"
	"strings"

	"github.com/pegwarden/pegwarden/bridge/internal/picture"
	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
	"github.com/pegwarden/pegwarden/bridge/internal/seeboard"
	"github.com/pegwarden/pegwarden/bridge/internal/seepaper"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// BoardReader reads the counters in pictures of a board, and needs no Bridge. It is for one goroutine at a time.
// Spots are a character each: l for light, d for dark, a full stop for empty, and ? for unsure.
// A layout, picture or list of spots that is refused gives ErrInvalid.
type BoardReader struct {
	// own is nil for the printed board, and taught is nil until own has had a lesson.
	own      *seeboard.Board
	taught   *seeboard.Reader
	counters seepaper.Counters
}

// NewBoardReader reads the board that a layout file describes or, if layout is nil, Pegwarden's printed board.
func NewBoardReader(layout io.Reader) (*BoardReader, error) {
	if layout == nil {
		return &BoardReader{}, nil
	}
	file, err := io.ReadAll(io.LimitReader(layout, seeboard.MaxLayoutBytes+1))
	if err != nil {
		return nil, err
	}
	parsed, err := seeboard.ParseLayout(file)
	if err != nil {
		return nil, invalid(err)
	}
	return &BoardReader{own: &seeboard.Board{Layout: parsed}}, nil
}

// Learn teaches the reader from a JPEG or PNG whose spots are known. A ? teaches nothing about its spot.
// A layout's corners must be roughly those of the first such picture. After an error, the reader is as it was.
func (r *BoardReader) Learn(file io.Reader, spots string) error {
	known, err := seeboard.ParseSpots(spots, r.spots())
	if err != nil {
		return invalid(err)
	}
	photo, err := readPicture(file)
	if err != nil {
		return err
	}
	if r.own == nil {
		return invalid(r.learnPrinted(photo, string(known)))
	}
	board, err := r.own.Learn(photo, known)
	if err != nil {
		return invalid(err)
	}
	taught, err := seeboard.NewReader(board)
	if err == nil {
		r.own, r.taught = &board, taught
	}
	return invalid(err)
}

func (r *BoardReader) learnPrinted(photo image.Image, spots string) error {
	reading, err := seepaper.Read(photo, seepaper.Hints{Counters: r.counters})
	if err != nil {
		return err
	}
	counters, err := r.counters.Learn(reading, spots)
	if err == nil {
		r.counters = counters
	}
	return err
}

// Read gives the spots in a JPEG or PNG. advice is a sentence if something troubles the whole picture.
// A sound picture in which the board cannot be found is no error: every spot is unsure, and advice says why.
func (r *BoardReader) Read(file io.Reader) (spots, advice string, err error) {
	photo, err := readPicture(file)
	switch {
	case err != nil:
		return "", "", err
	case r.own == nil:
		reading, problem := seepaper.Read(photo, seepaper.Hints{Counters: r.counters})
		if problem != nil {
			return strings.Repeat("?", r.spots()), problem.Error(), nil //nolint:nilerr // The file is sound.
		}
		return reading.String(), string(reading.Problem), nil
	case r.taught == nil:
		reading, err := seeboard.ReadUntaught(r.own.Layout, photo)
		return reading.String(), reading.Problem, invalid(err)
	default:
		reading := r.taught.Read(photo, nil)
		return reading.String(), reading.Problem, nil
	}
}

func (r *BoardReader) spots() int {
	if r.own == nil {
		return pegs.HoleCount
	}
	return len(r.own.Layout.Spots)
}

func readPicture(file io.Reader) (image.Image, error) {
	data, err := io.ReadAll(io.LimitReader(file, picture.MaxBytes+1))
	if err != nil {
		return nil, err
	}
	photo, err := picture.Decode(data)
	return photo, invalid(err)
}

func invalid(err error) error {
	if err == nil {
		return nil
	}
	return refusal.As(refusal.ErrInvalid, err)
}
