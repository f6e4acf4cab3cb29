package storage_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/program"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

func TestABackupTakenInMidPlayIsAWholeTable(t *testing.T) {
	t.Parallel()
	g := testserver.StartBinary(t).Create(samplegames.SixGods).Seated().Play("place grenth", "place kormir")
	restored := filepath.Join(t.TempDir(), "odd ?#% name")
	expect.NoError(t, os.Mkdir(restored, 0o700))
	file := filepath.Join(restored, "pegwarden.db")
	backup := exec.Command(program.Path(t), "backup", "--data", g.Dir, file)
	expect.NoError(t, backup.Start())
	done := make(chan error, 1)
	go func() { done <- backup.Wait() }()
	for len(done) == 0 {
		g.Play("place lyssa").Post("light", "undo", "").Is(200)
	}
	expect.NoError(t, <-done)
	if info, err := os.Stat(file); err != nil || info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("others can read the table key: %v", err)
	}
	said, err := exec.Command(program.Path(t), "backup", "--data", g.Dir, file).CombinedOutput()
	if program.ExitStatus(err) != 1 || !strings.Contains(string(said), "is there already") {
		t.Errorf("a second backup gave %v: %s", err, said)
	}

	key := g.Key
	g.Dir = restored
	if g.Restart(); g.Key != key {
		t.Errorf("the key was %s, and is %s", key, g.Key)
	}
	if g.Replay().Moves() == 3 {
		g.Post("light", "undo", "").Is(200)
	}
	g.Play("place dwayna").HasMoves("place light grenth", "place dark kormir", "place light dwayna")
}
