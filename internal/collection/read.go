package collection

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/pegwarden/pegwarden/internal/keyvalue"
)

// The limits on a file. The first is for its caller to enforce, before it is all in memory.
const (
	MaxFileSize     = 128 << 20
	maxUnpackedSize = 1 << 30
	maxRowSize      = 32 << 20
	maxManifestSize = 64 << 10
)

// FileError says why a file is refused, in whole sentences for a player.
type FileError string

func (e FileError) Error() string { return string(e) }

const (
	chooseOurs = " Choose one that was made with “Save everything in one file”. Its name ends in .zip."

	errEmptyFile   FileError = "That file is empty. It may not have finished downloading, so copy it to this phone again."
	errCutShort    FileError = "That file has been cut short, or its end is damaged. Copy it to this phone again, or choose another."
	errDamagedFile FileError = "That file is damaged: it has changed since it was saved. Copy it to this phone again, or choose another."
	errForeign     FileError = "That file is not one in which Pegwarden saved everything." + chooseOurs
	errUnpacked    FileError = "That is only one part of the file that Pegwarden saved. Choose the whole file, whose name ends in .zip."
	errGameFile    FileError = "That is a game file, which has only one game. To open it, go to “All games”, and tap “Open a game file”."
	errComputers   FileError = "That is a backup from a computer, which only a computer can restore. To bring a game from there, save it as a game file, and open that under “All games”."
)

// file is one whose manifest has been read.
type file struct {
	manifest
	rows *zip.File
}

func openFile(contents []byte) (*file, error) {
	archive, err := zip.NewReader(bytes.NewReader(contents), int64(len(contents)))
	if err != nil {
		return nil, explainNoArchive(contents)
	}
	// Some systems unpack a download, and whoever packs it again gets a folder round the members.
	at := slices.IndexFunc(archive.File, func(member *zip.File) bool { return path.Base(nameOf(member)) == manifestName })
	if at < 0 {
		return nil, errForeign
	}
	about, err := readManifest(archive.File[at])
	if err != nil {
		return nil, err
	}
	beside := path.Join(path.Dir(nameOf(archive.File[at])), rowsName)
	if at = slices.IndexFunc(archive.File, func(member *zip.File) bool { return path.Clean(nameOf(member)) == beside }); at < 0 {
		return nil, errDamagedFile
	}
	if archive.File[at].UncompressedSize64 > maxUnpackedSize {
		return nil, FileError(fmt.Sprintf("That file is too large: once it is unpacked, it may be %d MiB at most.", maxUnpackedSize>>20))
	}
	return &file{about, archive.File[at]}, nil
}

// nameOf mends the backslashes that some of Windows's own tools write.
func nameOf(member *zip.File) string { return strings.ReplaceAll(member.Name, `\`, "/") }

// explainNoArchive says what a file is instead.
func explainNoArchive(contents []byte) FileError {
	start := "\n" + strings.TrimPrefix(string(contents[:min(len(contents), 1024)]), "\uFEFF")
	switch {
	case len(contents) == 0:
		return errEmptyFile
	case strings.HasPrefix(start, "\nPK"):
		return errCutShort
	case strings.HasPrefix(start, "\nSQLite format 3"):
		return errComputers
	case strings.Contains(start, `"program": "`+program+`"`):
		return errUnpacked
	case strings.Contains(start, "\ngame:"):
		return errGameFile
	default:
		return errForeign
	}
}

func readManifest(member *zip.File) (about manifest, _ error) {
	if member.UncompressedSize64 > maxManifestSize {
		return about, errForeign
	}
	reader, err := member.Open()
	if err != nil {
		return about, errDamagedFile
	}
	defer reader.Close()
	text, err := io.ReadAll(reader)
	if err != nil {
		return about, errDamagedFile
	}
	// A later format may have changed any field but these two, and a field of the wrong type does not keep the others from being read.
	err = json.Unmarshal(text, &about)
	switch _, isGarbled := errors.AsType[*json.SyntaxError](err); {
	case isGarbled:
		return about, errDamagedFile
	case about.Program != program:
		return about, errForeign
	case about.Format > Format:
		return about, FileError("A later version of Pegwarden saved that file, and this one cannot read it. Connect to the internet, and open Pegwarden's home page to get the new version.")
	case err != nil || about.Format < 1 || about.Games < 0:
		return about, errDamagedFile
	default:
		return about, nil
	}
}

// A batch ends at whichever of these comes first, so that a tap waits for only a moment.
const (
	rowsAtOnce  = 500
	bytesAtOnce = 1 << 20
)

// readRows hands over the rows in batches. Damage may be found only after all but the last, as the archive's checksum is at their end.
func (f *file) readRows(take func([]keyvalue.Row) error) error {
	member, err := f.rows.Open()
	if err != nil {
		return errDamagedFile
	}
	defer member.Close()
	reader := bufio.NewReader(member)
	var batch []keyvalue.Row
	lastKey, size := "", 0
	for range f.Rows {
		key, hasKey := readPart(reader)
		value, hasValue := readPart(reader)
		if !hasKey || !hasValue || string(key) <= lastKey || !keyvalue.IsKey(string(key)) {
			return errDamagedFile
		}
		lastKey, size = string(key), size+len(value)
		if batch = append(batch, keyvalue.Row{Key: lastKey, Value: value}); len(batch) == rowsAtOnce || size >= bytesAtOnce {
			if err := take(batch); err != nil {
				return err
			}
			batch, size = nil, 0
		}
	}
	if _, err := reader.ReadByte(); !errors.Is(err, io.EOF) {
		return errDamagedFile
	}
	return take(batch)
}

func readPart(reader *bufio.Reader) ([]byte, bool) {
	size, err := binary.ReadUvarint(reader)
	if err != nil || size > maxRowSize {
		return nil, false
	}
	part := make([]byte, size)
	_, err = io.ReadFull(reader, part)
	return part, err == nil
}
