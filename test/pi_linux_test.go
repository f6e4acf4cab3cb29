package test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

func output(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	said, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command.Args, err, said)
	}
	return string(said)
}

func contents(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return string(data)
}

// sdCard gives a folder that the installer has been run on, and what it said.
func sdCard(t *testing.T) (root, said string) {
	t.Helper()
	root = t.TempDir()
	check(t, os.MkdirAll(root+"/boot/firmware", 0o700))
	check(t, os.Mkdir(root+"/etc", 0o700))
	check(t, os.WriteFile(root+"/boot/firmware/config.txt", []byte("#dtparam=spi=on\n[pi4]\narm_boost=1"), 0o600))
	check(t, toolbox.DependOn("pi"))
	return root, output(t, exec.Command("../pi/install", "--root", root, binary(t)))
}

func TestTheInstallerKeepsItsSecretsAndCanBeRunAgain(t *testing.T) {
	t.Parallel()
	root, _ := sdCard(t)
	const profile = "etc/NetworkManager/system-connections/pegwarden-hotspot.nmconnection"
	settings := strings.Replace(contents(t, root, "etc/pegwarden.env"), "WIFI=Pegwarden", `WIFI = "Ada & Ben\s $HOME"`+"\r", 1)
	check(t, os.WriteFile(root+"/etc/pegwarden.env", []byte(settings), 0o600))
	for range 2 {
		output(t, exec.Command("../pi/install", "--gpio", "--root", root, binary(t)))
	}
	if got := contents(t, root, "etc/pegwarden.env"); got != settings+"\nPEGWARDEN_GPIO=true\n" {
		t.Errorf("the settings became\n%s", got)
	}
	if got := contents(t, root, "boot/firmware/config.txt"); !strings.HasSuffix(got, "arm_boost=1\n[all]\ndtparam=spi=on\n\n[all]\ndtoverlay=spi1-1cs\n") {
		t.Errorf("config.txt became\n%s", got)
	}
	_, password, _ := strings.Cut(settings, "PASSWORD=")
	if got := contents(t, root, profile); !strings.Contains(got, `ssid=Ada & Ben\\s $HOME`+"\n") || !strings.Contains(got, "psk="+password) || len(password) != 15 {
		t.Errorf("the hotspot is\n%s", got)
	}
	for _, secret := range []string{"etc/pegwarden.env", profile} {
		if info, err := os.Stat(filepath.Join(root, secret)); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("others can read %s: %v", secret, err)
		}
	}
	check(t, os.WriteFile(root+"/etc/pegwarden.env", []byte(settings+"PEGWARDEN_PASSWORD=short\n"), 0o600))
	if said, err := exec.Command("../pi/install", "--root", root, binary(t)).CombinedOutput(); err == nil || !strings.Contains(string(said), "8 to 63 characters") {
		t.Errorf("a short password gave %v: %s", err, said)
	}
}

func TestSystemdAcceptsTheInstalledUnitAndUser(t *testing.T) {
	t.Parallel()
	toolbox.Need(t, "systemd", "systemd-analyze", "systemd-sysusers")
	root, _ := sdCard(t)
	check(t, os.WriteFile(root+"/etc/systemd/system/sysinit.target", []byte("[Unit]\n"), 0o600))
	if said := output(t, exec.Command("systemd-analyze", "verify", "--root", root, "pegwarden.service")); said != "" {
		t.Errorf("systemd says: %s", said)
	}
	if said := output(t, exec.Command("systemd-sysusers", "--dry-run", "--root", root)); !strings.Contains(said, "Creating user 'pegwarden'") {
		t.Errorf("systemd says: %s", said)
	}
}

// readCodes shows a page, and reads its QR codes as a camera would.
func readCodes(t *testing.T, name, html string) string {
	t.Helper()
	toolbox.Need(t, "zbar-tools", "zbarimg")
	folder := t.TempDir()
	check(t, os.WriteFile(folder+"/card.html", []byte(html), 0o600))
	p := newScreen(t, "file://"+folder, 800, 640).open("/card.html")
	p.holds(`document.querySelector("script") === null`, "a name became markup")
	picture, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	check(t, err)
	check(t, os.WriteFile(folder+"/card.png", picture, 0o600))
	if *screenshots != "" {
		check(t, os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o600))
	}
	codes, err := exec.Command("zbarimg", "--quiet", "--raw", folder+"/card.png").Output()
	check(t, err)
	return string(codes)
}

func TestTheCardsCodesJoinTheWifiAndTheInstalledTable(t *testing.T) {
	t.Parallel()
	root, said := sdCard(t)
	settings := map[string]string{}
	for line := range strings.Lines(contents(t, root, "etc/pegwarden.env")) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		settings[name] = value
	}
	printCard := exec.Command("bash", "-c", root+"/usr/local/bin/"+strings.TrimSpace(strings.Split(said, "\n")[1]))
	printCard.Dir = root
	output(t, printCard)
	codes := readCodes(t, "card", contents(t, root, "card.html"))
	for _, want := range []string{"WIFI:T:WPA;S:Pegwarden;P:" + settings["PEGWARDEN_PASSWORD"] + ";;\n", "http://10.42.0.1:7340/?key=" + settings["PEGWARDEN_KEY"] + "\n"} {
		if !strings.Contains(codes, want) {
			t.Errorf("the codes are %q, and lack %q", codes, want)
		}
	}

	s := serve(t)
	s.kill()
	codes = readCodes(t, "card-odd", output(t, exec.Command(binary(t), "card", "--data", s.dir, "--wifi", `<script>;"a\b",`)))
	if !strings.Contains(codes, `WIFI:T:nopass;S:<script>\;\"a\\b\"\,;;`) || !strings.Contains(codes, ":7340/?key="+s.key) {
		t.Errorf("the codes are %q", codes)
	}
}

func TestGPIOOnAComputerWithNoneSaysSo(t *testing.T) {
	t.Parallel()
	// With pins that no computer has, so that a real Pi's are never driven.
	serve := exec.Command(binary(t), "serve", "--listen", anyPort, "--data", t.TempDir(), "--gpio", "--pin", "board.no=NOWHERE")
	want := "this computer has no GPIO pins"
	if chips, _ := filepath.Glob("/dev/gpiochip*"); chips != nil {
		want = "this computer has no "
	}
	if said, err := serve.CombinedOutput(); exitStatus(err) != 1 || !strings.Contains(string(said), want) {
		t.Errorf("it gave %v: %s", err, said)
	}
}
