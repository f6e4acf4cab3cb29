package main

import (
	"fmt"
	"strings"

	"github.com/pegwarden/pegwarden/bridge"
)

type restoreCommand struct {
	File   string   `arg:"" optional:"" help:"The backup file to restore. If you name none, the automatic backups are listed."`
	Folder dataFlag `embed:""`
}

func (c *restoreCommand) Run() error {
	dir, err := c.Folder.dataFolder()
	if err != nil {
		return err
	}
	if c.File == "" {
		return listBackups(dir)
	}
	keptIn, err := bridge.Restore(dir, c.File)
	if err == nil {
		fmt.Printf("The backup has been restored to %s, and every game in it has been checked.\n", dir)
	}
	if keptIn != "" {
		fmt.Printf("The files that were there have been moved to %s.\n", keptIn)
	}
	return err
}

func listBackups(dir string) error {
	files, err := bridge.AutomaticBackups(dir)
	if err != nil {
		return fmt.Errorf("cannot list the automatic backups: %w", err)
	}
	if len(files) == 0 {
		return fmt.Errorf("%s has no automatic backups; name a backup's file, or the folder where your games are kept with --data", dir)
	}
	fmt.Printf("These are the automatic backups, newest first. To restore one, stop Pegwarden, and add its name to this command.\n\n  %s\n", strings.Join(files, "\n  "))
	return nil
}
