package main

import "github.com/pegwarden/pegwarden/bridge"

type backupCommand struct {
	File   string   `arg:"" help:"The backup file to make."`
	Folder dataFlag `embed:""`
}

func (c *backupCommand) Run() error {
	dir, err := c.Folder.dataFolder()
	if err != nil {
		return err
	}
	return bridge.Backup(dir, c.File)
}
