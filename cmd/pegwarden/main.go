// Command pegwarden referees board games played on a real table. See README.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

const (
	exitFailure    = 1
	exitWrongUsage = 2
)

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Serve    serveCommand    `cmd:"" default:"withargs" help:"Run the table. This is the default."`
	Check    checkCommand    `cmd:"" help:"Replay records and draw the final position."`
	Suggest  suggestCommand  `cmd:"" help:"Give the coach's move for a record."`
	See      seeCommand      `cmd:"" help:"Read photographs as the camera would."`
	Backup   backupCommand   `cmd:"" help:"Copy the games to a file, even while they are being played."`
	Restore  restoreCommand  `cmd:"" help:"Put a backup in the place of the games, or list the automatic backups."`
	Selfplay selfplayCommand `cmd:"" help:"Have the computer play games, and report who wins."`
	Doctor   doctorCommand   `cmd:"" help:"List ports and devices, test every hole and sensor, and say how to mend what is wrong."`
	Card     cardCommand     `cmd:"" help:"Print a card with the Wi-Fi and join codes, as one HTML page."`
	Sheet    sheetCommand    `cmd:"" help:"Print a game's reference sheet as one HTML page."`
	Takeover takeoverCommand `cmd:"" help:"Show the code that lets a new phone take over a seat with secrets."`
}

// errReported ends a command that has already written its errors.
var errReported = errors.New("failed")

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	parser := kong.Must(&commands{},
		kong.Name("pegwarden"),
		kong.Description("A companion for board games played on a real table."),
		kong.Vars{"port": defaultPort, "version": "pegwarden " + version()},
		kong.BindTo(ctx, (*context.Context)(nil)))
	command, err := parser.Parse(args)
	if err != nil {
		printError(fmt.Errorf("%w (see pegwarden --help)", err))
		return exitWrongUsage
	}
	if err := command.Run(); err != nil {
		if !errors.Is(err, errReported) {
			printError(err)
		}
		return exitFailure
	}
	return 0
}

func printError(err error) { fmt.Fprintln(os.Stderr, "pegwarden:", err) }
