package commands_test

import (
	"bytes"
	"crypto/tls"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/testserver"
)

var secureLink = regexp.MustCompile(`(https://\S+)/camera\?key=`)

func TestHTTPSKeepsItsCertificateAndInvitesToPlainHTTP(t *testing.T) {
	t.Parallel()
	s := testserver.StartBinary(t, "--https", "127.0.0.1:0")
	// Its check of the certificate is made by hand, below.
	client := &http.Client{Transport: &http.Transport{ForceAttemptHTTP2: true, TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}}
	visit := func() []byte {
		request, err := http.NewRequest("GET", secureLink.FindStringSubmatch(s.Greeting)[1]+"/share", nil)
		expect.NoError(t, err)
		request.Header.Set("Authorization", "Bearer "+s.Key)
		response, err := client.Do(request)
		expect.NoError(t, err)
		defer response.Body.Close()
		page, err := io.ReadAll(response.Body)
		expect.NoError(t, err)
		if !bytes.Contains(page, []byte("<b>"+s.URL+"</b>")) {
			t.Errorf("the invitation does not lead to %s: %s", s.URL, page)
		}
		expect.NoError(t, response.TLS.PeerCertificates[0].VerifyHostname("127.0.0.1"))
		return response.TLS.PeerCertificates[0].Raw
	}
	first := visit()
	if s.Restart(); !bytes.Equal(first, visit()) {
		t.Error("the certificate changed with a restart")
	}
	s.Call(s.Key, "GET", "/camera", "").Is(200, secureLink.FindString(s.Greeting))
	if _, err := os.Stat(filepath.Join(s.Dir, "https.pem")); err != nil {
		t.Error(err)
	}
}
