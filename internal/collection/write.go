package collection

import (
	"archive/zip"
	"bufio"
	"compress/flate"
	"context"
	"encoding/binary"
	"encoding/json"
	"io"
	"time"

	"github.com/pegwarden/pegwarden/internal/keyvalue"
	"github.com/pegwarden/pegwarden/internal/yield"
)

// A file is a zip archive. Only these two members are read from it.
const (
	// manifestName has a manifest, as JSON.
	manifestName = "pegwarden.json"
	// rowsName has every row, in order: the key and then the value, each after its length as an unsigned varint.
	rowsName = "rows.bin"
)

// program marks a manifest as ours.
const program = "Pegwarden"

type manifest struct {
	Program string    `json:"program"`
	Format  int       `json:"format"`
	Saved   time.Time `json:"saved"`
	Games   int       `json:"games"`
	Rows    int       `json:"rows"`
}

const readMe = `This file has everything that Pegwarden had stored on one phone.

To bring it back, on any phone, open Pegwarden, go to "This phone", and choose
this whole file there. Do not unpack it first.

The folder "games" has a game file for each game, which any Pegwarden can open
under "All games". An unfinished game with secrets has no game file. It is in
rows.bin with its secrets, so do not give this file to its other players.
`

// GameFile is one game as text, which goes into a file so that a computer can open it.
type GameFile struct{ Name, Text string }

// Snapshot is the whole of a collection at one moment.
type Snapshot struct {
	Taken time.Time
	// Games is how many it has, and GameFiles has those that may be given out.
	Games     int
	GameFiles []GameFile

	rows []keyvalue.Row
}

// Snapshot reads the collection in use, while no move can be stored. The caller fills in what it says of the games.
func (k *Keeper) Snapshot(now time.Time) (*Snapshot, error) {
	inUse, err := InUse(k.db)
	if err != nil {
		return nil, err
	}
	rows, err := inUse.Scan(keyvalue.Prefixed(""), keyvalue.Ascending, -1)
	return &Snapshot{Taken: now, rows: rows}, err
}

// WriteFile writes the file that Keeper.Add reads. It fails only if the writer does.
func (s *Snapshot) WriteFile(ctx context.Context, w io.Writer) error {
	about, err := json.MarshalIndent(manifest{Program: program, Format: Format, Saved: s.Taken.UTC().Truncate(time.Second), Games: s.Games, Rows: len(s.rows)}, "", "  ")
	if err != nil {
		return err
	}
	texts := []GameFile{{"README.txt", readMe}, {manifestName, string(about) + "\n"}}
	for _, game := range s.GameFiles {
		texts = append(texts, GameFile{"games/" + game.Name, game.Text})
	}
	archive := newArchive(w)
	create := func(name string) (io.Writer, error) {
		return archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: s.Taken})
	}
	for _, text := range texts {
		yield.Point(ctx)
		member, err := create(text.Name)
		if err == nil {
			_, err = io.WriteString(member, text.Text)
		}
		if err != nil {
			return err
		}
	}
	member, err := create(rowsName)
	if err != nil {
		return err
	}
	if err := writeRows(ctx, member, s.rows); err != nil {
		return err
	}
	return archive.Close()
}

// newArchive compresses quickly, as a phone is slow, and most of a large file is pictures that will not compress.
func newArchive(w io.Writer) *zip.Writer {
	archive := zip.NewWriter(w)
	compressor, _ := flate.NewWriter(nil, flate.BestSpeed) // it fails only for an unknown level
	archive.RegisterCompressor(zip.Deflate, func(member io.Writer) (io.WriteCloser, error) {
		compressor.Reset(member)
		return compressor, nil
	})
	return archive
}

func writeRows(ctx context.Context, w io.Writer, rows []keyvalue.Row) error {
	const rowsBetweenYields = 16
	buffered := bufio.NewWriter(w)
	for i, row := range rows {
		if i%rowsBetweenYields == 0 {
			yield.Point(ctx)
		}
		head := append(binary.AppendUvarint(buffered.AvailableBuffer(), uint64(len(row.Key))), row.Key...)
		// Flush reports any failure.
		_, _ = buffered.Write(binary.AppendUvarint(head, uint64(len(row.Value))))
		_, _ = buffered.Write(row.Value)
	}
	return buffered.Flush()
}
