package toolbox

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Path returns the absolute path of a file or folder that is named from the module's root.
func Path(name string) string {
	// A test runs in its package's folder, somewhere below the module's.
	folder, _ := os.Getwd()
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			break
		}
	}
	return filepath.Join(folder, name)
}

// DependOn makes go test run a test again when one of the named files changes, or anything in a named folder.
// Go notices only what the test's own process opens, and only once TestMain has called Run, so whatever
// another program reads for a test must be declared. Names are from the module's root.
func DependOn(names ...string) error {
	var failures []error
	for _, name := range names {
		failures = append(failures, filepath.WalkDir(Path(name), func(path string, _ fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			return touchInput(path)
		}))
	}
	return errors.Join(failures...)
}

// touchInput opens a file or a folder, so that go test's cache keeps the file's size and time, or the folder's list.
func touchInput(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return file.Close()
}

// DependOnPackage is DependOn for all that "go build" reads in this module to build a package.
func DependOnPackage(name string) error {
	list := exec.Command("go", "list", "-deps", "-json=Dir,Module,EmbedFiles", name)
	var stderr bytes.Buffer
	list.Dir, list.Stderr = Path("."), &stderr
	output, err := list.Output()
	if err != nil {
		return fmt.Errorf("listing what %s is built from: %w\n%s", name, err, &stderr)
	}
	// The list of a folder has each file's size and time, and also changes when a file is added.
	var folders []string
	for packages := json.NewDecoder(bytes.NewReader(output)); packages.More(); {
		var listed struct {
			Dir        string
			Module     struct{ Main bool }
			EmbedFiles []string
		}
		if err := packages.Decode(&listed); err != nil {
			return err
		}
		if !listed.Module.Main {
			continue
		}
		folders = append(folders, listed.Dir)
		for _, file := range listed.EmbedFiles {
			for end := strings.LastIndex(file, "/"); end > 0; end = strings.LastIndex(file[:end], "/") {
				folders = append(folders, filepath.Join(listed.Dir, file[:end]))
			}
		}
	}
	slices.Sort(folders)
	// These two fix the version of every other module.
	failures := []error{DependOn("go.mod", "go.sum")}
	for _, folder := range slices.Compact(folders) {
		failures = append(failures, touchInput(folder))
	}
	return errors.Join(failures...)
}
