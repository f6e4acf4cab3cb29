package table

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/pegwarden/pegwarden/bridge/internal/history"
	"github.com/pegwarden/pegwarden/bridge/internal/immutable"
	"github.com/pegwarden/pegwarden/bridge/internal/reader"
	"github.com/pegwarden/pegwarden/bridge/internal/source"
	"github.com/pegwarden/pegwarden/bridge/internal/wire"
	"github.com/pegwarden/pegwarden/engine"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/prose"
)

// attachment is one of a game's devices, with how it was doing when the game was last told.
type attachment struct {
	source.Status
	// source is nil for one that has not answered since the bridge started.
	source source.Source
	// hasSpare is true if it is not answering, and another of its kind is idle.
	hasSpare bool
}

func attachmentOf(device source.Source) attachment {
	status := device.Status()
	if status.Testing {
		status = source.Status{Kind: status.Kind, Advice: status.Advice, Testing: true}
	}
	if status.Kind == source.Board {
		status.Motion = "" // a game is not told of each hand that a camera sees
	}
	return attachment{Status: status, source: device}
}

// sensesUsedBy returns what a game can make use of.
func sensesUsedBy(info engine.Info) (senses source.Senses) {
	if info.PegBoard {
		senses |= source.Pegs | source.Buttons
	}
	if info.Cauldron {
		senses |= source.Dice
	}
	return senses
}

func virtualDevices(info engine.Info) map[string]attachment {
	devices := map[string]attachment{}
	for _, device := range []source.Virtual{source.Board, source.Cauldron} {
		if device.Senses().Any(sensesUsedBy(info)) {
			devices[string(device)] = attachmentOf(device)
		}
	}
	return devices
}

// ForDevices says which real devices the game has, and could have.
func (t *Table) ForDevices() source.Game {
	now := t.now()
	use := source.Game{Serials: now.hardware.Serials, Lights: now.board.Lights, Over: now.log.Game().Over(), DeviceTaken: now.hardware.Taken}
	use.HasSecrets, use.Unplayed = t.info.Secrets && !use.Over, now.log.MovesKnown(engine.Spectator) == 0
	if !now.hardware.Virtual {
		use.Senses = sensesUsedBy(t.info)
	}
	return use
}

// LastPlayed returns the time of the latest entry that a spectator knows of, or the zero time if there is none.
func (t *Table) LastPlayed() time.Time {
	now := t.now()
	if latest := now.log.Page(engine.Spectator, 0, 1, now.pictures); len(latest) > 0 {
		return latest[0].At
	}
	return time.Time{}
}

// Attach stores that a device serves the game, which must have no other of its kind.
func (t *Table) Attach(kind, serial string) error {
	return t.update(func(d *draft) error {
		d.hardware.Serials, d.change.Attach = immutable.With(d.hardware.Serials, kind, serial), serial
		return nil
	})
}

// Detach stores that a device no longer serves the game. If another game took it in mid-play, the log says so.
func (t *Table) Detach(serial string, why source.Parting) error {
	return t.update(func(d *draft) error {
		for kind, attached := range d.hardware.Serials {
			if attached == serial {
				d.hardware.Serials, d.attached = immutable.Without(d.hardware.Serials, kind), immutable.Without(d.attached, kind)
			}
		}
		if d.hardware.Serials[source.Board] == "" {
			d.reader = withoutBoard(d.reader)
		}
		d.change.Detach, d.hardware.Taken = serial, why == source.Taken
		if d.hardware.Taken && !d.log.Game().Over() {
			return d.record(history.Notice{What: history.DeviceTaken}.Step())
		}
		return nil
	})
}

// NoteRefusal logs that the game could not use a press or a throw.
func (t *Table) NoteRefusal() error {
	return t.update(func(d *draft) error { return d.record(history.Notice{What: history.DeviceRefused}.Step()) })
}

// ShowDevice tells the players how one of the game's devices is doing now, and lights it.
func (t *Table) ShowDevice(device source.Source) error {
	return t.show(func(s *snapshot) error {
		attached := attachmentOf(device)
		s.attached = immutable.With(s.attached, attached.Kind, attached)
		return nil
	})
}

// ShowSpare tells the players that another device of a kind could stand in for their own, if that is not answering.
func (t *Table) ShowSpare(kind string) error {
	// A spare says so at each of its messages, and must not wait for the game each time.
	if t.now().attached[kind].hasSpare {
		return nil
	}
	return t.show(func(s *snapshot) error {
		own := s.attached[kind]
		if s.hardware.Serials[kind] == "" || own.source != nil && own.source.Status().Connected {
			return errUnchanged
		}
		own.hasSpare = true
		s.attached = immutable.With(s.attached, kind, own)
		return nil
	})
}

// devices describes the game's own devices.
func (s *snapshot) devices() []source.Device {
	devices := []source.Device{}
	for _, kind := range []string{source.Board, source.Cauldron, source.Camera} {
		status, serial := s.attached[kind].Status, s.hardware.Serials[kind]
		if serial == "" && !status.Connected {
			continue
		}
		device := source.Device{Kind: kind, Watches: status.Watches, Name: status.Name, Serial: serial, Connected: status.Connected, Advice: status.Advice, Game: s.id, Motion: string(status.Motion), Testing: status.Testing}
		if kind == source.Board && s.reader.Holes != "" {
			device.Holes, device.Lights = string(s.reader.Pieces()), s.board.Lights
			if s.reader.ByCamera() {
				device.Watches = source.WatchesBoard // which it has not said, if it has not answered since the bridge started
			}
		}
		if !device.Connected {
			device.Advice = cmp.Or(status.Advice, "It has not answered since Pegwarden started. Check that it is switched on and connected.")
		}
		if s.attached[kind].hasSpare {
			device.Advice += " Another " + spareNoun(device) + " is connected. To use that one instead, open the Menu and choose Hardware."
		}
		devices = append(devices, device)
	}
	return devices
}

// spareNoun names what could stand in for a device.
func spareNoun(device source.Device) string {
	if device.Kind == source.Board && device.Watches != "" {
		return "camera or board"
	}
	return device.Kind
}

// warning says what is wrong with the board, its camera or the cauldron, or with what is in them.
func (s *snapshot) warning() string {
	board, cauldron := s.attached[source.Board], s.attached[source.Cauldron]
	warnings := []string{s.lossWarning, s.unsaved, s.board.Warning}
	if board.Watches != "" {
		warnings = append(warnings, s.renamed(s.cameraWarning(board)))
	} else {
		warnings = append(warnings, s.renamed(s.wiredWarning(board)))
	}
	if cauldron.Connected {
		warnings = append(warnings, cauldron.Advice)
	}
	if cauldron.Motion == wire.Cocked {
		warnings = append(warnings, "A die in the cauldron is not lying flat. Shake the cauldron again, or if it is the white die, drop that in again.")
	}
	return strings.Join(slices.DeleteFunc(warnings, func(warning string) bool { return warning == "" }), " ")
}

// renamed gives the gods in a sentence about the board the names that this game has for them.
func (s *snapshot) renamed(text string) string { return reader.Renamed(s.log.Public(), text) }

func (s *snapshot) wiredWarning(board attachment) (warning string) {
	if holes := s.unreadableHoles(); len(holes) > 0 {
		warning = "The board cannot read " + prose.Listed(holes, "and") + ". Push the peg all the way in. "
	}
	if board.Connected {
		warning += board.Advice
	}
	return strings.TrimSpace(warning)
}

// maxSpotsNamed is how many unreadable spots are worth naming. With more, the cause is not in any one of them.
const maxSpotsNamed = 3

// cameraWarning says why a camera cannot see the board. It is silent about spots that a player has spoken for.
func (s *snapshot) cameraWarning(camera attachment) string {
	const tap = " You can always tap a move on a phone."
	spots := s.unreadableHoles()
	switch {
	case !camera.Connected || s.log.Game().Over() || len(spots) == 0 && (camera.Advice == "" || len(camera.Unreadable) > 0):
		return ""
	case len(spots) == 0 || len(spots) > maxSpotsNamed:
		return cmp.Or(camera.Advice, "The camera cannot read several spots. Light the board more evenly, and put each counter in the middle of its spot.") + tap
	default:
		return "The camera cannot read " + pegs.OfCounters(prose.Listed(spots, "and")) + ". " +
			cmp.Or(camera.Advice, "A counter there may be too far from the middle of its spot.") + " The next moves wait up to half a minute for a player to say what is there."
	}
}
