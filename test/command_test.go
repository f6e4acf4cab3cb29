package test

import (
	"bytes"
	"database/sql"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	_ "modernc.org/sqlite"
	"rsc.io/qr"
)

func exitStatus(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	return 0
}

// TestCommandLine runs the scripts in testdata. "exits N ARGS" runs pegwarden and demands that status.
func TestCommandLine(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: map[string]func(*testscript.TestScript, bool, []string){
		"exits": func(script *testscript.TestScript, _ bool, args []string) {
			if status := exitStatus(script.Exec(binary(t), args[1:]...)); strconv.Itoa(status) != args[0] {
				script.Fatalf("the exit status is %d", status)
			}
		},
	}})
}

func refusesToServe(t *testing.T, listen, dir, cause string) {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.Command(binary(t), "serve", "--listen", listen, "--data", dir)
	command.Stderr = &stderr
	if status := exitStatus(command.Run()); status != 1 || !strings.Contains(stderr.String(), cause) {
		t.Errorf("status %d, want 1 and %q: %s", status, cause, &stderr)
	}
}

const anyPort = "127.0.0.1:0"

func TestABusyPortOrFolderIsRefusedAndTheFirstBridgePlaysOn(t *testing.T) {
	t.Parallel()
	g := serve(t).create(plainGame).seated()
	refusesToServe(t, strings.TrimPrefix(g.url, "http://"), t.TempDir(), "already in use")
	refusesToServe(t, anyPort, g.dir, "another Pegwarden is already using the data folder")
	g.play("place grenth")
}

func TestAnUnwritableDataFolderIsNamed(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "file"), nil, 0o600))
	refusesToServe(t, anyPort, filepath.Join(dir, "file", "data"), "cannot make the data folder "+dir)
	// A folder in the database's place stops even root from writing it.
	check(t, os.Mkdir(filepath.Join(dir, "pegwarden.db"), 0o700))
	refusesToServe(t, anyPort, dir, "cannot open "+dir)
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
			check(t, os.WriteFile(path, bytes.Repeat([]byte("garbage "), 1000), 0o600))
		} else {
			db, err := sql.Open("sqlite", path)
			check(t, err)
			_, err = db.Exec(statements)
			check(t, errors.Join(err, db.Close()))
		}
		before, err := os.ReadFile(path)
		check(t, err)
		refusesToServe(t, anyPort, dir, cause)
		if after, err := os.ReadFile(path); err != nil || !bytes.Equal(before, after) {
			t.Errorf("the %s database was changed", cause)
		}
	}
}

func TestTheDataFolderMayHaveAnyNameAndIsPrivate(t *testing.T) {
	t.Parallel()
	s := serve(t)
	s.dir = filepath.Join(t.TempDir(), "spiele #1 100% ü")
	s.restart()
	g := s.create(plainGame).seated()
	s.restart()
	g.play("place grenth")
	files, err := filepath.Glob(filepath.Join(s.dir, "pegwarden.db*"))
	check(t, err)
	for _, file := range files {
		data, err := os.ReadFile(file)
		check(t, err)
		info, err := os.Stat(file)
		if err != nil || bytes.Contains(data, []byte(g.tokens["light"])) || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("%s holds a seat token, or others can read it", file)
		}
	}
	if len(files) == 0 {
		t.Error("the database is not in its folder")
	}
}

func TestFlagsComeFromTheEnvironmentTooAndCtrlCStopsCleanly(t *testing.T) {
	t.Setenv("PEGWARDEN_KEY", "sesame")
	s := serve(t)
	g := s.create(plainGame)
	events := s.stream(g.path + "/events")
	if s.key != "sesame" {
		t.Errorf("the key is %q", s.key)
	}
	if err := s.process.Process.Signal(os.Interrupt); err != nil {
		skip(t, "this system cannot send Ctrl-C")
	}
	check(t, s.process.Wait())
	for range events { //nolint:revive // the stream must end
	}
}

func TestTheGreetingDrawsTheJoinLinkAsAQRCode(t *testing.T) {
	t.Parallel()
	s := serve(t)
	want, err := qr.Encode(s.url+"/?key="+s.key, qr.L)
	check(t, err)
	const margin, indent = 4, 2
	rows := slices.DeleteFunc(strings.Split(s.greeting, "\n"), func(line string) bool { return !strings.HasPrefix(line, "  █") })
	for y := range want.Size {
		for x := range want.Size {
			block := []rune(rows[(y+margin)/2])[x+margin+indent]
			if light := block == '█' || block == []rune("▀▄")[y%2]; light == want.Black(x, y) {
				t.Fatalf("module %d,%d is wrong in\n%s", x, y, s.greeting)
			}
		}
	}
}
