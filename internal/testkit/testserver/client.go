package testserver

import (
	"bytes"
	"encoding/json"
	"io"
	"mime/multipart"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/expect"
)

// Reply is an HTTP response, with checks that chain.
type Reply struct {
	testing.TB
	Status int
	Header http.Header
	Body   []byte
}

// Call makes a request. A body that is not JSON goes as text. headers are names and values by turns.
// In tests, each answer from the API is held to the OpenAPI file.
func (s *Server) Call(token, method, path, body string, headers ...string) Reply {
	s.Helper()
	request, err := http.NewRequest(method, s.URL+path, strings.NewReader(body))
	expect.NoError(s, err)
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	if strings.HasPrefix(body, "{") {
		request.Header.Set("Content-Type", "application/json")
	} else if body != "" {
		request.Header.Set("Content-Type", "text/plain")
	}
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	response, err := s.client.Do(request)
	expect.NoError(s, err)
	defer response.Body.Close()
	data := bytes.NewBuffer(make([]byte, 0, response.ContentLength+bytes.MinRead))
	_, err = data.ReadFrom(response.Body)
	expect.NoError(s, err)
	answer := Reply{s.TB, response.StatusCode, response.Header, data.Bytes()}
	if _, isTest := s.TB.(*testing.T); isTest {
		conformsToOpenAPI(request, body, answer)
	}
	return answer
}

// TryCall is Call for any goroutine, and for a server that may be gone: then the status is 0.
func (s *Server) TryCall(token, method, path, body string) (status int, answer []byte) {
	request, err := http.NewRequest(method, s.URL+path, strings.NewReader(body))
	if err != nil {
		return 0, []byte(err.Error())
	}
	request.Header.Set("Authorization", "Bearer "+token)
	if !strings.HasPrefix(body, "{") {
		request.Header.Set("Content-Type", "text/plain")
	}
	response, err := s.client.Do(request)
	if err != nil {
		return 0, []byte(err.Error())
	}
	defer response.Body.Close()
	answer, _ = io.ReadAll(response.Body)
	return response.StatusCode, answer
}

// Is ends the test unless the reply has this status, and each part in its body.
func (r Reply) Is(status int, parts ...string) Reply {
	r.Helper()
	if r.Status != status {
		r.Fatalf("the status is %d, want %d: %s", r.Status, status, r.Body)
	}
	for _, part := range parts {
		if !bytes.Contains(r.Body, []byte(part)) {
			r.Fatalf("the answer lacks %q: %s", part, r.Body)
		}
	}
	return r
}

// Decode reads a reply's body as JSON.
func Decode[T any](r Reply) (value T) {
	r.Helper()
	expect.NoError(r, json.Unmarshal(r.Body, &value))
	return value
}

// JSON encodes a request's body.
func JSON(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

// PostForm posts as a page with no script would.
func (s *Server) PostForm(token, path, fields string) Reply {
	s.Helper()
	return s.Call(token, "POST", path, fields, "Content-Type", "application/x-www-form-urlencoded")
}

// FollowRedirect fetches the page that a form leads to.
func (s *Server) FollowRedirect(token string, answer Reply) Reply {
	s.Helper()
	return s.Call(token, "GET", answer.Is(303).Header.Get("Location"), "")
}

// Lacks demands that none of the parts is in the body.
func (r Reply) Lacks(parts ...string) {
	r.Helper()
	for _, part := range parts {
		if strings.Contains(string(r.Body), part) {
			r.Errorf("the answer has %q", part)
		}
	}
}

// PostPhoto posts a picture as a page with no script would.
func (s *Server) PostPhoto(token, query string, picture []byte) Reply {
	s.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	part, err := form.CreateFormFile("photo", "photo.jpg")
	expect.NoError(s, err)
	_, err = part.Write(picture)
	expect.NoError(s, err)
	expect.NoError(s, form.Close())
	return s.Call(token, "POST", "/dice/photos?"+query, body.String(), "Content-Type", form.FormDataContentType())
}
