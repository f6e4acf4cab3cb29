package browser

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/pegwarden/pegwarden/internal/testkit/expect"
	"github.com/pegwarden/pegwarden/internal/testkit/fakecamera"
)

// videoOf writes frames as YUV4MPEG, which Chromium plays as its camera at the rate that the file gives.
func videoOf(t testing.TB, frames [][]byte) string {
	t.Helper()
	var video bytes.Buffer
	for _, frame := range frames {
		decoded, err := jpeg.Decode(bytes.NewReader(frame))
		expect.NoError(t, err)
		planes, size := decoded.(*image.YCbCr), decoded.Bounds().Size()
		if video.Len() == 0 {
			fmt.Fprintf(&video, "YUV4MPEG2 W%d H%d F%d:1 Ip C420jpeg\n", size.X, size.Y, fakecamera.ClipRate)
		}
		video.WriteString("FRAME\n")
		for y := range size.Y {
			video.Write(planes.Y[y*planes.YStride:][:size.X])
		}
		for _, plane := range [][]byte{planes.Cb, planes.Cr} {
			for y := range size.Y / 2 {
				video.Write(plane[y*planes.CStride:][:size.X/2])
			}
		}
	}
	path := filepath.Join(t.TempDir(), "camera.y4m")
	expect.NoError(t, os.WriteFile(path, video.Bytes(), 0o600))
	return path
}

// CameraOptions give a browser a camera that shows some frames again and again, and that any page may use.
func CameraOptions(t testing.TB, frames [][]byte) []chromedp.ExecAllocatorOption {
	t.Helper()
	return []chromedp.ExecAllocatorOption{
		chromedp.Flag("use-fake-device-for-media-stream", true), chromedp.Flag("use-fake-ui-for-media-stream", true),
		chromedp.Flag("use-file-for-fake-video-capture", videoOf(t, frames)),
	}
}

// NewPhoneFilming is a browser of its own, whose camera shows some frames again and again.
func NewPhoneFilming(t *testing.T, origin string, frames [][]byte) *Phone {
	t.Helper()
	path := Need(t)
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), append(append(Options(path), CameraOptions(t, frames)...),
		chromedp.Flag("host-resolver-rules", "MAP "+TableHost+" 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND"),
		chromedp.Flag("disable-background-timer-throttling", false), chromedp.Flag("disable-renderer-backgrounding", false))...)
	t.Cleanup(stopAllocator)
	ctx, stop := chromedp.NewContext(allocator)
	t.Cleanup(stop)
	p := NewPhoneIn(ctx, t, origin, 360, 640)
	_, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `window.meantToBeSecure = true;
		window.wakeLocks = 0;
		if (navigator.wakeLock) {
			const request = navigator.wakeLock.request.bind(navigator.wakeLock);
			navigator.wakeLock.request = (kind) => (wakeLocks++, request(kind));
		}`})
	expect.NoError(t, err)
	return p
}
