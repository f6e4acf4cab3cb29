package combat

import "sync"

// A stage can bring tens of thousands of armies to a battle, and a table of its positions would have billions.
// But until its last stretch every attack has the same dice, so the odds can leap there in one step.
const (
	// lastStretch is the two sides' strengths together, where a leap lands.
	lastStretch = 200
	// largestTable is the most positions that are worked out one by one. A battle with more is longer than its last stretch.
	largestTable = lastStretch * lastStretch / 4
	// negligible is a chance that is left out, before it is so small that the processor is slow with it.
	negligible = 1e-280
)

// leap returns the expectation of a long battle. It lets every attack before the last stretch be made with the
// first one's dice. A side that has run short by then has lost, as the other still has nearly all of lastStretch.
func (b Battle) leap() (whole expectation) {
	all := lossTableOf(b.Attacker.Ability, b.Defender.Ability)
	// Some abilities make a last defender unbeatable.
	if all[MostAttacking-1][0][0] == 0 {
		return expectation{}
	}
	attacking, defending := b.Dice()
	bears, resists := b.strengths()
	compared := min(attacking, defending)
	attacks := (bears + resists - lastStretch + compared - 1) / compared
	left := bears + resists - attacks*compared
	landings := landingsOf(b, landingKey{all, attacking, defending, left})
	price, toll := all.costOfWinning(attacking, defending)
	least, chances := all[attacking-1][defending-1].over(attacks)
	for i, chance := range chances {
		mine, landed := bears-least-i, expectation{}
		switch theirs := left - mine; {
		case theirs < defending:
			// The attacks that were made beyond the last defender are refunded, at their average price.
			landed = expectation{1, float64(mine+1) - float64(price*float64(theirs)) - toll}
		case mine > 0:
			landed = landings[mine]
		}
		whole.win += float64(chance * landed.win)
		whole.armies += float64(chance * landed.armies)
	}
	// A Ward that is not used up adds no army.
	whole.armies = min(whole.armies, whole.win*float64(b.Attacker.Armies))
	return whole
}

// costOfWinning returns the attacker's average losses for each defender that it fells with these dice, and
// what it loses besides because a last defender may be left, who has only one die.
func (all *lossTable) costOfWinning(attacking, defending int) (price, toll float64) {
	chances, last, compared := all[attacking-1][defending-1], all[attacking-1][0], min(attacking, defending)
	var felled, fells float64
	for lost, chance := range chances[:compared] {
		felled, fells = felled+float64(chance*float64(compared-lost)), fells+chance
	}
	price = (float64(compared) - felled) / felled
	return price, float64(fells / felled * (last[1]/last[0] - price))
}

// landingKey is all that the end of a leap depends on. left is the two sides' strengths together.
type landingKey struct {
	chances                    *lossTable
	attacking, defending, left int
}

// landingsKept has the answers of landingsOf. Each has 3 KiB, and abilities and dice allow fewer than 2,000.
var landingsKept sync.Map

// landingsOf returns the expectation of each position where a leap can land, by the attacker's strength.
func landingsOf(b Battle, key landingKey) []expectation {
	kept, _ := landingsKept.Load(key)
	landings, known := kept.([]expectation)
	if known {
		return landings
	}
	b.Attacker.Armies, b.Attacker.Warded, b.Limit = key.left+1, 0, key.attacking
	if b.Defender.Armies, b.Defender.Warded = key.left, 0; key.defending < maxDefending {
		b.Defender.Armies, b.Defender.Warded = key.defending, key.left-key.defending
	}
	landings = make([]expectation, key.left+1)
	b.tabulate(func(mine int, row []expectation) { landings[mine] = row[key.left-mine] })
	landingsKept.Store(key, landings)
	return landings
}

// over returns the chance of each total of the attacker's losses in so many attacks, from the least that is possible.
func (c lossChances) over(attacks int) (least int, chances []float64) {
	for ; c[0] == 0; least += attacks {
		c = lossChances{c[1], c[2]}
	}
	if c[1] == 0 {
		return least, []float64{1}
	}
	// Each total first gets its chance relative to the one below, since the chances themselves are too small for a float at both ends.
	chances = make([]float64, 2*attacks+1)
	c.ratios(attacks, func(total int, ratio float64) { chances[total] = ratio })
	if c[2] > 0 {
		lossChances{c[2], c[1], c[0]}.ratios(attacks, func(total int, ratio float64) { chances[len(chances)-total] = 1 / ratio })
	}
	mean := int(float64(attacks) * (c[1] + float64(2*c[2])))
	first, last, sum := mean, mean, 0.0
	for chance := 1.0; ; first-- {
		ratio := chances[first]
		if chances[first], sum = chance, sum+chance; first == 0 || chance < negligible {
			break
		}
		chance /= ratio
	}
	for ; last+1 < len(chances) && chances[last] >= negligible; last++ {
		chances[last+1] *= chances[last]
		sum += chances[last+1]
	}
	chances = chances[first : last+1]
	for i := range chances {
		chances[i] /= sum
	}
	return least + first, chances
}

// ratios visits each total of losses from 1 to attacks, with its chance divided by that of one less. It uses the
// recurrence for the coefficients of a polynomial's power, which up to there subtracts nothing, and so keeps its precision.
func (c lossChances) ratios(attacks int, visit func(total int, ratio float64)) {
	inverse := 0.0
	for total := 1; total <= attacks; total++ {
		ratio := (float64(float64(attacks-total+1)*c[1]) + float64(float64(2*attacks-total+2)*c[2]*inverse)) / (float64(total) * c[0])
		visit(total, ratio)
		inverse = 1 / ratio
	}
}
