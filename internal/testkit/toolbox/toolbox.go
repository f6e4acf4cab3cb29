// Package toolbox helps tests that need more than Go: it skips them, and builds the firmware for them.
package toolbox

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Skip is a failure where every tool is meant to be installed.
func Skip(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("PEGWARDEN_NO_SKIPS") != "" {
		t.Fatal(reason)
	}
	// Unless it is verbose, go test hides all that a passing package prints, so the terminal is told directly.
	if terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0); err == nil {
		fmt.Fprintf(terminal, "skipped %s: %s\n", t.Name(), reason)
		_ = terminal.Close()
	}
	t.Skip(reason)
}

// SkipIfShort leaves a slow test out of "go test -short". The reason completes "this test".
func SkipIfShort(t testing.TB, reason string) {
	t.Helper()
	if testing.Short() {
		t.Skip("this test " + reason)
	}
}

// Need skips unless each program is on the path, and each absolute path exists.
func Need(t testing.TB, packages string, tools ...string) {
	t.Helper()
	for _, tool := range tools {
		_, err := exec.LookPath(tool)
		if filepath.IsAbs(tool) {
			_, err = os.Stat(tool)
		}
		if err != nil {
			Skip(t, fmt.Sprintf("this test needs %s: on Debian, install %s", tool, packages))
		}
	}
}

// Firmware is the folder of the firmware's source.
func Firmware() string { return Path("firmware") }

// Make runs the firmware's Makefile, with its outputs in a folder of the test's, and gives what it printed.
func Make(out string, arguments ...string) (string, error) {
	if err := DependOn("firmware"); err != nil {
		return "", err
	}
	output, err := exec.Command("make", append([]string{"-C", Firmware(), "OUT=" + out}, arguments...)...).CombinedOutput()
	if err != nil {
		err = fmt.Errorf("make %q: %w\n%s", arguments, err, output)
	}
	return string(output), err
}
