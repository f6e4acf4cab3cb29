package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// partSize is the step of the progress bar, and the most that must be fetched again after a break.
const partSize = 192 << 10

// programParts compiles the program, and packs it. A static host would at best use gzip, which leaves it half as large again as xz does.
func programParts(quick bool) (files, error) {
	folder, err := os.MkdirTemp("", "pegwarden-pocket")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	program := filepath.Join(folder, "program.wasm")
	// Inlining makes the templates' code much larger, and so slower to load and to compile.
	const noInlining = "-gcflags=github.com/pegwarden/pegwarden/companion/...=-l"
	compile := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s", noInlining, "-o", program, "./"+sources+"/program")
	compile.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if _, err := output(compile); err != nil {
		return nil, err
	}
	// WebAssembly's bytes have no alignment for pb to use. The phone needs as much memory as the dictionary to unpack them.
	method := "--lzma2=preset=9e,dict=8MiB,lc=4,pb=0"
	if quick {
		method = "-0"
	}
	packed, err := output(exec.Command("xz", "--stdout", "--check=crc32", "--threads=1", method, program))
	parts, id := files{}, shortDigest(packed)
	for part := range slices.Chunk(packed, partSize) {
		parts[fmt.Sprintf("program/%s-%03d.bin", id, len(parts))] = part
	}
	return parts, err
}

func output(command *exec.Cmd) ([]byte, error) {
	command.Stderr = os.Stderr
	printed, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s failed: %w", command.Args[0], err)
	}
	return printed, nil
}
