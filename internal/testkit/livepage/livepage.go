// Package livepage follows a live page's patches, as the page's script does.
package livepage

import (
	"encoding/json"
	"fmt"
	"strings"
)

// Apply returns the page that a patch makes of another.
func Apply(old string, patch []byte) (string, error) {
	var steps []json.RawMessage
	if err := json.Unmarshal(patch, &steps); err != nil {
		return "", err
	}
	var page strings.Builder
	page.Grow(len(old) + len(patch))
	for _, step := range steps {
		var text string
		var run [2]int
		switch {
		case step[0] == '"' && json.Unmarshal(step, &text) == nil:
			page.WriteString(text)
		case json.Unmarshal(step, &run) == nil && run[0] >= 0 && run[1] > 0 && run[0]+run[1] <= len(old):
			page.WriteString(old[run[0] : run[0]+run[1]])
		default:
			return "", fmt.Errorf("%s is not a step for a page of %d bytes", step, len(old))
		}
	}
	return page.String(), nil
}
