package main

import (
	"bytes"
	"crypto/tls"
	"log"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/pegwarden/pegwarden/internal/certificate"
	"github.com/pegwarden/pegwarden/internal/lan"
)

// certificateFile is in the data folder, and holds the key too.
const certificateFile = "https.pem"

// loadTLSConfig serves the data folder's certificate. A new one names the advertised address, and every other that the computer has.
func loadTLSConfig(dir, advertised string) (*tls.Config, error) {
	hosts := append(lan.Hosts(), "localhost", "127.0.0.1", "::1")
	if name, err := os.Hostname(); err == nil {
		hosts = append(hosts, name, strings.TrimSuffix(name, ".local")+".local")
	}
	if address, err := url.Parse(advertised); err == nil {
		hosts = append(hosts, address.Hostname())
	}
	kept, err := certificate.LoadOrCreate(filepath.Join(dir, certificateFile), hosts, time.Now())
	// One server has both listeners. If the plain one starts first, net/http sets up HTTP/2 only where it is named
	// here, and yet offers it, so that every browser's connection would be dropped.
	return &tls.Config{Certificates: []tls.Certificate{kept}, NextProtos: []string{"h2", "http/1.1"}}, err
}

// serverLog leaves out failed handshakes. A browser breaks one off for each connection to a certificate that it warns of.
func serverLog(to *slog.Logger) *log.Logger { return log.New(withoutHandshakes{to}, "", 0) }

type withoutHandshakes struct{ log *slog.Logger }

func (w withoutHandshakes) Write(line []byte) (int, error) {
	if !bytes.Contains(line, []byte("TLS handshake error")) {
		w.log.Error(string(bytes.TrimSpace(line)))
	}
	return len(line), nil
}
