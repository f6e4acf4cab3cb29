// Package program builds the real binary for tests, and checks how commands end.
package program

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/suite"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

var build = sync.OnceValues(func() (string, error) {
	if err := toolbox.DependOnPackage("./cmd/pegwarden"); err != nil {
		return "", err
	}
	source, path := toolbox.Path("cmd/pegwarden"), filepath.Join(suite.TempDir(), "pegwarden")
	// Unlike "go build", "go run" keeps the program in Go's build cache, so that one link serves every
	// package of tests. With -exec it runs "cp PROGRAM path" in the program's place.
	command := exec.Command("go", "run", "-exec=cp", source, path)
	if runtime.GOOS == "windows" {
		path += ".exe"
		command = exec.Command("go", "build", "-o", path, source)
	}
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building: %w\n%s", err, output)
	}
	return path, nil
})

// Path returns the path of the program under test. The first call builds it, and makes go test's cache depend on its source.
func Path(t testing.TB) string {
	t.Helper()
	toolbox.SkipIfShort(t, "builds and runs the real binary")
	path, err := build()
	expect.NoError(t, err)
	return path
}

// ExitStatus returns the status in a command's error, or 0 if it has none.
func ExitStatus(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	return 0
}

// Output returns all that a command prints, and ends the test if it fails.
func Output(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	said, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command.Args, err, said)
	}
	return string(said)
}

// AssertRefused demands that a command ends with status 1, and names the cause.
func AssertRefused(t *testing.T, command *exec.Cmd, cause string) {
	t.Helper()
	said, err := command.CombinedOutput()
	if ExitStatus(err) != 1 || !strings.Contains(string(said), cause) {
		t.Errorf("it gave %v, want status 1 and %q: %s", err, cause, said)
	}
}

// AnyPort has the system choose a free port on loopback.
const AnyPort = "127.0.0.1:0"
