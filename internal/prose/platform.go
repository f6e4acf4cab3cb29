package prose

import "runtime"

// OnComputer returns its first text, or its second in the pocket app's WebAssembly, which has no terminal, data folder or
// Hardware page to send a player to. It is for sentences that are made outside the pages.
func OnComputer(text, inBrowser string) string {
	if runtime.GOOS == "js" {
		return inBrowser
	}
	return text
}
