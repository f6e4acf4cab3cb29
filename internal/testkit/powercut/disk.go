package powercut

import (
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

// Files is the content of a folder, by name.
type Files map[string][]byte

// InNewFolder writes the files to a temporary folder.
func (f Files) InNewFolder(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	for name, data := range f {
		expect.NoError(t, os.WriteFile(filepath.Join(dir, name), data, 0o600))
	}
	return dir
}

// FilesIn reads the files of a folder, and not those of its folders.
func FilesIn(t testing.TB, dir string) Files {
	t.Helper()
	entries, err := os.ReadDir(dir)
	expect.NoError(t, err)
	files := Files{}
	for _, entry := range entries {
		if !entry.IsDir() {
			files[entry.Name()], err = os.ReadFile(filepath.Join(dir, entry.Name()))
			expect.NoError(t, err)
		}
	}
	return files
}

type file struct {
	synced []byte
	// unsynced has the writes and truncations since.
	unsynced []Call
}

// Disk is one folder, on a disk that keeps only what has been synced.
type Disk struct {
	// names has, for each name, the file that it had when the folder was last synced, and each that it has had since. nil is none.
	names map[string][]*file
}

// NewDisk returns a disk on which some files are safe.
func NewDisk(files Files) *Disk {
	d := &Disk{names: map[string][]*file{}}
	for name, data := range files {
		d.names[name] = []*file{{synced: slices.Clone(data)}}
	}
	return d
}

func (d *Disk) fileNamed(name string) *file {
	if d.names[name] == nil {
		d.names[name] = []*file{nil}
	}
	return d.names[name][len(d.names[name])-1]
}

// Apply makes one call.
func (d *Disk) Apply(call Call) {
	switch {
	case call.Kind == Send:
	case call.File == ".":
		for name, files := range d.names {
			d.names[name] = files[len(files)-1:]
		}
	default:
		d.applyToFile(call, d.fileNamed(call.File))
	}
}

func (d *Disk) applyToFile(call Call, f *file) {
	switch call.Kind {
	case Create:
		if f == nil {
			d.names[call.File] = append(d.names[call.File], &file{})
		}
	case Remove:
		d.names[call.File] = append(d.names[call.File], nil)
	case Sync:
		f.synced, f.unsynced = withAll(f.synced, f.unsynced), nil
	default:
		f.unsynced = append(f.unsynced, call)
	}
}

// withAll may change data.
func withAll(data []byte, calls []Call) []byte {
	for _, call := range calls {
		if end := call.Offset + len(call.Data); end > len(data) {
			data = append(data, make([]byte, end-len(data))...)
		} else if call.Kind == Truncate {
			data = data[:end]
		}
		copy(data[call.Offset:], call.Data)
	}
	return data
}

// Whole returns the files as the program sees them, which is how a kill leaves them.
func (d *Disk) Whole() Files {
	files := Files{}
	for name := range d.names {
		if f := d.fileNamed(name); f != nil {
			files[name] = withAll(slices.Clone(f.synced), f.unsynced)
		}
	}
	return files
}

// Cut returns what a power cut might leave now. Since the last sync of each, a file may or may not have been made or
// removed, and its writes have all been dropped, or all kept, or each been torn.
func (d *Disk) Cut(random *rand.Rand) Files {
	files := Files{}
	for _, name := range slices.Sorted(maps.Keys(d.names)) {
		f := d.names[name][random.IntN(len(d.names[name]))]
		if f == nil {
			continue
		}
		var landed []Call
		switch random.IntN(4) {
		case 0:
		case 1:
			landed = f.unsynced
		default:
			for _, call := range f.unsynced {
				landed = append(landed, torn(call, random)...)
			}
		}
		files[name] = withAll(slices.Clone(f.synced), landed)
	}
	return files
}

const sectorSize = 512

// torn keeps a call, drops it, or tears it: then its part in each sector is kept, dropped or turned to noise.
// The bytes round a write are not harmed, which is what SQLite assumes of a disk.
func torn(call Call, random *rand.Rand) (parts []Call) {
	switch random.IntN(3) {
	case 0:
		return nil
	case 1:
		return []Call{call}
	}
	for at, rest := call.Offset, call.Data; len(rest) > 0; {
		part := slices.Clone(rest[:min(len(rest), sectorSize-at%sectorSize)])
		fate := random.IntN(5)
		for i := 0; fate == 0 && i < len(part); i++ {
			part[i] = byte(random.Uint32())
		}
		if fate != 1 {
			parts = append(parts, Call{Kind: Write, Offset: at, Data: part})
		}
		at, rest = at+len(part), rest[len(part):]
	}
	return parts
}
