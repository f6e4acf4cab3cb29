// Command train makes the examples that the dice reader's networks learn from. The script rebuild, beside it, runs every step.
package main

import "github.com/alecthomas/kong"

func main() {
	var commands struct {
		Draw drawCommand `cmd:"" help:"Draw labelled scenes into a folder."`
		Cut  cutCommand  `cmd:"" help:"Cut examples for one step of the cascade from those scenes, using the steps before it."`
	}
	command := kong.Parse(&commands)
	command.FatalIfErrorf(command.Run())
}
