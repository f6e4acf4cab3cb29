package review

import (
	"fmt"
	"strings"

	"github.com/pegwarden/pegwarden/engine"
)

// The chart's units. Its middle line is at 0, and a proved win for the first seat at the top.
const (
	leadWidth  = 320
	leadHeight = 30
)

func (r reviewState) chartX(position engine.Verdict) string {
	return fmt.Sprintf("%.1f", float64(leadWidth*(position.After-r.Positions[0].After))/float64(max(len(r.Positions)-1, 1)))
}

func chartY(position engine.Verdict) string { return fmt.Sprintf("%.1f", -leadHeight*position.Lead) }

// chartArea outlines the part of the chart below its line, which grows as the first seat stands better.
func (r reviewState) chartArea() string {
	var path strings.Builder
	fmt.Fprintf(&path, "M0 %d", leadHeight)
	for _, position := range r.Positions {
		fmt.Fprintf(&path, "L%s %s", r.chartX(position), chartY(position))
	}
	fmt.Fprintf(&path, "H%dV%dZ", leadWidth, leadHeight)
	return path.String()
}
