package ownboard

import (
	"context"
	"fmt"
	"hash/crc32"
	"net/http"
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/ui"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/prose"
)

const (
	corners = 4
	// mostUndone is how many changes can be undone.
	mostUndone = 60
)

// draft is a board that is being set up. Its board has no picture if there is none.
type draft struct {
	board  bridge.OwnBoard
	before []bridge.OwnBoard
	// Once every mark is made, holes is what the camera last read, as OwnBoard.Try gives it, or else problem says why it could not.
	holes, problem string
}

func (d *draft) isMarked() bool { return len(d.board.Marks) == corners+pegs.HoleCount }

func (d *draft) become(board bridge.OwnBoard, err error) error {
	if err != nil {
		return err
	}
	if d.board.Picture != nil {
		d.before = append(slices.Clone(d.before[max(len(d.before)+1-mostUndone, 0):]), d.board)
	}
	d.board = board
	return nil
}

func (d *draft) undo() {
	if last := len(d.before) - 1; last >= 0 {
		d.board, d.before = d.before[last], d.before[:last]
	}
}

func (d *draft) takePicture(ctx context.Context, camera bridge.CameraView) error {
	if camera.Picture == nil {
		return web.Refuse(http.StatusConflict, "%s", whyNoPicture(ctx, camera))
	}
	return d.become(d.board.WithPicture(camera.Picture))
}

func whyNoPicture(ctx context.Context, camera bridge.CameraView) string {
	if ui.InPocket(ctx) {
		return "The camera is not sending pictures. If it does not start in a moment, go back and start it again."
	}
	if camera.Device.Connected && camera.Picture == nil {
		return "The camera's picture is hidden, because it is being used for a game with secrets. Stop using it for that game on the Hardware page."
	}
	return "The camera is not sending pictures. If it is a phone, keep the Camera page open on it."
}

// check reads what the camera sees, once every mark is made.
func (d *draft) check(ctx context.Context, camera bridge.CameraView) {
	var err error
	switch d.holes, d.problem = "", ""; {
	case !d.isMarked():
	case camera.Picture == nil:
		d.problem = whyNoPicture(ctx, camera)
	default:
		if d.holes, err = d.board.Try(camera.Picture); err != nil {
			d.problem = ui.Reason(err)
		}
	}
}

// holesThatAre names the holes that were read in one way, such as "Grenth's hole 2 and Lyssa's hole 5". It counts them if they are many.
func (d *draft) holesThatAre(reading string) string {
	var names []string
	for i, hole := range d.holes {
		if string(hole) == reading {
			names = append(names, markName(corners+i))
		}
	}
	if len(names) > 3 {
		return fmt.Sprint(len(names), " holes")
	}
	return prose.Listed(names, "and")
}

func (d *draft) has(reading string) bool { return strings.Contains(d.holes, reading) }

func domainOf(mark int) pegs.God { return pegs.God((mark - corners) / pegs.HolesPerDomain) }

// placeOf counts a mark from 1, among the corners or in its domain.
func placeOf(mark int) int {
	if mark < corners {
		return mark + 1
	}
	return (mark-corners)%pegs.HolesPerDomain + 1
}

func markName(mark int) string {
	if mark < corners {
		return fmt.Sprint("corner ", placeOf(mark))
	}
	return fmt.Sprintf("%s's hole %d", domainOf(mark).Title(), placeOf(mark))
}

func pictureID(board bridge.OwnBoard) string {
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(board.Picture))
}
