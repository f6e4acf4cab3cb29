package test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/testkit/physics"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

func TestAnArchivesProgramAndImagePlayFromOutsideTheCheckout(t *testing.T) {
	t.Parallel()
	needFirmware(t)
	out, name := t.TempDir(), "pegwarden-linux-"+runtime.GOARCH
	check(t, toolbox.DependOnPackage("./cmd/pegwarden"))
	check(t, toolbox.DependOn("release", "README.md", "LICENSE", "NOTICE.md", "docs", "firmware"))
	release := exec.Command("../release", out, "linux-"+runtime.GOARCH)
	release.Env = append(os.Environ(), "PEGWARDEN_VERSION=v1.2.3")
	output(t, release)
	unpack := exec.Command("sh", "-c", "sha256sum --check SHA256SUMS && tar -xzf *.tar.gz")
	unpack.Dir = out
	output(t, unpack)

	for _, licence := range []string{"go/LICENSE", "modernc.org/sqlite/LICENSE"} {
		_, err := os.Stat(filepath.Join(out, name, "licences", licence))
		check(t, err)
	}
	program := filepath.Join(out, name, "pegwarden")
	if said := output(t, exec.Command(program, "--version")); strings.TrimSpace(said) != "pegwarden v1.2.3" {
		t.Errorf("--version gave %q", said)
	}
	board := physics.Corner(0)
	c := emulateImage(t, "board", "live", filepath.Join(out, name, "firmware", "board.hex")).showBoard(board.Scan())
	g := serveProgram(t, program, "--serial", c.path).create(wiredGame)
	g.until("the board's first reading", boardIsRead)
	board.Set(pegs.NoPegs.With(0, 'g'))
	c.showBoard(board.Scan())
	g.until("the move", atVersion(1))
	g.call(g.key, "GET", "/games/"+g.id, "").is(200, "Dark to move")
}
