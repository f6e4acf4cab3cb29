package certificate_test

import (
	"crypto/tls"
	"crypto/x509"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/pegwarden/pegwarden/internal/certificate"
)

const day = 24 * time.Hour

var today = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)

func kept(t *testing.T, path string, now time.Time, hosts ...string) tls.Certificate {
	t.Helper()
	made, err := certificate.LoadOrCreate(path, hosts, now)
	if err != nil {
		t.Fatal(err)
	}
	return made
}

func TestACertificateMeetsThePhonesRules(t *testing.T) {
	path := filepath.Join(t.TempDir(), "https.pem")
	leaf := kept(t, path, today, "table.local", "192.168.1.5", "Zoë's laptop", "").Leaf
	trusted := x509.NewCertPool()
	trusted.AddCert(leaf)
	for _, host := range []string{"table.local", "192.168.1.5"} {
		if _, err := leaf.Verify(x509.VerifyOptions{DNSName: host, Roots: trusted, CurrentTime: today}); err != nil {
			t.Error(err)
		}
	}
	if leaf.NotAfter.Sub(leaf.NotBefore) > 825*day || len(leaf.ExtKeyUsage) != 1 || leaf.ExtKeyUsage[0] != x509.ExtKeyUsageServerAuth ||
		leaf.SignatureAlgorithm != x509.ECDSAWithSHA256 || leaf.IsCA {
		t.Errorf("it lasts %v, is for %v, is signed with %v, and IsCA is %t", leaf.NotAfter.Sub(leaf.NotBefore), leaf.ExtKeyUsage, leaf.SignatureAlgorithm, leaf.IsCA)
	}
	if info, _ := os.Stat(path); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the key's file has the mode %v", info.Mode())
	}
}

func TestACertificateIsKeptUntilItIsAboutToExpire(t *testing.T) {
	path := filepath.Join(t.TempDir(), "https.pem")
	first := kept(t, path, today, "192.168.1.5").Leaf
	if !kept(t, path, today.Add(700*day), "10.0.0.7").Leaf.Equal(first) {
		t.Error("it was replaced early")
	}
	if late := today.Add(800 * day); kept(t, path, late, "10.0.0.7").Leaf.NotAfter.Before(late.Add(700 * day)) {
		t.Error("it was not renewed")
	}
}

func TestADamagedCertificateIsNamedAndLeftAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "https.pem")
	if err := os.WriteFile(path, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := certificate.LoadOrCreate(path, nil, today)
	if left, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), path+" is damaged") || string(left) != "mine" {
		t.Errorf("the error is %v, and the file holds %q", err, left)
	}
}
