package commands_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"image/jpeg"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/internal/testkit/dicerenders"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/program"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

// see runs one of the see commands in a folder that has some files.
func see(t *testing.T, dir string, files map[string][]byte, args ...string) (stdout, stderr string, status int) {
	t.Helper()
	for name, content := range files {
		expect.NoError(t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	var out, errs bytes.Buffer
	command := exec.Command(program.Path(t), append([]string{"see"}, args...)...)
	command.Dir, command.Stdin, command.Stdout, command.Stderr = dir, bytes.NewReader(files["stdin"]), &out, &errs
	status = program.ExitStatus(command.Run())
	return out.String(), errs.String(), status
}

func TestSeeDiceGivesALineForEachFileAndGoesOnAfterARefusal(t *testing.T) {
	t.Parallel()
	mixed := dicerenders.Named("two-black-one-white.jpg").JPEG
	photo, err := jpeg.Decode(bytes.NewReader(mixed))
	expect.NoError(t, err)
	var drawing bytes.Buffer
	expect.NoError(t, png.Encode(&drawing, photo))
	files := map[string][]byte{
		"a.jpg": mixed, "b.png": drawing.Bytes(), "stdin": mixed, "side.jpg": dicerenders.Named("oblique-black.jpg").JPEG,
		"cut.jpg": mixed[:len(mixed)/2], "phone.heic": []byte("\x00\x00\x00\x18ftypheic"), "huge.jpg": append(slices.Clone(mixed), make([]byte, 25<<20)...),
	}
	names := []string{"cut.jpg", "a.jpg", "phone.heic", "b.png", "huge.jpg", "missing.jpg", "-", "side.jpg"}
	refusals := map[string]string{"cut.jpg": "cut short", "phone.heic": "HEIC", "huge.jpg": "25 MiB", "missing.jpg": "missing.jpg"}
	stdout, stderr, status := see(t, t.TempDir(), files, append([]string{"dice", "--json"}, names...)...)
	lines := slices.Collect(strings.Lines(stdout))
	if status != 1 || len(lines) != len(names) {
		t.Fatalf("status %d, and %s%s", status, stdout, stderr)
	}
	for i, name := range names {
		var seen struct {
			File, Error string
			Sure        bool
			Dice        []struct {
				Face   int
				Colour string
			}
		}
		expect.NoError(t, json.Unmarshal([]byte(lines[i]), &seen))
		var dice []string
		for _, die := range seen.Dice {
			dice = append(dice, die.Colour+" "+string(rune('0'+die.Face)))
		}
		slices.Sort(dice)
		cause, isRefused := refusals[name]
		switch {
		case seen.File != name || seen.Dice == nil || seen.Sure != (!isRefused && name != "side.jpg"):
			t.Errorf("%s: %s", name, lines[i])
		case isRefused && (!strings.Contains(seen.Error, cause) || !strings.Contains(stderr, name+": "+seen.Error)):
			t.Errorf("%s is refused with %q and %q", name, seen.Error, stderr)
		case seen.Sure && strings.Join(dice, ", ") != "black 1, black 2, white 1":
			t.Errorf("%s shows %q", name, dice)
		}
	}
}

func TestSeeDiceSpeaksInSentencesAndNeverReplacesAMarkedPicture(t *testing.T) {
	t.Parallel()
	dir, pair := t.TempDir(), dicerenders.Named("two-black.jpg").JPEG
	files := map[string][]byte{"pair.jpg": pair, "bare.jpg": dicerenders.Named("empty-cloth.jpg").JPEG}
	stdout, stderr, status := see(t, dir, files, "dice", "--mark", "out", "pair.jpg", "pair.jpg", "bare.jpg")
	want := "pair.jpg: black 2 and black 2. The marked picture is out/pair-marked.jpg.\n" +
		"pair.jpg: black 2 and black 2. The marked picture is out/pair-marked-2.jpg.\n" +
		"bare.jpg: No dice can be seen. The marked picture is out/bare-marked.jpg.\n"
	if status != 0 || filepath.ToSlash(stdout) != want {
		t.Fatalf("status %d, and %s%s", status, stdout, stderr)
	}
	file, err := os.ReadFile(filepath.Join(dir, "out", "pair-marked-2.jpg"))
	expect.NoError(t, err)
	marked, err := jpeg.Decode(bytes.NewReader(file))
	expect.NoError(t, err)
	green := 0
	for i := range marked.Bounds().Dx() * marked.Bounds().Dy() {
		if r, g, b, _ := marked.At(i%marked.Bounds().Dx(), i/marked.Bounds().Dx()).RGBA(); g > 0xc000 && r < 0x7000 && b < 0xa000 {
			green++
		}
	}
	if green < 500 {
		t.Errorf("only %d pixels are marked", green)
	}
}

func TestASignalEndsSeeInTheMiddleOfABatch(t *testing.T) {
	t.Parallel()
	for _, thing := range []string{"dice", "board"} {
		command := exec.Command(program.Path(t), "see", thing, "--json", "missing.jpg", "-")
		input, err := command.StdinPipe()
		expect.NoError(t, err)
		output, err := command.StdoutPipe()
		expect.NoError(t, err)
		expect.NoError(t, command.Start())
		// After its first line, it waits for a picture that never comes.
		_, err = bufio.NewReader(output).ReadString('\n')
		expect.NoError(t, err)
		if command.Process.Signal(syscall.SIGTERM) != nil {
			_ = input.Close()
			_ = command.Wait()
			toolbox.Skip(t, "this system cannot send Ctrl-C")
		}
		patience := time.AfterFunc(20*time.Second, func() { _ = input.Close() })
		if err := command.Wait(); !patience.Stop() || err == nil {
			t.Errorf("see %s went on after the signal, and ended with %v", thing, err)
		}
	}
}
