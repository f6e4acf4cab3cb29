package gemguardian

import (
	"slices"
	"strings"

	public "github.com/pegwarden/pegwarden/engine/gemguardian"
	"github.com/pegwarden/pegwarden/engine/internal/rules"
	"github.com/pegwarden/pegwarden/engine/internal/spells"
)

func (s *state) View(viewer rules.Seat) any {
	known := s.knownTo(viewer)
	view := known.show()
	if s.winner == "" && viewer == seats[s.next().side] {
		view.Choices = known.showChoices()
	}
	return view
}

// show must be given a state from knownTo.
func (s *state) show() public.View {
	view := public.View{
		Map:   public.Map{Name: s.realm.Name, Rows: slices.Clone(s.realm.Rows)},
		Round: s.round(), LastRound: s.lastRound, Turn: s.onTurn().String(), Roll: s.roll, Actions: actionsPerTurn - s.actions,
		Guardian: s.idOf(s.guardian), Sides: map[string]public.Side{}, Ice: s.roundsLeft(s.ice), Fight: s.showFight(),
	}
	if t := s.next(); s.winner == "" {
		view.Step, view.Subject, view.Rolled, view.RolledFor = string(t.step), s.idOf(t.piece), t.face, string(t.roll)
	}
	for p := range id(pieceCount) {
		if s.exists(p) {
			view.Pieces = append(view.Pieces, s.showPiece(p))
		}
	}
	for who, own := range s.camps {
		view.Sides[side(who).String()] = s.showSide(own)
	}
	for at := range square(len(s.realm.terrain)) {
		if s.bloody(at) {
			view.Blood = append(view.Blood, s.realm.names[at])
		}
	}
	return view
}

func (s *state) showSide(own camp) public.Side {
	shown := public.Side{Reserve: []string{}, Wishes: own.wishes, Mines: s.realm.nameAll(own.mines), MineRounds: s.roundsLeft(own.minefield)}
	for spell, count := range own.reserve {
		for range min(count, rules.MaxCopies) {
			shown.Reserve = append(shown.Reserve, spells.Spell(spell).String())
		}
		if count <= rules.MaxCopies {
			continue
		}
		if shown.Unlisted == nil {
			shown.Unlisted = map[string]int{}
		}
		shown.Unlisted[spells.Spell(spell).String()] = int(count) - rules.MaxCopies
	}
	return shown
}

func (s *state) idOf(p id) string {
	if p == nobody {
		return ""
	}
	return p.owner().String() + " " + s.name(p)
}

func (s *state) showPiece(i id) public.Piece {
	p := &s.pieces[i]
	shown := public.Piece{
		ID: s.idOf(i), Side: i.owner().String(), Kind: strings.ToLower(kinds[p.kind].title), Hero: i.isHero(), Twin: i.isTwin(), Form: p.form,
		Dead: !p.inPlay(), Lost: p.lost, Wounded: p.wounded, Water: p.water, Controlled: i == s.controlled,
	}
	if p.at >= 0 {
		shown.Square = s.realm.names[p.at]
	}
	if p.seenFrom >= 0 {
		shown.From = s.realm.names[p.seenFrom]
	}
	for e, t := range p.effects {
		if !t.running() {
			continue
		}
		if shown.Effects == nil {
			shown.Effects = map[string]int{}
		}
		// One that is due may still be waiting behind a question.
		shown.Effects[effects[e].name] = max(s.roundsLeft(t), 1)
	}
	return shown
}

func (s *state) showFight() *public.Fight {
	f := s.fight
	if f == nil {
		return nil
	}
	shown := &public.Fight{Attacker: s.idOf(f.pieces[attacking]), Target: s.idOf(f.target), Odds: f.odds}
	if f.verb == castVerb {
		shown.Spell = f.spell.String()
	}
	for role, faces := range f.faces {
		shown.Faces[role] = append([]int{}, faces...)
	}
	return shown
}

func (s *state) showChoices() (all []public.Choice) {
	for _, o := range s.offers() {
		shown := public.Choice{
			Move: s.write(o.choice), Squares: s.realm.nameAll(o.squares), Verb: o.verb,
			Piece: s.idOf(o.piece), Flier: s.idOf(o.flier), Target: s.idOf(o.target), Option: o.option,
		}
		if o.verb == castVerb || o.verb == discardVerb {
			shown.Spell = o.spell.String()
		}
		if o.isAttack() {
			shown.Odds = new(s.matchUp(o.choice).odds)
		}
		if o.verb == moveVerb {
			shown.Openings = s.openings(o)
		}
		all = append(all, shown)
	}
	return all
}

// openings tries a piece on each square that it could end on and still fight from.
func (s *state) openings(move offer) (all []public.Opening) {
	moved, attacks := *s, s.addActions(nil, move.piece)[1:]
	for _, at := range move.squares {
		if s.realm.terrain[at] == portal || s.minesKill(move.piece, at) || s.bloody(at) {
			continue
		}
		moved.pieces[move.piece].at = at
		best := public.Opening{Square: s.realm.names[at], Win: -1}
		target := nobody
		for _, attack := range attacks {
			if foe := s.pieces[attack.target].at; foe < 0 || s.realm.distance(at, foe) > s.reachOf(attack) || moved.checkAttack(attack) != nil {
				continue
			}
			if win := moved.matchUp(attack).odds.Win; win > best.Win {
				best.Win, target = win, attack.target
			}
		}
		if best.Target = s.idOf(target); target != nobody {
			all = append(all, best)
		}
	}
	return all
}
