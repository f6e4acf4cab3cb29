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

// binary is the program under test, built once.
var binary string

// patience only ends a test that is stuck. No test passes or fails by how fast it ran.
const patience = 90 * time.Second

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "pegwarden-test")
	if err != nil {
		panic(err)
	}
	binary = filepath.Join(dir, "pegwarden")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	build := exec.Command("go", "build", "-o", binary, "../cmd/pegwarden")
	status := 1
	if output, err := build.CombinedOutput(); err != nil {
		fmt.Printf("building: %v\n%s", err, output)
	} else {
		status = m.Run()
	}
	closeBrowser()
	_ = os.RemoveAll(dir)
	os.Exit(status)
}

var skip = toolbox.Skip

// noteSources makes go test's cache depend on the program's source, which it does not see being built.
var noteSources = sync.OnceFunc(func() {
	for _, folder := range []string{"../cmd", "../companion", "../internal"} {
		_ = filepath.Walk(folder, func(string, os.FileInfo, error) error { return nil })
	}
})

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
	return serveProgram(t, binary, flags...)
}

func serveProgram(t testing.TB, program string, flags ...string) *server {
	t.Helper()
	noteSources()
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
