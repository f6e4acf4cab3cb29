package commands_test

import (
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/pegwarden/pegwarden/internal/testkit/program"
)

// TestCommandLine runs the scripts in testdata. "exits N ARGS" runs pegwarden and demands that status.
func TestCommandLine(t *testing.T) {
	t.Parallel()
	binary := program.Path(t)
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: map[string]func(*testscript.TestScript, bool, []string){
		"exits": func(script *testscript.TestScript, _ bool, args []string) {
			if status := program.ExitStatus(script.Exec(binary, args[1:]...)); strconv.Itoa(status) != args[0] {
				script.Fatalf("the exit status is %d", status)
			}
		},
	}})
}
