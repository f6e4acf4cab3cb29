package thisphone

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion/internal/screen"
	"github.com/pegwarden/pegwarden/companion/internal/web"
	"github.com/pegwarden/pegwarden/internal/collection"
	"github.com/pegwarden/pegwarden/internal/yield"
)

// save reads all that can fail before it sends anything, so that half a file is never taken for a whole one.
func (h handlers) save(c echo.Context) error {
	ctx := c.Request().Context()
	games, err := h.allGames()
	if err != nil {
		return err
	}
	files, err := h.gameFiles(ctx, games)
	if err != nil {
		return err
	}
	snapshot, err := h.Collections.Snapshot(time.Now())
	if err != nil {
		return web.Refuse(http.StatusInsufficientStorage, "The file could not be made, because %v.", err)
	}
	snapshot.Games, snapshot.GameFiles = len(games), files

	header := c.Response().Header()
	header.Set(echo.HeaderContentType, "application/zip")
	header.Set(echo.HeaderContentDisposition, `attachment; filename="pegwarden-`+snapshot.Taken.Format(time.DateOnly)+`.zip"`)
	// Large parts, since the service worker ends a stream that has many unread ones.
	const partSize = 4 << 20
	parts := bufio.NewWriterSize(flushing{c.Response()}, partSize)
	if err := snapshot.WriteFile(ctx, parts); err != nil {
		return err
	}
	return parts.Flush()
}

// flushing hands each part to the browser at once, since WebAssembly never gives back the memory that a whole file would take.
type flushing struct{ *echo.Response }

func (f flushing) Write(part []byte) (int, error) {
	defer f.Flush()
	return f.Response.Write(part)
}

// gameFiles leaves out a game whose file would show its secrets, or that will not open. The rows still have all that is known of it.
func (h handlers) gameFiles(ctx context.Context, games []bridge.Summary) (files []collection.GameFile, _ error) {
	for _, game := range games {
		if yield.Point(ctx); ctx.Err() != nil {
			return nil, ctx.Err()
		}
		table, err := h.Bridge.Table(game.ID)
		if err != nil {
			continue
		}
		if text, err := table.Record(); err == nil {
			name := fmt.Sprintf("%s-%s-%s.game", game.Created.Local().Format(time.DateOnly), game.Game, game.ID)
			files = append(files, collection.GameFile{Name: name, Text: text})
		}
	}
	return files, nil
}

// open puts a file's games aside, and then asks whether to use them.
func (h handlers) open(c echo.Context) error {
	var added collection.Summary
	contents, err := readUpload(c)
	if err == nil {
		added, err = h.Collections.Add(c.Request().Context(), contents)
	}
	if fault, isFiles := errors.AsType[collection.FileError](err); isFiles {
		return h.showOverview(c, http.StatusUnprocessableEntity, fault.Error())
	} else if err != nil {
		return problemOf(err)
	}
	return screen.Redirect(c, asidePath(added))
}

const errNoFile collection.FileError = "Choose the file first."

// readUpload returns the form's file. Its error is a collection.FileError.
func readUpload(c echo.Context) ([]byte, error) {
	web.LimitBody(c, collection.MaxFileSize+web.MaxBody)
	parts, err := c.Request().MultipartReader()
	if err != nil {
		return nil, errNoFile
	}
	for {
		var contents bytes.Buffer
		part, err := parts.NextPart()
		if err == nil && part.FileName() != "" {
			contents.Grow(int(min(max(c.Request().ContentLength, 0), collection.MaxFileSize)) + bytes.MinRead)
			if _, err = contents.ReadFrom(part); err == nil {
				return contents.Bytes(), nil
			}
		}
		switch _, isTooLarge := errors.AsType[*http.MaxBytesError](err); {
		case isTooLarge:
			return nil, collection.FileError(fmt.Sprintf("That file is too large: it may be %d MiB at most.", collection.MaxFileSize>>20))
		case errors.Is(err, io.EOF):
			return nil, errNoFile
		case err != nil:
			return nil, collection.FileError("That file could not be read to its end. Choose it again.")
		}
	}
}
