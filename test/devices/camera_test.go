package devices_test

import (
	"fmt"
	"net"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/fakecamera"
	"github.com/pegwarden/pegwarden/internal/testkit/samplegames"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

func TestAStreamsThrowsAreLoggedOnceWithOrWithoutAGame(t *testing.T) {
	t.Parallel()
	e := fakecamera.UsualClips()
	webcam := fakecamera.New(t, fakecamera.ClipRate, e.Lying.Frames...)
	s := testserver.StartBinary(t, webcam.Flag())
	before := s.AwaitCamera("the camera", testserver.CameraIsIdle)
	webcam.Play(e.Hand)
	webcam.Play(e.Throw)
	if roll := fakecamera.AwaitThrows(s, e.Throw)[0]; roll.Game != "" || roll.Colour != "black" {
		t.Errorf("with no game, the roll is %+v", roll)
	}

	g := s.Create(samplegames.SpellbookWithHardware).Seated()
	s.Restart()
	if after := s.AwaitCamera("the camera after a restart", testserver.CameraIsIdle); after.Serial != before.Serial || after.Game != g.ID {
		t.Errorf("the camera was %+v, and is %+v", before, after)
	}
	webcam.CloseClientConnections()
	s.AwaitCamera("the camera to go", func(d bridge.Device) bool { return !d.Connected })
	s.AwaitCamera("the camera to come back", testserver.CameraIsIdle)
	webcam.Play(e.Same)
	if roll := fakecamera.AwaitThrows(s, e.Throw, e.Same)[1]; roll.Game != g.ID || strings.Count(g.Record(), "\nroll ") != 1 {
		t.Errorf("the roll is %+v, and the record:\n%s", roll, g.Record())
	}

	shown := slices.Concat(s.Call(s.Key, "GET", "/api/v1/hardware", "").Body, s.Call(s.Key, "GET", g.Path, "").Body, s.Call(s.Key, "GET", "/hardware", "").Is(200, "/stream").Body)
	if s.Kill(); strings.Contains(string(shown)+s.Greeting+s.Stderr.String(), fakecamera.Password) {
		t.Error("the camera's password is shown")
	}
}

func TestACameraServesOnlyAGameWithDiceHidesItsSecretsAndFollowsARematch(t *testing.T) {
	t.Parallel()
	s := testserver.StartBinary(t, fakecamera.New(t, fakecamera.ClipRate, fakecamera.UsualClips().Lying.Frames...).Flag())
	serial := s.AwaitCamera("the camera", testserver.CameraIsIdle).Serial
	s.Call(s.Key, "PUT", "/api/v1/hardware/devices/"+serial, `{"game": "`+s.Create(samplegames.SixGodsWithBoard).ID+`"}`).Is(409, "not played with a real camera")
	s.Call(s.Key, "GET", "/hardware/"+serial, "").Is(409, "no sensors")
	s.Call(s.Key, "GET", "/hardware/"+serial+"/picture", "").Is(200, "\xff\xd8")
	s.Call("", "GET", "/hardware/"+serial+"/picture", "").Is(401)

	s.Create(`{"game": "goodvsbad", "hardware": true}`)
	s.Call(s.Key, "GET", "/hardware/"+serial+"/picture", "").Is(404, "secrets")

	g := s.Create(samplegames.SpellbookWithHardware).Seated()
	if devices := g.View().Devices; len(devices) != 1 || devices[0].Serial != serial || !devices[0].Connected || devices[0].Name == "" {
		t.Fatalf("the game's devices are %+v", devices)
	}
	g.Post("north", "moves", `{"move": "resign"}`).Is(200)
	next := testserver.Decode[bridge.View](g.Post("north", "rematch", ""))
	s.AwaitCamera("the camera to follow", func(d bridge.Device) bool { return d.Game == next.ID && d.Game != g.ID })
}

var portsTried atomic.Int32

// freePort is below the range from which systems give out ports, or another test's server could be given it before it is used.
func freePort(t *testing.T) string {
	t.Helper()
	const first, tries = 21000, 1000
	for portsTried.Load() < tries {
		port := fmt.Sprint(first + portsTried.Add(1))
		if listener, err := net.Listen("tcp", "127.0.0.1:"+port); err == nil {
			expect.NoError(t, listener.Close())
			return port
		}
	}
	t.Fatal("no port is free")
	return ""
}

func background(t *testing.T, command *exec.Cmd) {
	t.Helper()
	expect.NoError(t, command.Start())
	t.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	})
}

// ffmpeg stands between the test's camera and the program, and encodes and wraps each frame in its own way.
func TestAThrowIsReadFromFFmpegsServerWhichStartsLate(t *testing.T) {
	t.Parallel()
	toolbox.Need(t, "ffmpeg", "ffmpeg")
	e, address := fakecamera.UsualClips(), "http://127.0.0.1:"+freePort(t)+"/dice"
	source := fakecamera.New(t, fakecamera.ClipRate, e.Lying.Frames...)
	s := testserver.StartBinary(t, "--camera", "dice="+address)
	s.AwaitCamera("advice", func(d bridge.Device) bool { return strings.Contains(d.Advice, "does not answer") })
	background(t, exec.Command("ffmpeg", "-nostdin", "-fflags", "nobuffer", "-probesize", "32", "-f", "mpjpeg", "-i", strings.TrimPrefix(source.Flag(), "--camera=dice="),
		"-threads", "1", "-pix_fmt", "yuvj422p", "-q:v", "4", "-f", "mpjpeg", "-flush_packets", "1", "-listen", "1", address))
	s.AwaitCamera("the camera", testserver.CameraIsIdle)
	source.Play(e.Throw)
	fakecamera.AwaitThrows(s, e.Throw)
}

// With no video device, ustreamer serves only a picture that says so.
func TestUstreamersStreamIsReadWithItsPasswordAndItsOtherPagesAreExplained(t *testing.T) {
	t.Parallel()
	toolbox.Need(t, "ustreamer", "ustreamer")
	port := freePort(t)
	background(t, exec.Command("ustreamer", "--device", filepath.Join(t.TempDir(), "none"), "--host", "127.0.0.1", "--port", port,
		"--user", "admin", "--passwd", fakecamera.Password, "--drop-same-frames", "30"))
	at := func(password, path string) string {
		return "--camera=dice=http://admin:" + password + "@127.0.0.1:" + port + path
	}
	s := testserver.StartBinary(t, at(fakecamera.Password, "/stream"), at(fakecamera.Password, "/stream?advance_headers=1"), at("guess", "/stream"), at(fakecamera.Password, "/"), at(fakecamera.Password, "/snapshot"))
	for _, name := range []string{"/stream", "/stream (2)"} {
		s.AwaitCamera(name, func(d bridge.Device) bool { return strings.HasSuffix(d.Name, name) && testserver.CameraIsIdle(d) })
	}
	for _, advice := range []string{"a name and a password", "a web page", "one picture"} {
		s.AwaitCamera(advice, func(d bridge.Device) bool { return !d.Connected && strings.Contains(d.Advice, advice) })
	}
	s.HasRolls()
}
