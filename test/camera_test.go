package test

import (
	"bytes"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/internal/testkit/dicerenders"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

const bookWithHardware = `{"game": "spellbook", "hardware": true}`

func TestAStreamsThrowsAreLoggedOnceWithOrWithoutAGame(t *testing.T) {
	t.Parallel()
	e := clips()
	webcam := newWebcam(t, clipRate, e.lying.frames...)
	s := serve(t, webcam.flag())
	before := s.camera("the camera", atRest)
	webcam.play(e.hand)
	webcam.play(e.throw)
	if roll := s.hasSeen(e.throw)[0]; roll.Game != "" || roll.Colour != "black" {
		t.Errorf("with no game, the roll is %+v", roll)
	}

	g := s.create(bookWithHardware).seated()
	s.restart()
	if after := s.camera("the camera after a restart", atRest); after.Serial != before.Serial || after.Game != g.id {
		t.Errorf("the camera was %+v, and is %+v", before, after)
	}
	webcam.CloseClientConnections()
	s.camera("the camera to go", func(d bridge.Device) bool { return !d.Connected })
	s.camera("the camera to come back", atRest)
	webcam.play(e.same)
	if roll := s.hasSeen(e.throw, e.same)[1]; roll.Game != g.id || strings.Count(g.record(), "\nroll ") != 1 {
		t.Errorf("the roll is %+v, and the record:\n%s", roll, g.record())
	}

	shown := slices.Concat(s.call(s.key, "GET", "/api/v1/hardware", "").body, s.call(s.key, "GET", g.path, "").body, s.call(s.key, "GET", "/hardware", "").is(200, "/stream").body)
	if s.kill(); strings.Contains(string(shown)+s.greeting+s.stderr.String(), webcamPassword) {
		t.Error("the camera's password is shown")
	}
}

func TestACameraServesOnlyAGameWithDiceHidesItsSecretsAndFollowsARematch(t *testing.T) {
	t.Parallel()
	s := serve(t, newWebcam(t, clipRate, clips().lying.frames...).flag())
	serial := s.camera("the camera", atRest).Serial
	s.call(s.key, "PUT", "/api/v1/hardware/devices/"+serial, `{"game": "`+s.create(wiredGame).id+`"}`).is(409, "cannot use a real camera")
	s.call(s.key, "GET", "/hardware/"+serial, "").is(409, "no sensors")
	s.call(s.key, "GET", "/hardware/"+serial+"/picture", "").is(200, "\xff\xd8")
	s.call("", "GET", "/hardware/"+serial+"/picture", "").is(401)

	s.create(`{"game": "goodvsbad", "hardware": true}`)
	s.call(s.key, "GET", "/hardware/"+serial+"/picture", "").is(404, "secrets")

	g := s.create(bookWithHardware).seated()
	if devices := g.view().Devices; len(devices) != 1 || devices[0].Serial != serial || !devices[0].Connected || devices[0].Name == "" {
		t.Fatalf("the game's devices are %+v", devices)
	}
	g.post("north", "moves", `{"move": "resign"}`).is(200)
	next := decode[bridge.View](g.post("north", "rematch", ""))
	s.camera("the camera to follow", func(d bridge.Device) bool { return d.Game == next.ID && d.Game != g.id })
}

func freePort(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer listener.Close()
	return fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
}

func background(t *testing.T, command *exec.Cmd) {
	t.Helper()
	check(t, command.Start())
	t.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	})
}

// ffmpeg stands between the test's camera and the program, and encodes and wraps each frame in its own way.
func TestAThrowIsReadFromFFmpegsServerWhichStartsLate(t *testing.T) {
	t.Parallel()
	toolbox.Need(t, "ffmpeg", "ffmpeg")
	e, address := clips(), "http://127.0.0.1:"+freePort(t)+"/dice"
	source := newWebcam(t, clipRate, e.lying.frames...)
	s := serve(t, "--camera", "dice="+address)
	s.camera("advice", func(d bridge.Device) bool { return strings.Contains(d.Advice, "does not answer") })
	background(t, exec.Command("ffmpeg", "-nostdin", "-fflags", "nobuffer", "-probesize", "32", "-f", "mpjpeg", "-i", strings.TrimPrefix(source.flag(), "--camera=dice="),
		"-threads", "1", "-pix_fmt", "yuvj422p", "-q:v", "4", "-f", "mpjpeg", "-flush_packets", "1", "-listen", "1", address))
	s.camera("the camera", atRest)
	source.play(e.throw)
	s.hasSeen(e.throw)
}

// With no video device, ustreamer serves only a picture that says so.
func TestUstreamersStreamIsReadWithItsPasswordAndItsOtherPagesAreExplained(t *testing.T) {
	t.Parallel()
	toolbox.Need(t, "ustreamer", "ustreamer")
	port := freePort(t)
	background(t, exec.Command("ustreamer", "--device", filepath.Join(t.TempDir(), "none"), "--host", "127.0.0.1", "--port", port,
		"--user", "admin", "--passwd", webcamPassword, "--drop-same-frames", "30"))
	at := func(password, path string) string {
		return "--camera=dice=http://admin:" + password + "@127.0.0.1:" + port + path
	}
	s := serve(t, at(webcamPassword, "/stream"), at(webcamPassword, "/stream?advance_headers=1"), at("guess", "/stream"), at(webcamPassword, "/"), at(webcamPassword, "/snapshot"))
	for _, name := range []string{"/stream", "/stream (2)"} {
		s.camera(name, func(d bridge.Device) bool { return strings.HasSuffix(d.Name, name) && atRest(d) })
	}
	for _, advice := range []string{"a name and a password", "a web page", "one picture"} {
		s.camera(advice, func(d bridge.Device) bool { return !d.Connected && strings.Contains(d.Advice, advice) })
	}
	s.logs()
}

func TestFramesThatAreSentMustBePicturesFromSomeoneAtTheTable(t *testing.T) {
	t.Parallel()
	s, frame := serve(t), string(dicerenders.Named("two-black.jpg").JPEG)
	s.call("", "POST", "/camera/frames", frame).is(401)
	s.call(s.key, "POST", "/camera/frames", frame, "Origin", "http://elsewhere.test").is(403)
	s.call(s.key, "POST", "/camera/frames", "").is(422, "empty")
	s.call(s.key, "POST", "/camera/frames", "hello").is(422, "not a JPEG")
	s.call(s.key, "POST", "/camera/frames", frame+strings.Repeat("x", 4<<20)).is(413, "4 MiB")
	s.call(s.key, "GET", "/api/v1/hardware", "").is(200, `"devices":[]`)
	from := func(phone int) reply {
		return s.call("", "POST", "/camera/frames", frame, "Cookie", fmt.Sprintf("pegwarden_key=%s; pegwarden_phone=%d", s.key, phone))
	}
	for phone := range 8 {
		from(phone).is(204)
	}
	s.camera("a phone to go", func(d bridge.Device) bool { return strings.Contains(d.Advice, "stopped sending") })
	from(8).is(204)
	if devices := decode[bridge.Hardware](s.call(s.key, "GET", "/api/v1/hardware", "")).Devices; len(devices) != 8 {
		t.Errorf("%d phones are kept", len(devices))
	}
}

var secureLink = regexp.MustCompile(`(https://\S+)/camera\?key=`)

func TestHTTPSKeepsItsCertificateAndInvitesToPlainHTTP(t *testing.T) {
	t.Parallel()
	s := serve(t, "--https", "127.0.0.1:0")
	// Its check of the certificate is made by hand, below.
	client := &http.Client{Transport: &http.Transport{ForceAttemptHTTP2: true, TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}}
	visit := func() []byte {
		request, err := http.NewRequest("GET", secureLink.FindStringSubmatch(s.greeting)[1]+"/share", nil)
		check(t, err)
		request.Header.Set("Authorization", "Bearer "+s.key)
		response, err := client.Do(request)
		check(t, err)
		defer response.Body.Close()
		page, err := io.ReadAll(response.Body)
		check(t, err)
		if !bytes.Contains(page, []byte("<b>"+s.url+"</b>")) {
			t.Errorf("the invitation does not lead to %s: %s", s.url, page)
		}
		check(t, response.TLS.PeerCertificates[0].VerifyHostname("127.0.0.1"))
		return response.TLS.PeerCertificates[0].Raw
	}
	first := visit()
	if s.restart(); !bytes.Equal(first, visit()) {
		t.Error("the certificate changed with a restart")
	}
	s.call(s.key, "GET", "/camera", "").is(200, secureLink.FindString(s.greeting))
	if _, err := os.Stat(filepath.Join(s.dir, "https.pem")); err != nil {
		t.Error(err)
	}
}
