// Package wire reads and writes version 1 of the serial protocol, which docs/wire-protocol.md describes.
package wire

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pegwarden/pegwarden/internal/pegs"
)

const (
	// Version is the protocol version that this package speaks.
	Version = 1
	// maxLine is the longest line, without its ending.
	maxLine = 120
)

// The kinds of device.
const (
	Board    = "board"
	Cauldron = "cauldron"
)

// Message is a line from a device: a Hello, Pegs, Press, Motion, Roll or Health, or an answer to a Probe.
type Message interface{ fromDevice() }

// Hello introduces a device.
type Hello struct {
	Version  int
	Kind     string
	Serial   string
	Boot     uint32
	Firmware string
}

// Pegs is the whole board.
type Pegs struct{ Holes pegs.Holes }

// Event numbers a message that the device repeats until it is acknowledged.
type Event struct{ Boot, Number uint32 }

// Press is one of the two answer buttons.
type Press struct {
	Event
	Yes bool
}

// Motion is the cauldron's state.
type Motion string

// The cauldron's states.
const (
	Idle   Motion = "idle"
	Shake  Motion = "shake"
	Cocked Motion = "cocked"
)

// Roll is the dice at rest: two black faces, or one white.
type Roll struct {
	Event
	Colour string
	Faces  []int
}

func (Hello) fromDevice()  {}
func (Pegs) fromDevice()   {}
func (Press) fromDevice()  {}
func (Motion) fromDevice() {}
func (Roll) fromDevice()   {}

// Who asks a device for its Hello.
func Who() []byte { return Frame("who") }

// Ack tells a device that an event is on disk.
func Ack(event Event) []byte { return Frame(fmt.Sprintf("ack %d %d", event.Boot, event.Number)) }

// Leds tells a board what each hole should show.
func Leds(lights string) []byte { return Frame("leds " + lights) }

// Frame makes a line of a payload.
func Frame(payload string) []byte { return fmt.Appendf(nil, "%s*%04X\n", payload, checksum(payload)) }

// checksum is CRC-16/CCITT-FALSE.
func checksum(payload string) uint16 {
	crc := uint16(0xFFFF)
	for i := range len(payload) {
		crc ^= uint16(payload[i]) << 8
		for range 8 {
			crc = crc<<1 ^ 0x1021*(crc>>15)
		}
	}
	return crc
}

// Scanner finds the payloads in a stream of bytes, however it is cut up. It holds one line at most.
type Scanner struct {
	line    []byte
	tooLong bool
}

// Scan takes the next bytes, and returns the payloads of the sound lines that they complete.
func (s *Scanner) Scan(data []byte) (payloads []string) {
	for _, b := range data {
		switch {
		case b == '\n':
			if payload, sound := unframe(bytes.TrimSuffix(s.line, []byte("\r"))); sound && !s.tooLong {
				payloads = append(payloads, payload)
			}
			s.line, s.tooLong = s.line[:0], false
		case len(s.line) > maxLine:
			s.tooLong = true
		default:
			s.line = append(s.line, b)
		}
	}
	return payloads
}

func unframe(line []byte) (payload string, sound bool) {
	star := len(line) - len("*HHHH")
	if star < 0 || len(line) > maxLine || bytes.ContainsFunc(line, func(r rune) bool { return r < ' ' || r > '~' }) {
		return "", false
	}
	payload = string(line[:star])
	return payload, string(Frame(payload)) == string(line)+"\n"
}

// Parse reads a device's payload. It returns nil for one that it does not know, or that is impossible.
func Parse(payload string) Message {
	words := strings.Split(payload, " ")
	switch verb := words[0]; {
	case verb == "hello":
		return parseHello(words[1:])
	case verb == "health":
		return parseHealth(words[1:])
	case verb == "raw":
		return parseRaw(words[1:])
	case verb == "levels":
		return parseLevels(words[1:])
	case verb == "pegs" && len(words) == 2 && pegs.Holes(words[1]).Valid():
		return Pegs{pegs.Holes(words[1])}
	case len(words) == 1 && slices.Contains([]Motion{Idle, Shake, Cocked}, Motion(verb)):
		return Motion(verb)
	case len(words) < 4:
		return nil
	}
	boot, goodBoot := number(words[1])
	count, goodCount := number(words[2])
	switch event := (Event{boot, count}); {
	case !goodBoot || !goodCount:
		return nil
	case words[0] == "press" && len(words) == 4 && (words[3] == "yes" || words[3] == "no"):
		return Press{event, words[3] == "yes"}
	case words[0] == "roll":
		return parseRoll(event, words[3], words[4:])
	default:
		return nil
	}
}

// parseHello reads only the version of a later protocol, so that the user can be told of it.
func parseHello(words []string) Message {
	if len(words) == 0 {
		return nil
	}
	version, good := number(words[0])
	if good && version != Version && version < 1<<15 {
		return Hello{Version: int(version)}
	}
	if version != Version || len(words) != 5 || words[1] != Board && words[1] != Cauldron || words[2] == "" {
		return nil
	}
	boot, good := number(words[3])
	if !good {
		return nil
	}
	return Hello{Version: Version, Kind: words[1], Serial: words[2], Boot: boot, Firmware: words[4]}
}

func parseRoll(event Event, colour string, words []string) Message {
	if dice := map[string]int{"black": 2, "white": 1}[colour]; dice == 0 || dice != len(words) {
		return nil
	}
	roll := Roll{Event: event, Colour: colour}
	for _, word := range words {
		if len(word) != 1 || word[0] < '1' || word[0] > '6' {
			return nil
		}
		roll.Faces = append(roll.Faces, int(word[0]-'0'))
	}
	return roll
}

func number(word string) (uint32, bool) {
	value, err := strconv.ParseUint(word, 10, 32)
	return uint32(value), err == nil
}
