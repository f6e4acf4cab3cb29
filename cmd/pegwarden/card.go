package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion"
	"github.com/pegwarden/pegwarden/internal/lan"
)

// The Wi-Fi standard's limits, in bytes. 64 is a key in hex, which phones do not take from a code.
const (
	longestNetworkName = 32
	shortestPassword   = 8
	longestPassword    = 63
)

type cardCommand struct {
	Join     joinFlags `embed:""`
	Folder   dataFlag  `embed:""`
	Wifi     string    `env:"PEGWARDEN_WIFI" placeholder:"NAME" help:"The Wi-Fi network that phones must join first."`
	Password string    `env:"PEGWARDEN_PASSWORD" placeholder:"PASSWORD" help:"That network's password. Leave it out if the network has none."`
}

func (c *cardCommand) AfterApply() error {
	switch {
	case len(c.Wifi) > longestNetworkName:
		return fmt.Errorf("--wifi can have at most %d bytes, and this has %d", longestNetworkName, len(c.Wifi))
	case c.Password != "" && c.Wifi == "":
		return errors.New("--password needs --wifi, with the name of the network")
	case c.Password != "" && (len(c.Password) < shortestPassword || len(c.Password) > longestPassword):
		return fmt.Errorf("a Wi-Fi password has %d to %d characters, and this has %d", shortestPassword, longestPassword, len(c.Password))
	default:
		return c.Join.check()
	}
}

func (c *cardCommand) Run(ctx context.Context) error {
	key, err := c.key()
	if err != nil {
		return err
	}
	address := cmp.Or(c.Join.URL, "http://"+net.JoinHostPort(lan.Hosts()[0], defaultPort))
	return companion.WriteCard(ctx, os.Stdout, companion.Card{Link: joinLink(address, key), Wifi: c.Wifi, Password: c.Password})
}

func (c *cardCommand) key() (string, error) {
	if c.Join.Key != "" {
		return c.Join.Key, nil
	}
	dir, err := c.Folder.dataFolder()
	if err != nil {
		return "", err
	}
	table, err := bridge.Open(bridge.Config{Dir: dir})
	if err != nil {
		return "", fmt.Errorf("%w; or give the table key with --key", err)
	}
	return table.Key(), table.Close()
}
