package main

import "runtime/debug"

// released is set by ./release, since the go command stamps no version in a worktree or with -buildvcs=false.
var released string

// version is the release's, or else the one that the go command stamps from the repository.
func version() string {
	if released != "" {
		return released
	}
	if build, known := debug.ReadBuildInfo(); known && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}
