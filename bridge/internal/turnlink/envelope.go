package turnlink

import (
	"cmp"
	"hash/crc32"
	"strings"
	"unicode"

	"github.com/pegwarden/pegwarden/bridge/internal/refusal"
)

// A code is its mark, the version of its format, its length, a body and a checksum.
const (
	mark           = 'g'
	formatVersion  = '1'
	lengthChars    = 3
	headLength     = 2 + lengthChars
	checksumChars  = 7
	envelopeLength = headLength + checksumChars
)

var (
	errNoLink   = refusal.Invalid("There is no game in that text. Copy your friend's whole link, with all that comes after its “#”, and paste it again.")
	errCutShort = refusal.Invalid("That link has been cut short, so nothing was changed. Copy the whole of it, or ask your friend to send it again.")
	errDamaged  = refusal.Invalid("That link is damaged, so nothing was changed. Ask your friend to send it again.")
)

func wrap(body string) string {
	length := &writer{}
	length.bits(len(body)+envelopeLength, lengthChars*bitsPerChar)
	code := string([]byte{mark, formatVersion}) + length.String() + body
	return code + checksum(code)
}

func unwrap(code string) string {
	if len(code) < envelopeLength {
		return ""
	}
	return code[headLength : len(code)-checksumChars]
}

func checksum(text string) string {
	sum, w := crc32.ChecksumIEEE([]byte(text)), &writer{}
	// In halves, since an int may have only 32 bits.
	w.bits(int(sum>>16), 16)
	w.bits(int(sum&0xffff), 16)
	return w.String()
}

// Find returns the code of the last link in a text, once its checksum has passed. The link may be to any address, or to none.
// It may have words round it, and spaces, line breaks or the marks of a quotation in it.
func Find(text string) (string, error) {
	// A link that has been through a browser's address bar, or another site's redirection, has these escaped.
	text = strings.NewReplacer("%23", "#", "%20", " ", "%0a", " ", "%0d", " ", "%3e", " ").Replace(strings.ToLower(text))
	parts := strings.Split(text, "#")
	for i := len(parts) - 1; i >= 0; i-- {
		chars, firstGap := charsOf(parts[i])
		switch hasMark := len(chars) >= 2 && chars[0] == mark && unicode.IsDigit(rune(chars[1])); {
		case hasMark && chars[1] == formatVersion:
			return checked(chars, firstGap)
		// A hashtag such as #g7 is no link of any version.
		case hasMark && i > 0 && firstGap >= envelopeLength:
			return "", errNewer
		}
	}
	return "", errNoLink
}

// charsOf returns the letters and digits that a text begins with, passing over whatever a chat may have put among them.
// firstGap counts those that come before the first such thing.
func charsOf(text string) (chars string, firstGap int) {
	var kept []byte
	for _, r := range text {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			kept = append(kept, byte(r))
			continue
		}
		if !unicode.IsSpace(r) && !unicode.Is(unicode.Cf, r) && r != '>' {
			break
		}
		firstGap = cmp.Or(firstGap, len(kept))
	}
	return string(kept), cmp.Or(firstGap, len(kept))
}

func checked(chars string, firstGap int) (string, error) {
	if len(chars) < headLength {
		return "", errCutShort
	}
	length := (&reader{chars: chars[2:headLength]}).bits(lengthChars * bitsPerChar)
	if length > len(chars) {
		return "", errCutShort
	}
	if length < envelopeLength || length > MaxLength {
		return "", errDamaged
	}
	code, end := chars[:length], length-checksumChars
	switch {
	case code[end:] == checksum(code[:end]) && strings.Trim(code[2:], alphabet) == "":
		return code, nil
	case firstGap < length:
		// The words after it have most likely been taken for its end.
		return "", errCutShort
	default:
		return "", errDamaged
	}
}
