package test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

// patience only ends a test that is stuck. No test passes or fails by how fast it ran.
const patience = 90 * time.Second

// buildFolder holds the program under test.
var buildFolder string

func TestMain(m *testing.M) {
	var err error
	if buildFolder, err = os.MkdirTemp("", "pegwarden-test"); err != nil {
		panic(err)
	}
	m.Run()
	closeBrowser()
	_ = os.RemoveAll(buildFolder)
}

var skip = toolbox.Skip

var build = sync.OnceValues(func() (string, error) {
	if err := toolbox.DependOnPackage("./cmd/pegwarden"); err != nil {
		return "", err
	}
	path := filepath.Join(buildFolder, "pegwarden")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	if output, err := exec.Command("go", "build", "-o", path, toolbox.Path("cmd/pegwarden")).CombinedOutput(); err != nil {
		return "", fmt.Errorf("building: %w\n%s", err, output)
	}
	return path, nil
})

// binary returns the path of the program under test. The first call builds it, and makes go test's cache depend on its source.
func binary(t testing.TB) string {
	t.Helper()
	path, err := build()
	check(t, err)
	return path
}

// server is a running pegwarden.
type server struct {
	testing.TB
	program       string
	dir, url, key string
	flags         []string
	process       *exec.Cmd
	stderr        bytes.Buffer
	greeting      string
}

var joinLink = regexp.MustCompile(`(http://\S+)/\?key=(\S+)`)

func serve(t testing.TB, flags ...string) *server {
	t.Helper()
	return serveProgram(t, binary(t), flags...)
}

func serveProgram(t testing.TB, program string, flags ...string) *server {
	t.Helper()
	s := &server{TB: t, program: program, dir: t.TempDir(), url: "http://127.0.0.1:0", flags: flags}
	t.Cleanup(func() {
		s.kill()
		if log := s.stderr.String(); strings.Contains(log, "panic") || strings.Contains(log, "DATA RACE") || strings.Contains(log, "reader failed") || t.Failed() {
			t.Errorf("the server's log:\n%s", log)
		}
	})
	s.start()
	return s
}

// start runs the program on the folder and the port that it had before, and waits until it is ready.
func (s *server) start() {
	s.Helper()
	s.process = exec.Command(s.program, append([]string{"--listen", strings.TrimPrefix(s.url, "http://"), "--data", s.dir}, s.flags...)...)
	s.process.Dir, s.process.Stderr = filepath.Dir(s.program), &s.stderr
	stdout, err := s.process.StdoutPipe()
	check(s, err)
	check(s, s.process.Start())
	lines := bufio.NewReader(stdout)
	for s.greeting = ""; !strings.Contains(s.greeting, "Ctrl-C"); {
		line, err := lines.ReadString('\n')
		if err != nil {
			_ = s.process.Wait()
			s.Fatalf("pegwarden did not start: %s", &s.stderr)
		}
		s.greeting += line
	}
	go func() { _, _ = io.Copy(io.Discard, lines) }()
	link := joinLink.FindStringSubmatch(s.greeting)
	s.url, s.key = link[1], link[2]
}

// kill is kill -9.
func (s *server) kill() {
	_ = s.process.Process.Kill()
	_ = s.process.Wait()
	httpClient.CloseIdleConnections()
}

func (s *server) restart() {
	s.Helper()
	s.kill()
	s.start()
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// await gives the first value from a channel that is wanted.
func await[T any](t testing.TB, values <-chan T, what string, wanted func(T) bool) T {
	t.Helper()
	var last T
	for stuck := time.After(patience); ; {
		select {
		case value, open := <-values:
			if !open {
				t.Fatalf("the stream ended before %s; the last was %+v", what, last)
			}
			if last = value; wanted(value) {
				return value
			}
		case <-stuck:
			t.Fatalf("still waiting for %s; the last was %+v", what, last)
		}
	}
}
