// Package certificate makes and keeps the self-signed certificate that lets a phone's browser use its camera.
package certificate

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"slices"
	"strings"
	"time"
	"unicode"
)

const (
	day = 24 * time.Hour
	// life is within the 825 days that Apple's systems allow: https://support.apple.com/103769
	life = 820 * day
	// renewal is how long before its end a certificate is replaced.
	renewal = 30 * day
	issuer  = "Pegwarden"
)

// LoadOrCreate returns the certificate in a file. If there is none, it makes one for these hosts. As each phone must be
// told to accept a new one, it is replaced only when it is about to expire, and never if it is the user's own.
func LoadOrCreate(path string, hosts []string, now time.Time) (tls.Certificate, error) {
	file, err := os.ReadFile(path)
	if err == nil {
		kept, err := tls.X509KeyPair(file, file)
		if err != nil {
			return kept, fmt.Errorf("the certificate %s is damaged (%w); delete it, and a new one will be made", path, err)
		}
		if kept.Leaf.Issuer.CommonName != issuer || now.Add(renewal).Before(kept.Leaf.NotAfter) {
			return kept, nil
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return tls.Certificate{}, fmt.Errorf("cannot read the certificate: %w", err)
	}
	if file, err = create(hosts, now); err == nil {
		err = replace(path, file)
	}
	if err != nil {
		return tls.Certificate{}, fmt.Errorf("cannot make a certificate: %w", err)
	}
	return tls.X509KeyPair(file, file)
}

// create returns a certificate and its key, as PEM. It is no authority, so a phone that trusts it trusts nothing else by it.
func create(hosts []string, now time.Time) ([]byte, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	// A day early, for a phone whose clock is behind.
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: issuer}, NotBefore: now.Add(-day), NotAfter: now.Add(life - day),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth}, BasicConstraintsValid: true,
	}
	for _, host := range slices.Compact(slices.Sorted(slices.Values(hosts))) {
		if address := net.ParseIP(host); address != nil {
			template.IPAddresses = append(template.IPAddresses, address)
		} else if host != "" && !strings.ContainsFunc(host, func(r rune) bool { return r <= ' ' || r > unicode.MaxASCII }) {
			template.DNSNames = append(template.DNSNames, host)
		}
	}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, err
	}
	private, err := x509.MarshalPKCS8PrivateKey(key)
	return slices.Concat(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})), err
}

// replace leaves the old file or the new one, whenever the power is cut.
func replace(path string, content []byte) error {
	file, err := os.OpenFile(path+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(content)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
