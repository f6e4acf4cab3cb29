package sixgods

import (
	"cmp"

	"github.com/pegwarden/pegwarden/engine/internal/content"
	"github.com/pegwarden/pegwarden/engine/internal/rules"
	"github.com/pegwarden/pegwarden/internal/houserules"
	"github.com/pegwarden/pegwarden/internal/names"
	"github.com/pegwarden/pegwarden/internal/pegs"
	"github.com/pegwarden/pegwarden/internal/prose"
)

const powersOption = "powers"

// houseFile is the option "powers". It is read over the standard rules, so what it leaves out stays as it is.
type houseFile struct {
	Grenth, Kormir, Balthazar, Melandru, Lyssa, Dwayna godTable

	GripOfEntropy   turnsTable `toml:"grip-of-entropy"`
	EarlyGrave      plainTable `toml:"early-grave"`
	Mercy           pegsTable  `toml:"mercy"`
	Judgment        pegsTable  `toml:"judgment"`
	FuriousHammer   pegsTable  `toml:"furious-hammer"`
	BrimstoneEffigy pegsTable  `toml:"brimstone-effigy"`
	ShelteredRoots  plainTable `toml:"sheltered-roots"`
	WildGrowth      pegsTable  `toml:"wild-growth"`
	MirrorMask      pegsTable  `toml:"mirror-mask"`
	EchoingLaughter pegsTable  `toml:"echoing-laughter"`
	HealingTouch    pegsTable  `toml:"healing-touch"`
	ShiningBulwark  turnsTable `toml:"shining-bulwark"`

	Rulings struct {
		OwnStraysWakePowers     bool `toml:"own-strays-wake-powers"`
		PlacerClaims            bool `toml:"placer-claims"`
		PowersAvoidLastDomain   bool `toml:"powers-avoid-last-domain"`
		FullDomainsAlwaysReset  bool `toml:"full-domains-always-reset"`
		OpposingTakesBothShades bool `toml:"opposing-takes-both-shades"`
		HealingEitherShade      bool `toml:"healing-either-shade"`
		MissedTurnsAddUp        bool `toml:"missed-turns-add-up"`
		BarsStopOwnShadeOnly    bool `toml:"bars-stop-own-shade-only"`
	}
}

type godTable struct{ Name, Two, Four string }

// A power's table has the fields of a houserules.Tuning, under the keys that suit that power.
type (
	pegsTable struct {
		Name     string
		Optional bool
		Number   int `toml:"pegs"`
	}
	turnsTable struct {
		Name     string
		Optional bool
		Number   int `toml:"turns"`
	}
	plainTable struct {
		Name     string
		Optional bool
	}
)

func (f *houseFile) gods() [pegs.Gods]*godTable {
	return [...]*godTable{&f.Grenth, &f.Kormir, &f.Balthazar, &f.Melandru, &f.Lyssa, &f.Dwayna}
}

func standardFile() houseFile {
	usual := houserules.Standard().Tunings
	withPegs := func(w houserules.Power) pegsTable { return pegsTable(usual[w]) }
	plain := func(w houserules.Power) plainTable { return plainTable{usual[w].Name, usual[w].Optional} }
	f := houseFile{
		GripOfEntropy: turnsTable(usual[houserules.GripOfEntropy]), EarlyGrave: plain(houserules.EarlyGrave),
		Mercy: withPegs(houserules.Mercy), Judgment: withPegs(houserules.Judgment),
		FuriousHammer: withPegs(houserules.FuriousHammer), BrimstoneEffigy: withPegs(houserules.BrimstoneEffigy),
		ShelteredRoots: plain(houserules.ShelteredRoots), WildGrowth: withPegs(houserules.WildGrowth),
		MirrorMask: withPegs(houserules.MirrorMask), EchoingLaughter: withPegs(houserules.EchoingLaughter),
		HealingTouch: withPegs(houserules.HealingTouch), ShiningBulwark: turnsTable(usual[houserules.ShiningBulwark]),
	}
	for god, table := range f.gods() {
		*table = godTable{pegs.God(god).Title(), usual[2*god].Name, usual[2*god+1].Name}
	}
	return f
}

// unplaced returns all of the file but where the powers are, since a power may be placed by its new name.
func (f *houseFile) unplaced() (r houserules.Rules) {
	type tuning = houserules.Tuning
	plain := func(t plainTable) tuning { return tuning{Name: t.Name, Optional: t.Optional} }
	r.Tunings = [...]tuning{
		tuning(f.GripOfEntropy), plain(f.EarlyGrave), tuning(f.Mercy), tuning(f.Judgment), tuning(f.FuriousHammer), tuning(f.BrimstoneEffigy),
		plain(f.ShelteredRoots), tuning(f.WildGrowth), tuning(f.MirrorMask), tuning(f.EchoingLaughter), tuning(f.HealingTouch), tuning(f.ShiningBulwark),
	}
	on := f.Rulings
	r.Rulings = [...]bool{
		on.OwnStraysWakePowers, on.PlacerClaims, on.PowersAvoidLastDomain, on.FullDomainsAlwaysReset,
		on.OpposingTakesBothShades, on.HealingEitherShade, on.MissedTurnsAddUp, on.BarsStopOwnShadeOnly,
	}
	for god, table := range f.gods() {
		r.Gods[god] = names.Tidy(table.Name)
	}
	for w := range r.Tunings {
		r.Tunings[w].Name = names.Tidy(r.Tunings[w].Name)
	}
	return r
}

// readRules gives house rules the latest SG-30 in every version, since no game of version 1 ever had them.
func readRules(version int, options rules.Values) (*ruleset, error) {
	if options[powersOption] == "" && version == 1 {
		return firstVersion, nil
	} else if options[powersOption] == "" {
		return standardRules, nil
	}
	read := standardFile()
	file, err := content.Read(options, powersOption, "", &read)
	if err != nil {
		return nil, err
	}
	house := read.unplaced()
	if heading, fault := house.CheckNames(); fault != "" {
		return nil, file.Fault(heading+".name", "%s", fault)
	}
	if err := cmp.Or(read.place(file, &house), checkNumbers(file, &house)); err != nil {
		return nil, err
	}
	return newRuleset(house, true), nil
}

func (f *houseFile) place(file content.File, house *houserules.Rules) error {
	for place := range houserules.Places {
		table := f.gods()[place.God()]
		name, known := [...]string{table.Two, table.Four}[place%2], false
		if house.At[place], known = house.PowerNamed(names.Tidy(name)); known {
			continue
		}
		var titles []string
		for w := range houserules.Powers {
			titles = append(titles, w.Title())
		}
		return file.Fault(place.God().String()+"."+place.Key(), `%.40q is not a power; write "none", or one of %s`, name, prose.Listed(titles, "and"))
	}
	return nil
}

func checkNumbers(file content.File, house *houserules.Rules) error {
	for w := range houserules.Powers {
		dial := w.Dial()
		if err := file.InRange(w.String()+"."+dial.Key, house.Tunings[w].Number, dial.Least, dial.Most); err != nil {
			return err
		}
	}
	return nil
}
