package sixgods

import (
	"math/bits"

	"github.com/pegwarden/pegwarden/internal/pegs"
)

// Key is a 128-bit hash of all that can affect play, within one game's options.
type Key [2]uint64

func (k *Key) mix(word uint64) {
	for i, odd := range [...]uint64{0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93} {
		high, low := bits.Mul64(k[i]^word^odd, odd)
		k[i] = bits.RotateLeft64(k[i], 23) + (high ^ low)
	}
}

// packer gathers small numbers into a word.
type packer uint64

func (w *packer) add(width int, value uint8) { *w = *w<<width | packer(value) }

func (w *packer) addFlag(set bool) {
	if *w <<= 1; set {
		*w++
	}
}

// Key leaves out the tallies, which follow from the board.
func (p *Position) Key() (key Key) {
	var board, limits, turn packer
	for domain := range pegs.God(pegs.Gods) {
		board.add(3, uint8(p.standing[pegs.Light][domain]))
		board.add(3, uint8(p.standing[pegs.Dark][domain]))
		board.add(2, uint8(p.claimant[domain]))
		if p.strays[domain] > 0 {
			strays := packer(domain + 1)
			for _, count := range p.board[domain] {
				strays.add(3, uint8(count))
			}
			key.mix(uint64(strays))
		}
	}
	board.add(2, uint8(p.sheltered))
	board.add(1, uint8(p.turn))
	for side, barred := range p.bars {
		board.add(3, uint8(p.last[side]))
		board.addFlag(p.skips[side])
		board.addFlag(p.growth[side])
		for _, domains := range [...]domainSet{barred.starting, barred.twoTurns, barred.oneTurn} {
			limits.add(pegs.Gods, uint8(domains))
		}
		turn.add(3, uint8(p.agenda.placed[side]))
	}
	turn.add(3, uint8(p.agenda.quota))
	turn.add(pegs.Gods, uint8(p.agenda.visited))
	turn.add(3, uint8(p.agenda.sequenceCount))
	for _, t := range p.agenda.sequences[:p.agenda.sequenceCount] {
		turn.add(5, uint8(t.power)<<1|uint8(t.side))
	}
	for _, t := range p.agenda.instants[:p.agenda.instantCount] {
		key.mix(1<<63 | uint64(t.power)<<1 | uint64(t.side))
	}
	key.mix(uint64(board))
	key.mix(uint64(limits)<<(2*powerCount) | uint64(p.spent))
	key.mix(uint64(turn))
	return key
}
