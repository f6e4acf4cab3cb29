package thumbnail_test

import (
	"bytes"
	"image"
	"image/draw"
	"image/jpeg"
	"os/exec"
	"testing"

	"github.com/pegwarden/pegwarden/bridge/internal/thumbnail"
	"github.com/pegwarden/pegwarden/internal/testkit/dicerenders"
	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

const roomy = 4_000_000

func decoded(t testing.TB, file []byte) image.Image {
	t.Helper()
	picture, err := jpeg.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// agrees compares brightness, as a block's colour is shared with its neighbours.
func agrees(t *testing.T, name string, file []byte) {
	t.Helper()
	quick, whole := thumbnail.OfJPEG(file, roomy), thumbnail.Of(decoded(t, file))
	if quick == nil || quick.Rect != whole.Rect {
		t.Fatalf("%s has no thumbnail of %v", name, whole.Rect)
	}
	var worst, colour int
	for i := 0; i < len(quick.Pix); i += 4 {
		r, g, b := int(quick.Pix[i])-int(whole.Pix[i]), int(quick.Pix[i+1])-int(whole.Pix[i+1]), int(quick.Pix[i+2])-int(whole.Pix[i+2])
		brightness := (299*r + 587*g + 114*b) / 1000
		worst, colour = max(worst, brightness, -brightness), colour+max(r-b, b-r)
	}
	if colour /= len(quick.Pix) / 4; worst > 12 || colour > 3 {
		t.Errorf("%s differs by up to %d levels of brightness, and by %d of colour on average", name, worst, colour)
	}
}

func TestAJPEGsThumbnailIsThatOfItsPicture(t *testing.T) {
	stills := dicerenders.Above()
	for _, still := range stills[:toolbox.Repeats(len(stills), 3)] {
		agrees(t, still.Name, still.JPEG)
	}
	grey := image.NewGray(image.Rect(0, 0, 333, 251))
	draw.Draw(grey, grey.Rect, decoded(t, dicerenders.Named("two-black.jpg").JPEG), image.Pt(100, 50), draw.Src)
	var file bytes.Buffer
	if err := jpeg.Encode(&file, grey, &jpeg.Options{Quality: 100}); err != nil {
		t.Fatal(err)
	}
	agrees(t, "a grey picture of an odd size", file.Bytes())
}

func TestOtherEncodersLayoutsAreRead(t *testing.T) {
	if testing.Short() {
		t.Skip("this test runs ffmpeg")
	}
	toolbox.Need(t, "ffmpeg", "ffmpeg")
	for name, options := range map[string][]string{
		"4:2:2, as webcams send": {"-pix_fmt", "yuvj422p", "-huffman", "default"},
		"4:4:4, with own tables": {"-pix_fmt", "yuvj444p", "-huffman", "optimal"},
		"restart markers":        {"-pix_fmt", "yuvj420p", "-threads", "4", "-thread_type", "slice", "-slices", "4"},
	} {
		ffmpeg := exec.Command("ffmpeg", append(append([]string{"-v", "error", "-i", "-", "-q:v", "2"}, options...), "-f", "mjpeg", "-")...)
		ffmpeg.Stdin = bytes.NewReader(dicerenders.Named("coloured.jpg").JPEG)
		file, err := ffmpeg.Output()
		if err != nil {
			t.Fatal(err)
		}
		if name == "restart markers" && !bytes.Contains(file, []byte{0xff, 0xd0}) {
			t.Error("ffmpeg wrote no restart markers")
		}
		agrees(t, name, file)
	}
}

func TestAFileThatIsCutShortOrTooLargeHasNoThumbnail(t *testing.T) {
	file := dicerenders.Named("two-black.jpg").JPEG
	for length := 0; length < len(file)-4; length += 1 + length/20 {
		if thumbnail.OfJPEG(file[:length], roomy) != nil {
			t.Fatalf("the first %d bytes have a thumbnail", length)
		}
	}
	if thumbnail.OfJPEG(file, 640*480-1) != nil {
		t.Error("a picture over the limit has a thumbnail")
	}
}

func FuzzOfJPEG(f *testing.F) {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, thumbnail.Of(decoded(f, dicerenders.Named("coloured.jpg").JPEG)), nil); err != nil {
		f.Fatal(err)
	}
	f.Add(file.Bytes())
	f.Fuzz(func(t *testing.T, file []byte) {
		const limit = 100_000
		if small := thumbnail.OfJPEG(file, limit); small != nil && small.Rect.Dx()*small.Rect.Dy()*thumbnail.Scale*thumbnail.Scale > limit {
			t.Errorf("a thumbnail of %v is over the limit", small.Rect)
		}
	})
}

func BenchmarkThumbnail(b *testing.B) {
	file := dicerenders.Named("wide-two-black.jpg").JPEG
	b.Run("means", func(b *testing.B) {
		for b.Loop() {
			thumbnail.OfJPEG(file, roomy)
		}
	})
	b.Run("decoding", func(b *testing.B) {
		for b.Loop() {
			decoded(b, file)
		}
	})
}
