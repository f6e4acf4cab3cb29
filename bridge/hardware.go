package bridge

import (
	"cmp"
	"maps"
	"slices"

	"github.com/pegwarden/pegwarden/bridge/internal/link"
	"github.com/pegwarden/pegwarden/bridge/internal/wire"
)

// Hardware is the table's ports and devices.
type Hardware struct {
	Ports   []Port   `json:"ports"`
	Devices []Device `json:"devices"`
}

// Port is a serial or SPI port that is open, or a USB one that could be.
type Port struct {
	Path string `json:"path"`
	// OpenedBy is "flag", "auto" or "page". It is empty for a port that is not open.
	OpenedBy string `json:"openedBy,omitempty"`
	// Device is the serial number of the device that answers on it.
	Device string `json:"device,omitempty"`
	// Advice says why no device answers, and what to do.
	Advice string `json:"advice,omitempty"`
	// Starting is true while a port that has just been opened may yet answer.
	Starting bool `json:"-"`
}

// Device is a board, a cauldron or a camera.
type Device struct {
	// Kind is "board", "cauldron" or "camera".
	Kind string `json:"kind"`
	// Name is a camera's: what kind of phone it is, or its stream's address without any password or query.
	Name string `json:"name,omitempty"`
	// Serial is empty for a virtual device.
	Serial    string `json:"serial,omitempty"`
	Firmware  string `json:"firmware,omitempty"`
	Connected bool   `json:"connected"`
	// Advice says why it is not connected, or what keeps it from working in full, and what to do.
	Advice string `json:"advice,omitempty"`
	// Game is the ID of the game that it serves.
	Game string `json:"game,omitempty"`
	// Holes and Lights are a board's, as the wire protocol's "pegs" and "leds" write them.
	Holes  string `json:"holes,omitempty"`
	Lights string `json:"lights,omitempty"`
	// Motion is a cauldron's: "idle", "shake" or "cocked". A camera's is "shake" while something moves, and otherwise "idle".
	Motion string `json:"motion,omitempty"`
}

// Hardware lists the ports, and the devices that have answered since the bridge started.
func (b *Bridge) Hardware() Hardware {
	r, unopened := b.rig, usbPorts()
	r.lock.Lock()
	defer r.lock.Unlock()
	hardware := Hardware{Ports: []Port{}, Devices: []Device{}}
	for _, path := range slices.Sorted(maps.Keys(r.ports)) {
		p := r.ports[path]
		listed := Port{Path: path, OpenedBy: p.openedBy, Advice: p.advice}
		listed.Starting = p.device == nil && (p.advice == "" || p.advice == link.Starting)
		if p.device != nil {
			listed.Device = p.device.Serial
		}
		hardware.Ports = append(hardware.Ports, listed)
	}
	for _, path := range unopened {
		if r.ports[path] == nil && !r.openUnderAnotherName(path) {
			hardware.Ports = append(hardware.Ports, Port{Path: path, Advice: link.Foresee(path)})
		}
	}
	for _, d := range r.sortedDevices() {
		hardware.Devices = append(hardware.Devices, r.describe(d))
	}
	return hardware
}

func (r *rig) describe(d *device) Device {
	listed := Device{
		Kind: d.Kind, Serial: d.Serial, Firmware: d.Firmware, Connected: d.connected(), Advice: d.advice(),
		Game: r.attached[d.Serial], Holes: string(d.holes), Motion: string(d.motion),
	}
	if d.camera != nil {
		listed.Name = d.camera.name
	} else if d.exam.isWalking() {
		listed.Lights = d.exam.walk.Lights()
	} else if table := r.tableOf(d.Serial); table != nil && d.holes != "" {
		listed.Lights = table.now.Load().status.Lights
	}
	return listed
}

// Obstacles names the programs on this computer that get in the way of serial ports, with their cures.
func (b *Bridge) Obstacles() []string { return link.Obstacles() }

// Attach moves one device to a game, in place of any that the game has of its kind. An empty game ID
// takes the device from its game. Pegs that do not match the game become chores.
func (b *Bridge) Attach(serial, game string) error {
	r := b.rig
	r.lock.Lock()
	defer r.lock.Unlock()
	d := r.devices[serial]
	switch {
	case d == nil && (game != "" || r.attached[serial] == ""):
		return unknownDevice(serial)
	case game == "" && r.attached[serial] == r.receiver:
		// Otherwise the game would take the device straight back.
		if err := r.setReceiver(""); err != nil {
			return err
		}
		return r.detach(serial)
	case game == "":
		return r.detach(serial)
	}
	table, err := b.Table(game)
	if err != nil {
		return err
	}
	if !table.canUse(d.Kind) {
		return refuse(ErrConflict, "That game cannot use a real %s.", d.Kind)
	}
	return r.attach(d.Kind, serial, table)
}

func unknownDevice(serial string) error {
	return refuse(ErrNotFound, "No device with the serial number %.40q has connected.", serial)
}

// devices describes a game's own devices.
func (s *snapshot) devices(t *Table) []Device {
	devices := []Device{}
	for _, kind := range []string{wire.Board, wire.Cauldron, cameraKind} {
		state := s.links[kind]
		device := Device{
			Kind: kind, Name: state.name, Serial: s.Devices[kind], Connected: s.Virtual || state.device != nil || state.watching, Game: t.id, Motion: string(state.motion),
		}
		if kind == wire.Board && s.Reader.Holes != "" {
			device.Holes, device.Lights = string(s.Reader.Holes), s.status.Lights
		}
		if device.Advice = state.advice; !device.Connected {
			device.Advice = cmp.Or(state.advice, "It has not answered since Pegwarden started.")
		}
		if device.Serial != "" || device.Holes != "" || kind == wire.Cauldron && s.Virtual && t.info.Cauldron {
			devices = append(devices, device)
		}
	}
	return devices
}
