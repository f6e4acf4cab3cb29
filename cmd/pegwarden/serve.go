package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/pegwarden/pegwarden/bridge"
	"github.com/pegwarden/pegwarden/companion"
	"github.com/pegwarden/pegwarden/internal/lan"
)

const defaultPort = "7340"

type serveCommand struct {
	Listen string     `env:"PEGWARDEN_LISTEN" default:":${port}" placeholder:"HOST:PORT" help:"Where to listen. The default, ${default}, is every interface, as phones must reach it."`
	Join   joinFlags  `embed:""`
	Table  tableFlags `embed:""`
}

func (c *serveCommand) AfterApply() error {
	if _, _, err := net.SplitHostPort(c.Listen); err != nil {
		return fmt.Errorf("--listen must be HOST:PORT, such as :7340 or 127.0.0.1:7340, not %q", c.Listen)
	}
	return cmp.Or(c.Join.check(), c.Table.check())
}

func (c *serveCommand) Run(ctx context.Context) (err error) {
	config, err := c.Table.config()
	if err != nil {
		return err
	}
	// On one core, such as a Pi Zero's, a second thread lets the system put a move before the coach's search.
	if runtime.GOMAXPROCS(0) < 2 {
		runtime.GOMAXPROCS(2)
	}
	// Before the ports are opened, which resets the devices on them.
	listener, err := listen(ctx, c.Listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	limitGarbage()
	log := slog.New(slog.NewTextHandler(os.Stderr, nil))
	config.Key, config.Log = c.Join.Key, log
	table, err := bridge.Open(config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, table.Close()) }()

	addresses, fixed := c.addresses(listener)
	site := companion.Config{Log: log}
	if fixed {
		site.URL = addresses[0]
	}
	server := &http.Server{
		Handler:           companion.New(table, site),
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		// Event streams never finish by themselves, so they end with ctx.
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	welcome(os.Stdout, addresses, table.Key(), config.Dir)
	return serveUntilDone(ctx, server, listener)
}

func serveUntilDone(ctx context.Context, server *http.Server, listener net.Listener) error {
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}

// wsaAddressInUse is what Windows has for EADDRINUSE.
const wsaAddressInUse = syscall.Errno(10048)

func listen(ctx context.Context, address string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	switch {
	case errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, wsaAddressInUse):
		return nil, fmt.Errorf("the address %s is already in use, perhaps by another Pegwarden; stop that, or choose another port with --listen", address)
	case err != nil:
		return nil, fmt.Errorf("cannot listen on %s: %w; choose another address with --listen", address, err)
	default:
		return listener, nil
	}
}

// addresses lists where phones can reach the table, the likeliest first. fixed is false if they are a guess.
func (c *serveCommand) addresses(listener net.Listener) (addresses []string, fixed bool) {
	if c.Join.URL != "" {
		return []string{strings.TrimSuffix(c.Join.URL, "/")}, true
	}
	host, port, _ := net.SplitHostPort(listener.Addr().String())
	hosts := []string{host}
	if fixed = !net.ParseIP(host).IsUnspecified(); !fixed {
		hosts = lan.Hosts()
	}
	for _, host := range hosts {
		addresses = append(addresses, "http://"+net.JoinHostPort(host, port))
	}
	return addresses, fixed
}
