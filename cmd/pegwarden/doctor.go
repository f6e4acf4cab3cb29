package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/pegwarden/pegwarden/bridge"
)

// readingsTimeout is how long a device is given to answer a probe. A board's own takes a tenth of a second.
const readingsTimeout = 5 * time.Second

type doctorCommand struct {
	Table tableFlags `embed:""`
	Walk  bool       `help:"Also run the guided test, which tries every hole and kind of peg on a board, and calibrates a cauldron."`
}

func (c *doctorCommand) AfterApply() error { return c.Table.check() }

// Run uses the table's own data folder: a Pi's calibration is kept there, and a roll that comes meanwhile is not lost.
func (c *doctorCommand) Run(ctx context.Context) (err error) {
	config, err := c.Table.config()
	if err != nil {
		return err
	}
	table, err := bridge.Open(config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, table.Close()) }()

	hardware := waitForPorts(ctx, table)
	printPorts(hardware, table.Obstacles())
	healthy := len(hardware.Devices) > 0
	var keys <-chan struct{}
	if c.Walk {
		keys = readEnter(os.Stdin)
	}
	for _, device := range hardware.Devices {
		deviceIsSound, err := c.examineDevice(ctx, table, device.Serial, keys)
		if err != nil {
			return err
		}
		healthy = healthy && deviceIsSound
	}
	if !healthy {
		return errReported
	}
	return nil
}

// waitForPorts waits until each port has a device, or a reason why not.
func waitForPorts(ctx context.Context, table *bridge.Bridge) bridge.Hardware {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	for changes := table.Changes(ctx); ; <-changes {
		hardware := table.Hardware()
		if ctx.Err() != nil || !slices.ContainsFunc(hardware.Ports, func(port bridge.Port) bool { return port.Starting }) {
			return hardware
		}
	}
}

func printPorts(hardware bridge.Hardware, obstacles []string) {
	fmt.Println("Ports")
	if len(hardware.Ports) == 0 {
		fmt.Println("  Nothing that could be a board or a cauldron is plugged in. If yours is, try another USB cable, since some carry only power.")
	}
	for _, port := range hardware.Ports {
		switch {
		case port.Device != "":
			fmt.Printf("  %s: the device with serial number %s answers.\n", port.Path, port.Device)
		case port.Advice != "":
			fmt.Printf("  %s: %s\n", port.Path, port.Advice)
		default:
			fmt.Printf("  %s: not opened, as that would restart whatever is plugged in there. If it is your board or cauldron, run: pegwarden doctor --serial %[1]s\n", port.Path)
		}
	}
	for _, obstacle := range obstacles {
		fmt.Println("  " + obstacle)
	}
}

// examineDevice reports whether all is well with one device.
func (c *doctorCommand) examineDevice(ctx context.Context, table *bridge.Bridge, serial string, keys <-chan struct{}) (healthy bool, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	examinations, err := table.Examine(ctx, serial)
	if err != nil {
		return false, err
	}
	e := firstReadings(examinations)
	printExamination(e)
	switch {
	case e.Groups == nil:
		return false, nil
	case c.Walk:
		return runGuidedTest(table, serial, examinations, keys)
	case e.Device.Kind == "cauldron":
		fmt.Println("To calibrate it for your dice, run this command again with --walk.")
	default:
		fmt.Println("An empty hole and a broken one measure the same. To try each hole with a peg, run this command again with --walk.")
	}
	return e.Faults == nil, nil
}

func firstReadings(examinations <-chan bridge.Examination) (latest bridge.Examination) {
	for tired := time.After(readingsTimeout); latest.Groups == nil; {
		select {
		case e, open := <-examinations:
			if !open {
				return latest
			}
			latest = e
		case <-tired:
			return latest
		}
	}
	return latest
}

func printExamination(e bridge.Examination) {
	fmt.Printf("\nThe %s with serial number %s, and firmware version %s\n", e.Device.Kind, e.Device.Serial, e.Device.Firmware)
	if e.Groups == nil {
		fmt.Println(strings.TrimSpace("It sends no measurements, so it cannot be examined. " + e.Device.Advice))
		return
	}
	fmt.Println("Each entry has a measurement from 0 to 1,023, what that means, and in brackets its margin.")
	fmt.Println("The margin is how far the measurement could drift and still mean that. Below zero, it cannot be used.")
	const perRow = 3
	for _, group := range e.Groups {
		fmt.Printf("\n%s: %s\n", group.Name, group.Verdict)
		for row := range slices.Chunk(group.Points, perRow) {
			line := ""
			for _, point := range row {
				reading := ""
				if point.Reading != "" {
					reading = fmt.Sprintf("%s (%d)", point.Reading, point.Margin)
				}
				line += fmt.Sprintf("  %-8s %4d %-20s", point.Name, point.Raw, reading)
			}
			fmt.Println(strings.TrimRight(line, " "))
		}
	}
	printFaults(e.Faults)
	if e.Faults == nil {
		fmt.Println("These readings show no fault.")
	}
}

func printFaults(faults []string) {
	fmt.Println()
	for _, fault := range faults {
		fmt.Println("* " + fault)
	}
}
