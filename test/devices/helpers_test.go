package devices_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/fakedevice"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

// serverWith starts the binary with each device's port, plugged in or not.
func serverWith(t *testing.T, devices ...*fakedevice.Device) *testserver.Server {
	t.Helper()
	var flags []string
	for _, device := range devices {
		flags = append(flags, "--serial", device.Path)
	}
	return testserver.StartBinary(t, flags...)
}

func hardwareOf(s *testserver.Server) bridge.Hardware {
	s.Helper()
	return testserver.Decode[bridge.Hardware](s.Call(s.Key, "GET", "/api/v1/hardware", "").Is(200))
}

// awaitConnected waits until just so many devices are.
func awaitConnected(s *testserver.Server, count int) {
	s.Helper()
	s.Eventually("the devices", func() bool {
		return len(slices.DeleteFunc(hardwareOf(s).Devices, func(d bridge.Device) bool { return !d.Connected })) == count
	})
}

// awaitPortAdvice waits until the advice of a device's port has a text in it.
func awaitPortAdvice(s *testserver.Server, device *fakedevice.Device, part string) {
	s.Helper()
	s.Eventually(part, func() bool {
		return slices.ContainsFunc(hardwareOf(s).Ports, func(p bridge.Port) bool { return p.Path == device.Path && strings.Contains(p.Advice, part) })
	})
}

// hasDevices demands that a game has the devices with just these serial numbers.
func hasDevices(g *testserver.Game, want ...string) {
	g.Helper()
	var serials []string
	for _, device := range g.View().Devices {
		serials = append(serials, device.Serial)
	}
	if !slices.Equal(serials, want) {
		g.Fatalf("the game has the devices %q, want %q", serials, want)
	}
}
