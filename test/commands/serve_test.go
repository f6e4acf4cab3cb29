package commands_test

import (
	"bytes"
	"database/sql"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"rsc.io/qr"

	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/program"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

func refusesToServe(t *testing.T, listen, dir, cause string) {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.Command(program.Path(t), "serve", "--listen", listen, "--data", dir)
	command.Stderr = &stderr
	if status := program.ExitStatus(command.Run()); status != 1 || !strings.Contains(stderr.String(), cause) {
		t.Errorf("status %d, want 1 and %q: %s", status, cause, &stderr)
	}
}

func TestABusyPortOrFolderIsRefusedAndTheFirstBridgePlaysOn(t *testing.T) {
	t.Parallel()
	g := testserver.StartBinary(t).Create(samplegames.SixGods).Seated()
	refusesToServe(t, strings.TrimPrefix(g.URL, "http://"), t.TempDir(), "already in use")
	refusesToServe(t, program.AnyPort, g.Dir, "another Pegwarden is already using the data folder")
	g.Play("place grenth")
}

func TestAnUnwritableDataFolderIsNamed(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	expect.NoError(t, os.WriteFile(filepath.Join(dir, "file"), nil, 0o600))
	refusesToServe(t, program.AnyPort, filepath.Join(dir, "file", "data"), "cannot make the data folder "+dir)
	// A folder in the database's place stops even root from writing it.
	expect.NoError(t, os.Mkdir(filepath.Join(dir, "pegwarden.db"), 0o700))
	refusesToServe(t, program.AnyPort, dir, "cannot open "+dir)
}

func TestADamagedForeignOrNewerDatabaseIsLeftAsItIs(t *testing.T) {
	t.Parallel()
	for cause, statements := range map[string]string{
		"damaged":         "",
		"other program's": "CREATE TABLE recipes (name)",
		"newer Pegwarden": "PRAGMA application_id = 0x50454757; PRAGMA user_version = 999; CREATE TABLE games (id)",
	} {
		dir := t.TempDir()
		path := filepath.Join(dir, "pegwarden.db")
		if statements == "" {
			expect.NoError(t, os.WriteFile(path, bytes.Repeat([]byte("garbage "), 1000), 0o600))
		} else {
			db, err := sql.Open("sqlite", path)
			expect.NoError(t, err)
			_, err = db.Exec(statements)
			expect.NoError(t, errors.Join(err, db.Close()))
		}
		before, err := os.ReadFile(path)
		expect.NoError(t, err)
		refusesToServe(t, program.AnyPort, dir, cause)
		if after, err := os.ReadFile(path); err != nil || !bytes.Equal(before, after) {
			t.Errorf("the %s database was changed", cause)
		}
	}
}

func TestTheDataFolderMayHaveAnyNameAndIsPrivate(t *testing.T) {
	t.Parallel()
	s := testserver.StartBinary(t)
	s.Dir = filepath.Join(t.TempDir(), "spiele #1 100% ü")
	s.Restart()
	g := s.Create(samplegames.SixGods).Seated()
	s.Restart()
	g.Play("place grenth")
	files, err := filepath.Glob(filepath.Join(s.Dir, "pegwarden.db*"))
	expect.NoError(t, err)
	for _, file := range files {
		data, err := os.ReadFile(file)
		expect.NoError(t, err)
		info, err := os.Stat(file)
		if err != nil || bytes.Contains(data, []byte(g.Tokens["light"])) || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("%s holds a seat token, or others can read it", file)
		}
	}
	if len(files) == 0 {
		t.Error("the database is not in its folder")
	}
}

func TestFlagsComeFromTheEnvironmentTooAndCtrlCStopsCleanly(t *testing.T) {
	t.Setenv("PEGWARDEN_KEY", "sesame")
	s := testserver.StartBinary(t)
	g := s.Create(samplegames.SixGods)
	events := s.Stream(g.Path + "/events")
	if s.Key != "sesame" {
		t.Errorf("the key is %q", s.Key)
	}
	if err := s.Command.Process.Signal(os.Interrupt); err != nil {
		toolbox.Skip(t, "this system cannot send Ctrl-C")
	}
	expect.NoError(t, s.Command.Wait())
	for range events { //nolint:revive // the stream must end
	}
}

func TestTheGreetingDrawsTheJoinLinkAsAQRCode(t *testing.T) {
	t.Parallel()
	s := testserver.StartBinary(t)
	want, err := qr.Encode(s.URL+"/?key="+s.Key, qr.L)
	expect.NoError(t, err)
	const margin, indent = 4, 2
	rows := slices.DeleteFunc(strings.Split(s.Greeting, "\n"), func(line string) bool { return !strings.HasPrefix(line, "  █") })
	for y := range want.Size {
		for x := range want.Size {
			block := []rune(rows[(y+margin)/2])[x+margin+indent]
			if light := block == '█' || block == []rune("▀▄")[y%2]; light == want.Black(x, y) {
				t.Fatalf("module %d,%d is wrong in\n%s", x, y, s.Greeting)
			}
		}
	}
}

func TestANewKeyShutsOutOldTokens(t *testing.T) {
	t.Parallel()
	g := testserver.StartBinary(t).Create(samplegames.SixGods).Seated()
	g.Flags = []string{"--key", "new"}
	g.Restart()
	g.Post("light", "moves", `{"move": "place grenth"}`).Is(401)
}
