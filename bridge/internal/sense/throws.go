package sense

import (
	"github.com/pegwarden/pegwarden/bridge/internal/wire"
	"github.com/pegwarden/pegwarden/internal/circuit"
)

const (
	restScans     = 30
	cockedScans   = 150
	shakeScans    = 30
	shakeJolts    = 5
	gapScans      = 20
	leftScans     = 10
	whiteOutScans = 50
)

type well struct {
	sight Sight
	still scans
	out   scans
}

type throws struct {
	wells                   [circuit.Wells]well
	motion                  wire.Motion
	stir, jolts, quiet      scans
	whiteArmed, whiteShaken bool
	whiteOut, whiteIn       scans
}

func (t *throws) isAtRest(well int) bool {
	return t.wells[well].sight.IsFace() && t.wells[well].still >= restScans && t.quiet >= restScans
}

func (t *throws) follow(sights [circuit.Wells]Sight, jolt bool) {
	t.quiet = t.quiet.while(!jolt)
	stirring := t.motion == wire.Shake || jolt || t.jolts > 0 && t.quiet <= gapScans
	inStir := func(count scans, counts bool) scans {
		if stirring && !counts {
			return count
		}
		return count.while(stirring)
	}
	t.stir, t.jolts = t.stir.while(stirring), inStir(t.jolts, jolt)
	for i, sight := range sights {
		well := &t.wells[i]
		well.still, well.sight, well.out = well.still.while(sight == well.sight), sight, inStir(well.out, sight == Vacant)
	}
}

func (t *throws) finish(thrown bool) {
	if t.motion = wire.Cocked; thrown {
		t.motion = wire.Idle
	}
}

func (t *throws) scanBlack() (thrown bool) {
	firstLeft, secondLeft := t.wells[0].out >= leftScans, t.wells[1].out >= leftScans
	if t.jolts >= shakeJolts && int(t.stir)-int(t.quiet) >= shakeScans && (firstLeft || secondLeft) {
		t.motion = wire.Shake
	}
	atRest := t.isAtRest(0) && t.isAtRest(1)
	if t.motion != wire.Shake || !atRest && t.quiet < cockedScans {
		return false
	}
	thrown = atRest && firstLeft && secondLeft
	t.finish(thrown)
	t.jolts, t.stir, t.wells[0].out, t.wells[1].out = 0, 0, 0, 0
	return thrown
}

func (t *throws) scanWhite() (thrown bool) {
	vacant := t.wells[circuit.WhiteWell].sight == Vacant
	t.whiteOut, t.whiteIn = t.whiteOut.while(vacant), t.whiteIn.while(!vacant)
	thrown, cocked := t.isAtRest(circuit.WhiteWell), t.whiteIn >= cockedScans && t.quiet >= cockedScans
	t.whiteShaken = t.whiteShaken && (vacant || t.wells[circuit.WhiteWell].still < restScans)
	t.whiteArmed = t.whiteArmed || t.whiteOut >= cockedScans-restScans || !t.whiteShaken && t.whiteOut >= whiteOutScans
	if !t.whiteArmed || !thrown && !cocked {
		return false
	}
	t.whiteArmed = false
	t.finish(thrown)
	return thrown
}

// scan returns a throw, not yet numbered, or nil.
func (t *throws) scan(sights [circuit.Wells]Sight, jolt bool) *wire.Roll {
	t.follow(sights, jolt)
	black := t.scanBlack()
	if !black && t.motion != wire.Shake {
		if t.scanWhite() {
			return &wire.Roll{Colour: "white", Faces: []int{int(sights[circuit.WhiteWell])}}
		}
		return nil
	}
	t.whiteArmed, t.whiteShaken, t.whiteOut = false, true, 0
	if black {
		return &wire.Roll{Colour: "black", Faces: []int{int(sights[0]), int(sights[1])}}
	}
	return nil
}
