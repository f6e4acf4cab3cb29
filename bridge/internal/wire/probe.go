package wire

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/pegwarden/pegwarden/internal/circuit"
	"github.com/pegwarden/pegwarden/internal/pegs"
)

// Health has a character for each domain or well: Sound, Failed or Uncalibrated.
type Health string

// The characters of Health.
const (
	Sound        = '.'
	Failed       = 'x'
	Uncalibrated = 'u'
)

// RawDomain is a domain's counts: its holes, and then its references. Domains and wells count from 0 here.
type RawDomain struct {
	Domain int
	Counts [circuit.Channels]uint16
}

// RawWell is a well's counts.
type RawWell struct {
	Well int
	circuit.WellScan
}

// Levels is the calibration that a cauldron has for a well, or that the host gives it.
type Levels struct {
	Well int
	circuit.Calibration
}

func (Health) fromDevice()    {}
func (RawDomain) fromDevice() {}
func (RawWell) fromDevice()   {}
func (Levels) fromDevice()    {}

// Probe asks a device for its raw readings, once.
func Probe() []byte { return Frame("probe") }

// String is the payload.
func (l Levels) String() string {
	payload := fmt.Sprint("levels ", l.Well+1)
	for _, sensor := range l.Calibration {
		payload += fmt.Sprintf(" %03X%03X%03X", sensor.Empty, sensor.Body, sensor.Pip)
	}
	return payload
}

func parseHealth(words []string) Message {
	if len(words) != 1 || len(words[0]) != pegs.Gods && len(words[0]) != circuit.Wells || strings.Trim(words[0], ".xu") != "" {
		return nil
	}
	return Health(words[0])
}

// readCounts returns nil unless every word is a count.
func readCounts(words []string, base int) (counts []uint16) {
	for _, word := range words {
		count, err := strconv.ParseUint(word, base, 16)
		if err != nil || count >= circuit.Steps {
			return nil
		}
		counts = append(counts, uint16(count))
	}
	return counts
}

func parseRaw(words []string) Message {
	switch counts := readCounts(words, 10); {
	case len(counts) == 1+circuit.Channels && counts[0] >= 1 && counts[0] <= pegs.Gods:
		return RawDomain{int(counts[0]) - 1, [circuit.Channels]uint16(counts[1:])}
	case len(counts) == 1+2*circuit.Sensors && counts[0] >= 1 && counts[0] <= circuit.Wells:
		raw := RawWell{Well: int(counts[0]) - 1}
		for sensor := range circuit.Sensors {
			raw.Dark[sensor], raw.Lit[sensor] = counts[1+2*sensor], counts[2+2*sensor]
		}
		return raw
	default:
		return nil
	}
}

func parseLevels(words []string) Message {
	if len(words) != 1+circuit.Sensors {
		return nil
	}
	well, good := number(words[0])
	if !good || well < 1 || well > circuit.Wells {
		return nil
	}
	levels := Levels{Well: int(well) - 1}
	for sensor, word := range words[1:] {
		if len(word) != len("EEEBBBPPP") || word != strings.ToUpper(word) {
			return nil
		}
		counts := readCounts([]string{word[:3], word[3:6], word[6:]}, 16)
		if counts == nil {
			return nil
		}
		levels.Calibration[sensor] = circuit.Levels{Empty: counts[0], Body: counts[1], Pip: counts[2]}
	}
	return levels
}
