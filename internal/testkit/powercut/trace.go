// Package powercut shows what a power cut could leave of a program's folder. strace records each write and sync that the
// real program makes, and a Disk replays them up to any point, and then drops or tears whatever had not been synced.
package powercut

import (
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

// Kind is what a Call does.
type Kind int

// The kinds of call. Send is a write to anything outside the folder, such as a phone or a device.
const (
	Create Kind = iota
	Write
	Truncate
	Sync
	Remove
	Send
)

// Call is one system call that succeeded.
type Call struct {
	Kind Kind
	// File is a name within the folder, or "." for the folder itself.
	File string
	// Offset is where a Write begins, or the size that a Truncate leaves.
	Offset int
	Data   []byte
}

// Tracer runs a program under strace.
type Tracer struct {
	// Path stands in for the program's own. The process that it starts is the program, so signals reach that.
	Path  string
	trace string
}

// NewTracer skips the test if there is no strace.
func NewTracer(t testing.TB, program string) Tracer {
	t.Helper()
	toolbox.Need(t, "strace", "strace")
	dir := t.TempDir()
	tracer := Tracer{filepath.Join(dir, "traced"), filepath.Join(dir, "trace")}
	script := fmt.Sprintf("#!/bin/sh\nexec strace --daemonize --follow-forks --seccomp-bpf --decode-fds=path --strings-in-hex --string-limit=65536 "+
		"--trace='?open,openat,write,pwrite64,ftruncate,fsync,fdatasync,?unlink,unlinkat' --output='%s' '%s' \"$@\"\n", tracer.trace, program)
	expect.NoError(t, os.WriteFile(tracer.Path, []byte(script), 0o700))
	return tracer
}

var (
	// wholeCall matches a call's name and arguments, and its result unless it failed.
	wholeCall = regexp.MustCompile(`^(\w+)\((.*)\) += (\d.*)$`)
	// inHex matches a string, or the path of a file descriptor.
	inHex = regexp.MustCompile(`["<]([\\x0-9a-f]*)[">]`)
)

// Calls returns what the program's last run did in a folder, and what it sent. That run must have ended.
// A Send is placed where it began, and any other call where it ended, so no race counts in the program's favour.
func (tracer Tracer) Calls(t testing.TB, dir string) (calls []Call) {
	t.Helper()
	text, err := os.ReadFile(tracer.trace)
	expect.NoError(t, err)
	dir, err = filepath.EvalSymlinks(dir)
	expect.NoError(t, err)
	begun := map[string]string{}
	for line := range strings.SplitSeq(string(text), "\n") {
		thread, line, _ := strings.Cut(line, " ")
		line = strings.TrimSpace(line)
		if start, unfinished := strings.CutSuffix(line, " <unfinished ...>"); unfinished && strings.HasPrefix(line, "write(") {
			line, begun[thread] = start+") = 0", ""
		} else if unfinished {
			begun[thread] = start
			continue
		} else if _, end, resumed := strings.Cut(line, " resumed>"); resumed {
			line = begun[thread] + end
		}
		if parts := wholeCall.FindStringSubmatch(line); parts != nil {
			if call, matters := parseCall(dir, parts[1], strings.Split(parts[2], ", "), parts[3]); matters {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

func parseCall(dir, name string, arguments []string, result string) (call Call, matters bool) {
	path := arguments[0]
	last, _ := strconv.Atoi(arguments[len(arguments)-1])
	switch name {
	case "write":
		return Call{Kind: Send, Data: decode(arguments[1])}, true
	case "open", "openat":
		if call, path = (Call{Kind: Create}), result; !strings.Contains(strings.Join(arguments, ""), "O_CREAT") {
			return call, false
		}
	case "pwrite64":
		call = Call{Kind: Write, Offset: last, Data: decode(arguments[1])}
	case "ftruncate":
		call = Call{Kind: Truncate, Offset: last}
	case "fsync", "fdatasync":
		call = Call{Kind: Sync}
	case "unlink":
		call = Call{Kind: Remove}
	case "unlinkat":
		call, path = Call{Kind: Remove}, arguments[1]
	}
	call.File, _ = filepath.Rel(dir, string(decode(path)))
	return call, filepath.IsLocal(call.File)
}

func decode(argument string) []byte {
	parts := inHex.FindStringSubmatch(argument)
	if parts == nil {
		return nil
	}
	data, _ := hex.DecodeString(strings.ReplaceAll(parts[1], `\x`, ""))
	return data
}
