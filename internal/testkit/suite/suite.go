// Package suite holds what the tests of one package under test/ share for their whole run.
package suite

import (
	"flag"
	"fmt"
	"os"
	"sync"
	"testing"

	"github.com/pegwarden/pegwarden/internal/testkit/toolbox"
)

// Screenshots is a flag of every such package, so that "go test ./test/..." can be given it.
var Screenshots = flag.String("screenshots", "", "save a picture of every screen, in both themes, in this folder")

var (
	folder   string
	lock     sync.Mutex
	cleanups []func()
)

// Main is the body of a package's TestMain.
func Main(m *testing.M) {
	var err error
	if folder, err = os.MkdirTemp("", "pegwarden-test"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)
	toolbox.RunCollectingLess(m)
	lock.Lock()
	defer lock.Unlock()
	for _, cleanup := range cleanups {
		cleanup()
	}
}

// MainUnlessShort is Main for a package whose tests are all too slow for "go test -short".
func MainUnlessShort(m *testing.M) {
	if flag.Parse(); testing.Short() {
		fmt.Println("SKIP: -short leaves out every test of this package")
		return
	}
	Main(m)
}

// TempDir returns a folder for what is built once and used by many tests.
func TempDir() string {
	if folder == "" {
		panic("this package's TestMain must call suite.Main")
	}
	return folder
}

// Cleanup has a function called after the package's last test.
func Cleanup(cleanup func()) {
	lock.Lock()
	defer lock.Unlock()
	cleanups = append(cleanups, cleanup)
}
