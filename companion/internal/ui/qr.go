package ui

import (
	"fmt"
	"strings"

	"rsc.io/qr"
)

// quietZone is the margin that the QR standard asks for, in modules.
const quietZone = 4

type qrPicture struct{ viewBox, path string }

// drawQR reports false for a text too long for any code.
func drawQR(text string) (qrPicture, bool) {
	code, err := qr.Encode(text, qr.M)
	if err != nil {
		return qrPicture{}, false
	}
	var path strings.Builder
	for y := range code.Size {
		for x := 0; x < code.Size; x++ {
			start := x
			for code.Black(x, y) {
				x++
			}
			if x > start {
				fmt.Fprintf(&path, "M%d %dh%dv1H%[1]dz", start+quietZone, y+quietZone, x-start)
			}
		}
	}
	return qrPicture{fmt.Sprintf("0 0 %d %[1]d", code.Size+2*quietZone), path.String()}, true
}
