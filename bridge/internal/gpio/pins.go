package gpio

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"periph.io/x/conn/v3/driver/driverreg"
	"periph.io/x/conn/v3/gpio/gpioreg"

	// Only the kernel's own interfaces, which every model has. The drivers that host.Init adds map a chip's registers.
	_ "periph.io/x/host/v3/gpioioctl"
	_ "periph.io/x/host/v3/sysfs"

	"github.com/pegwarden/pegwarden/bridge/internal/wire"
	"github.com/pegwarden/pegwarden/internal/circuit"
)

// none stands for a converter or lights that are not fitted.
const none = "none"

// Pins holds the pin or SPI port for each role, such as "board.yes".
type Pins map[string]string

func defaultPins() Pins {
	board, cauldron := circuit.Design.Pi.Board, circuit.Design.Pi.Cauldron
	pins := Pins{
		"board.converter": board.Converter, "board.lights": board.Lights, "board.yes": board.Yes, "board.no": board.No,
		"cauldron.converter": cauldron.Converter, "cauldron.vibration": cauldron.Vibration,
	}
	for i := range 3 {
		pins[fmt.Sprint("board.s", i)], pins[fmt.Sprint("cauldron.s", i)] = board.Select[i], cauldron.Select[i]
		pins[fmt.Sprint("cauldron.emitters", i+1)] = cauldron.Emitters[i]
	}
	return pins
}

func isPort(role string) bool {
	return strings.HasSuffix(role, ".converter") || strings.HasSuffix(role, ".lights")
}

// choosePins holds the pins in use: the usual ones with some changed, less those of a device that is not fitted.
func choosePins(changes map[string]string) (Pins, error) {
	pins := defaultPins()
	roles := slices.Sorted(maps.Keys(pins))
	for _, role := range slices.Sorted(maps.Keys(changes)) {
		if pins[role] == "" {
			return nil, fmt.Errorf("no pin has the role %q; the roles are %s", role, strings.Join(roles, ", "))
		}
		pins[role] = changes[role]
	}
	inUse, roleOf := Pins{}, map[string]string{}
	for _, role := range roles {
		kind, _, _ := strings.Cut(role, ".")
		name := pins[role]
		if pins[kind+".converter"] == none || isPort(role) && name == none {
			continue
		}
		if other := roleOf[name]; other != "" {
			return nil, fmt.Errorf("%s cannot be both %s and %s", name, other, role)
		}
		inUse[role], roleOf[name] = name, role
	}
	return inUse, nil
}

// Find returns the heads on this computer's pins. It drives none of them.
func Find(changes map[string]string) (heads []Head, err error) {
	pins, err := choosePins(changes)
	if err != nil {
		return nil, err
	}
	keepingStdin(func() { _, err = driverreg.Init() })
	if err != nil {
		return nil, fmt.Errorf("the GPIO drivers will not start: %w", err)
	}
	if len(gpioreg.All()) == 0 {
		return nil, errors.New("this computer has no GPIO pins that this user may use. On a Raspberry Pi: sudo usermod -aG gpio,spi $USER, and then log in again. " +
			"Anywhere else, use a Nano with --serial")
	}
	for _, role := range slices.Sorted(maps.Keys(pins)) {
		if !isPort(role) && gpioreg.ByName(pins[role]) == nil {
			return nil, fmt.Errorf("this computer has no pin named %q; choose another with --pin %s=NAME", pins[role], role)
		}
	}
	for _, kind := range []string{wire.Board, wire.Cauldron} {
		if port := pins[kind+".converter"]; port != "" {
			heads = append(heads, Head{Kind: kind, Port: port, pins: pins})
		}
	}
	return heads, nil
}
