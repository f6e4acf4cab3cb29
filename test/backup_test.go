package test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestABackupTakenInMidPlayIsAWholeTable(t *testing.T) {
	t.Parallel()
	g := serve(t).create(plainGame).seated().play("place grenth", "place kormir")
	restored := filepath.Join(t.TempDir(), "odd ?#% name")
	check(t, os.Mkdir(restored, 0o700))
	file := filepath.Join(restored, "pegwarden.db")
	backup := exec.Command(binary(t), "backup", "--data", g.dir, file)
	check(t, backup.Start())
	done := make(chan error, 1)
	go func() { done <- backup.Wait() }()
	for len(done) == 0 {
		g.play("place lyssa").post("light", "undo", "").is(200)
	}
	check(t, <-done)
	if info, err := os.Stat(file); err != nil || info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("others can read the table key: %v", err)
	}
	said, err := exec.Command(binary(t), "backup", "--data", g.dir, file).CombinedOutput()
	if exitStatus(err) != 1 || !strings.Contains(string(said), "is there already") {
		t.Errorf("a second backup gave %v: %s", err, said)
	}

	key := g.key
	g.dir = restored
	if g.restart(); g.key != key {
		t.Errorf("the key was %s, and is %s", key, g.key)
	}
	if g.replayed().Moves() == 3 {
		g.post("light", "undo", "").is(200)
	}
	g.play("place dwayna").hasMoves("place light grenth", "place dark kormir", "place light dwayna")
}
