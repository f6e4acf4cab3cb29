// Package mjpeg reads a camera's frames from an MJPEG stream over HTTP.
package mjpeg

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"mime"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const (
	retryPause = time.Second
	// stallTime is how long a stream may send no frame. Some send none while nothing moves, so it is only opened again.
	stallTime = 20 * time.Second
	// answerTime is how long a camera may take to connect, and then to answer.
	answerTime = 5 * time.Second
)

// Stream is where a camera sends its frames. Nothing that it returns has the address's password or query.
type Stream struct {
	address   *url.URL
	stallTime time.Duration
}

// Parse checks a stream's address. Its error does not repeat the address, which may hold a password.
func Parse(address string) (Stream, error) {
	parsed, err := url.Parse(address)
	switch {
	case err != nil || strings.Contains(parsed.EscapedPath()+parsed.EscapedFragment(), "@") || parsed.User == nil && strings.Contains(parsed.RawQuery, "@") && parsed.Path == "":
		return Stream{}, errors.New("the address must be like http://192.168.1.20:8080/stream; in a password, write / as %2F, ? as %3F, # as %23 and % as %25")
	case parsed.Scheme == "rtsp":
		return Stream{}, sentence("RTSP cannot be read; give the address of the camera's MJPEG stream, which begins with http://")
	case parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "":
		return Stream{}, errors.New("the address must begin with http:// or https:// and a host, as in http://192.168.1.20:8080/stream")
	}
	return Stream{parsed, stallTime}, nil
}

// Name is the host and the path. Some cameras take their password in the query, so that is left out.
func (s Stream) Name() string {
	return s.address.Host + strings.TrimSuffix(s.address.EscapedPath(), "/")
}

// Receiver hears from a stream.
type Receiver interface {
	// Frame takes a JPEG, which it may keep. It must not wait.
	Frame(jpeg []byte)
	// Lost says in a sentence why frames have stopped, or have not begun.
	Lost(advice string)
}

// Run reads the stream, and opens it again whenever it fails, until ctx ends.
func (s Stream) Run(ctx context.Context, receiver Receiver) {
	client := &http.Client{
		// It has no proxy, as the camera is in the same room.
		Transport: &http.Transport{
			DialContext:         (&net.Dialer{Timeout: answerTime}).DialContext,
			TLSHandshakeTimeout: answerTime, ResponseHeaderTimeout: answerTime, DisableKeepAlives: true, DisableCompression: true,
		},
		// Only the command line may name a host.
		CheckRedirect: func(next *http.Request, before []*http.Request) error {
			if next.URL.Hostname() != s.address.Hostname() || len(before) > 3 {
				return http.ErrUseLastResponse
			}
			return nil
		},
	}
	for {
		err := s.read(ctx, client, receiver)
		if ctx.Err() != nil {
			return
		}
		pause := retryPause
		if errors.Is(err, errQuiet) {
			pause = 0
		} else {
			receiver.Lost(err.Error())
		}
		select {
		case <-ctx.Done():
		case <-time.After(pause):
		}
	}
}

// sentence is an error for players to read.
type sentence string

func (s sentence) Error() string { return string(s) }

var (
	// errQuiet ends a stream that did send frames. If the camera has failed, opening it again will say how.
	errQuiet    = errors.New("quiet")
	errNoFrames = sentence("The camera answers, but sends no pictures. Check that nothing else is showing its stream, or restart it.")
	errEnded    = sentence("The camera's stream has ended. Pegwarden keeps trying to open it again.")
	errPage     = sentence("That address is a web page, not a stream. The stream's address often ends in /stream or /video. Some cameras also show a page while something else is using their stream.")
	errOneFrame = sentence("That address gives one picture, not a stream. The stream's address often ends in /stream or /video.")
)

// read returns why the stream ended, in a sentence.
func (s Stream) read(ctx context.Context, client *http.Client, receiver Receiver) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.address.String(), nil)
	if err != nil {
		return unreachable(err)
	}
	response, err := client.Do(request)
	if err != nil {
		return unreachable(err)
	}
	defer response.Body.Close()
	if err := refusal(response); err != nil {
		return err
	}
	stalled := time.AfterFunc(s.stallTime, stop)
	defer stalled.Stop()
	for frames, count := newSplitter(response.Body), 0; ; count++ {
		frame, err := frames.next()
		switch {
		case err == nil:
			stalled.Reset(s.stallTime)
			receiver.Frame(frame)
		case errors.Is(err, ErrTooLarge) || errors.Is(err, errNoPictures):
			return err
		case ctx.Err() != nil && count > 0:
			return errQuiet
		case ctx.Err() != nil:
			return errNoFrames
		case count == 0 && errors.Is(err, io.EOF) && !strings.HasPrefix(kindOf(response), "multipart/"):
			return errNoPictures
		case count == 1 && strings.HasPrefix(kindOf(response), "image/"):
			return errOneFrame
		default:
			return errEnded
		}
	}
}

func kindOf(response *http.Response) string {
	kind, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
	return kind
}

// refusal explains an answer that is not a stream. Any other type is tried, as ffmpeg's server names none.
func refusal(response *http.Response) error {
	switch status := response.StatusCode; {
	case status == http.StatusUnauthorized && strings.HasPrefix(response.Header.Get("WWW-Authenticate"), "Digest"):
		return sentence("The camera asks for Digest authentication, which Pegwarden does not have. Set the camera to Basic authentication.")
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return sentence("The camera wants a name and a password, or refuses those that it was given. Put them in its address, as in http://name:password@camera/stream.")
	case status/100 == 3:
		return sentence("The camera's address leads on to another, which Pegwarden does not follow. Give the stream's own address.")
	case status == http.StatusNotFound:
		return sentence("The camera has nothing at that address. The stream's address often ends in /stream or /video.")
	case status != http.StatusOK:
		return sentence(fmt.Sprintf("The camera answers with the error %d (%s). Check that nothing else is showing its stream, or restart it.", status, http.StatusText(status)))
	case kindOf(response) == "text/html":
		return errPage
	case strings.HasPrefix(kindOf(response), "image/") && response.ContentLength > 0:
		return errOneFrame
	default:
		return nil
	}
}

// unreachable never quotes its cause, which repeats the address.
func unreachable(cause error) error {
	if _, unknown := errors.AsType[*net.DNSError](cause); unknown {
		return sentence("No computer of that name can be found. Check the camera's address.")
	}
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](cause); untrusted {
		return sentence("This computer does not trust the camera's certificate. Use the camera's http:// address.")
	}
	return sentence("The camera does not answer. Check that it is switched on and on the same network, and that its address is right.")
}
