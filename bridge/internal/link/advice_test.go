package link

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.bug.st/serial"
)

func pretendRunning(t *testing.T, program string) processList {
	t.Helper()
	processes := t.TempDir()
	folder := filepath.Join(processes, "812")
	if os.Mkdir(folder, 0o700) != nil || os.WriteFile(filepath.Join(folder, "comm"), []byte(program+"\n"), 0o600) != nil {
		t.Fatal("cannot make the list of processes")
	}
	return processList(processes)
}

// portError has the code of a serial.PortError, whose own cannot be set from outside.
type portError serial.PortErrorCode

func (portError) Error() string                { return "it failed" }
func (e portError) Code() serial.PortErrorCode { return serial.PortErrorCode(e) }

func TestAdviceNamesTheCauseAndTheCure(t *testing.T) {
	_, missing := serial.Open(filepath.Join(t.TempDir(), "gone"), &serial.Mode{})
	for _, test := range []struct {
		err           error
		running, want string
	}{
		{missing, "bash", "Plug the device in"},
		{missing, "brltty", "apt remove brltty"},
		{portError(serial.PermissionDenied), "bash", "dialout"},
		{portError(serial.PortBusy), "ModemManager", "ModemManager"},
		{&serial.PortError{}, "bash", "serial monitor"},
		{portError(serial.InvalidSpeed), "bash", "will not open: it failed"},
	} {
		if got := advise("/dev/ttyUSB0", test.err, false, pretendRunning(t, test.running)); !strings.Contains(got, test.want) {
			t.Errorf("%v with %s running: %s", test.err, test.running, got)
		}
	}
}

func TestAPortThatHasGoneStillHasItsCableOut(t *testing.T) {
	_, missing := serial.Open(filepath.Join(t.TempDir(), "gone"), &serial.Mode{})
	for running, ending := range map[string]string{"bash": "Nothing has been lost.", "brltty": "apt remove brltty"} {
		if got := advise("/dev/ttyUSB0", missing, true, pretendRunning(t, running)); !strings.HasPrefix(got, "The cable is out.") || !strings.HasSuffix(got, ending) {
			t.Errorf("with %s running: %s", running, got)
		}
	}
}

func TestObstaclesAreNamedWithTheirCures(t *testing.T) {
	for program, cure := range map[string]string{"bash": "", "brltty": "apt remove brltty", "ModemManager": "70-pegwarden.rules"} {
		if got := strings.Join(pretendRunning(t, program).obstacles(), "\n"); !strings.Contains(got, cure) || (got == "") != (cure == "") {
			t.Errorf("with %s running: %q", program, got)
		}
	}
}
