package dicerenders

import (
	"math"
	"slices"
)

// Throw throws more dice into the bowl, beside any that lie there.
func (f *Film) Throw(count int, black bool) {
	f.act("throw", false, func() []Die { return f.tumble(f.Lay(count, black), nil) })
}

// Rethrow picks up all the dice, and throws some again before the picture has rested.
func (f *Film) Rethrow(count int, black bool) {
	f.act("rethrow", false, func() []Die {
		f.lift(len(f.now.Dice))
		return f.tumble(f.Lay(count, black), nil)
	})
}

// ThrowTheSame picks up all the dice, and throws them so that they land just as they lay.
func (f *Film) ThrowTheSame() {
	f.act("the same again", false, func() []Die {
		dice := slices.Clone(f.now.Dice)
		f.lift(len(dice))
		f.now.Dice = slices.Clone(dice)
		return f.tumble(dice, nil)
	})
}

// ThrowAtADie throws dice that knock the first of those lying there along, and perhaps over.
func (f *Film) ThrowAtADie(count int, over bool) {
	f.act(map[bool]string{false: "knock a die along", true: "knock a die over"}[over], over, func() []Die {
		thrown, struck := f.Lay(count, true), f.now.Dice[0]
		to := f.near(struck.Spot, 30, 85, 0)
		return f.tumble(thrown, func(share float64) {
			if die := &f.now.Dice[0]; share > 0.5 {
				die.Spot, die.Tumbling = struck.toward(to, min((share-0.5)*4, 1)), over && share < 0.75
				if over {
					die.Face = struck.Face%6 + 1
				}
			}
		})
	})
}

// tumble rolls the last of the bowl's dice in from a hand at its rim, to where they have been laid.
func (f *Film) tumble(dice []Die, meanwhile func(share float64)) []Die {
	first, h := len(f.now.Dice)-len(dice), f.handOver(middle)
	h.palm = middle.plus(heading(h.angle).times(480))
	f.now.Dice = f.now.Dice[:first]
	f.shoot(0.2, func(share float64) { f.moveHand(h, 400, 0, share) })
	f.now.Dice = append(f.now.Dice, dice...)

	seconds := f.between(0.55, 1)
	bounces, stops := make([]Spot, len(dice)), make([]float64, len(dice))
	for i := range dice {
		bounces[i], stops[i] = middle.plus(heading(h.angle+math.Pi+f.between(-1, 1)).times(330)), f.between(0.75, 1)
	}
	stops[0] = 1
	f.shoot(seconds, func(share float64) {
		f.moveHand(h, 0, outOfSight, min(share*1.3, 1))
		for i, die := range dice {
			path := func(share float64) Spot {
				gone := 1 - math.Pow(max(1-share/stops[i], 0), 1.6)
				return middle.plus(heading(h.angle).times(330)).toward(bounces[i], gone).toward(bounces[i].toward(die.Spot, gone), gone)
			}
			if share < stops[i] {
				const shutter = 1.0 / 50
				die.Spot, die.Blur = path(share), path(share+shutter/seconds).minus(path(share))
				die.Tumbling, die.Face, die.turn = true, 1+f.random.IntN(6), f.anyWay()
			}
			f.now.Dice[first+i] = die
		}
		if meanwhile != nil {
			meanwhile(share)
		}
	})
	return dice
}

// lift takes away the last so many dice, each from under the hand.
func (f *Film) lift(count int) {
	if count == 0 {
		return
	}
	h := f.handOver(f.now.Dice[len(f.now.Dice)-1].Spot)
	f.shoot(f.between(0.35, 0.6), func(share float64) { f.moveHand(h, outOfSight, 0, share) })
	for ; count > 0; count-- {
		from, to := h.palm, f.now.Dice[len(f.now.Dice)-1].Spot
		f.shoot(0.25, func(share float64) {
			h.palm = from.toward(to, min(2*share, 1))
			f.moveHand(h, 0, 0, 0)
		})
		f.now.Dice = f.now.Dice[:len(f.now.Dice)-1]
	}
	f.shoot(f.between(0.35, 0.6), func(share float64) { f.moveHand(h, 0, outOfSight, share) })
}

func (f *Film) noThrow(name string, steps func()) {
	f.act(name, false, func() []Die {
		steps()
		return nil
	})
}

// PickUp takes some dice out of the bowl.
func (f *Film) PickUp(count int) { f.noThrow("pick up", func() { f.lift(count) }) }

// PassHand puts a hand over the bowl, and holds it there for so many seconds.
func (f *Film) PassHand(seconds float64) {
	f.noThrow("hand", func() {
		over := middle
		if len(f.now.Dice) > 0 {
			over = f.now.Dice[0].Spot
		}
		f.reach(f.handOver(over), func() { f.Wait(seconds) })
	})
}

// ChangeLight changes the light's strength and colour, at once or over a second.
func (f *Film) ChangeLight() {
	f.noThrow("light", func() {
		from, strength, warmth := f.now.light, f.between(0.55, 1.2), f.between(-0.1, 0.1)
		f.shoot(float64(f.random.IntN(2)), func(share float64) {
			for c, to := range [3]float64{strength * (1 + warmth), strength, strength * (1 - warmth)} {
				f.now.light[c] = from[c] + (to-from[c])*share
			}
		})
	})
}

// NudgeDie pushes the first die a little way with a finger.
func (f *Film) NudgeDie() {
	f.noThrow("nudge a die", func() {
		die := f.now.Dice[0]
		to, h := f.near(die.Spot, 8, 70, 0), f.fingerOn(die.Spot)
		f.reach(h, func() {
			f.shoot(0.3, func(share float64) {
				f.now.Dice[0].Spot, f.now.Dice[0].turn = die.toward(to, share), die.turn+0.4*share
				pushing := h
				pushing.palm = h.palm.plus(to.minus(die.Spot).times(share))
				f.now.hand = &pushing
			})
		})
	})
}

// NudgeBowl slides the bowl, with its dice.
func (f *Film) NudgeBowl() {
	f.noThrow("nudge the bowl", func() {
		from, to := f.now.bowl, heading(f.anyWay()).times(f.between(10, 35))
		f.shoot(0.3, func(share float64) {
			step := from.toward(to, share).minus(f.now.bowl)
			for i := range f.now.Dice {
				f.now.Dice[i].Spot = f.now.Dice[i].plus(step)
			}
			f.now.bowl = f.now.bowl.plus(step)
		})
	})
}

// KnockCamera sets the camera swinging, and leaves it aimed a little differently.
func (f *Film) KnockCamera() {
	f.noThrow("knock the camera", func() {
		from, to := f.now.camera, heading(f.anyWay()).times(f.between(0, 40))
		swing, rate := heading(f.anyWay()).times(f.between(20, 110)), f.between(15, 30)
		f.shoot(1.2, func(share float64) {
			f.now.camera = from.toward(to, min(4*share, 1)).plus(swing.times(math.Sin(rate*share) * (1 - share) * (1 - share)))
		})
	})
}

// Reveal leaves a die where a hand has been, as a cup does.
func (f *Film) Reveal() {
	f.act("reveal", true, func() []Die {
		die := f.Lay(1, true)
		f.now.Dice = f.now.Dice[:len(f.now.Dice)-1]
		f.reach(f.handOver(die[0].Spot), func() {
			f.Wait(f.between(0.3, 1))
			f.now.Dice = append(f.now.Dice, die...)
		})
		return die
	})
}

// TurnOver turns the first die to another face with a finger.
func (f *Film) TurnOver() {
	f.act("turn over", true, func() []Die {
		die := &f.now.Dice[0]
		f.reach(f.fingerOn(die.Spot), func() {
			f.shoot(0.3, func(share float64) { die.Tumbling = share < 1 })
			die.Spot, die.Face, die.turn = f.near(die.Spot, 0, 40, 0), die.Face%6+1, f.anyWay()
		})
		return []Die{*die}
	})
}

// Improvise adds one act of any kind that the bowl allows.
func (f *Film) Improvise() {
	count, black, lying := 1+f.random.IntN(3), f.random.IntN(4) > 0, len(f.now.Dice)
	rethrow := func() { f.Rethrow(count, black) }
	choices := []func(){rethrow, rethrow, f.ChangeLight, f.NudgeBowl, f.KnockCamera, func() { f.PassHand(0.1) }, func() { f.PassHand(1) }}
	if lying < 4 {
		choices = append(choices, func() { f.Throw(count, black) }, func() { f.Throw(2, true) }, f.Reveal)
	}
	if lying > 0 {
		choices = append(choices, f.NudgeDie, f.TurnOver, f.ThrowTheSame, func() { f.PickUp(min(count, lying)) })
	}
	if lying > 0 && lying < 4 {
		choices = append(choices, func() { f.ThrowAtADie(2, f.random.IntN(2) == 0) })
	}
	choices[f.random.IntN(len(choices))]()
}
