package spellbook

import "github.com/pegwarden/pegwarden/engine/internal/rules"

var play = rules.Section{ID: "play", Title: "The game", Entries: []rules.Entry{
	{ID: "book", Title: "What the spell book does",
		Text: "You play Gem Guardian on your own board, with your own pieces. The spell book names each spell that you roll, remembers the spells that you have, and judges fights. " +
			"It does not know where your pieces are, and you agree between you on anything that these rules leave open."},
	{ID: "goal", Title: "How to win",
		Text: "North secretly hides the gem in one piece, which is called the guardian. North wins by bringing the guardian to the southern fortress, and South wins by killing it. " +
			"The spell book cannot see that happen, so the loser resigns from the menu."},
	{ID: "pieces", Title: "The pieces",
		Text: "Each player has six pieces: a wizard, an apprentice and four warriors. The warriors carry a sword and dagger, an axe, a spear and a bow."},
	{ID: "turns", Title: "Taking a turn", Ruling: "SB-1", Supplied: true,
		Text: "The players take turns. Begin yours by rolling the two black dice to gain a spell. Then move, fight and cast spells, and end your turn. " +
			"You may also cast spells in the other player's turn, whenever no dice are waiting to be rolled."},
	{ID: "travel", Title: "Moving", Ruling: "SB-3",
		Text: "Roll the white die to see how many squares you can travel. Pieces move in any direction, and may split up to take different routes. " +
			"A piece that goes off the edge of the board is lost, and not even Resurrection can bring it back."},
	{ID: "magic", Title: "The reserve", Ruling: "SB-2",
		Text: "Your reserve is the spells that you have gained and not yet cast. Roll the two black dice where both players can see them, and you gain the spell with those numbers. " +
			"You can keep any number of spells, and casting one uses it up."},
	{ID: "wishes", Title: "Wishes", Ruling: "GG-39",
		Text: "Casting the Genie gives you three wishes, and you keep them until you make them. Agree between you what a wish can do, such as letting a piece walk on water."},
	{ID: "invisible", Title: "Invisible pieces", Ruling: "GG-36", Supplied: true,
		Text: "Invisibility lasts for up to four of its owner's turns. If you cast it in your own turn, that turn is the first of the four. You may put the piece back on the board sooner."},
}}

var combat = rules.Section{ID: "combat", Title: "Fighting", Entries: []rules.Entry{
	{ID: "reach", Title: "What a piece can attack",
		Text: "A sword, an axe or a spear can fight an enemy on the next square. An arrow, a thrown weapon or a spell can hit an enemy up to three squares away, " +
			"if the attacker faces it along a row, a column or a diagonal."},
	{ID: "fight", Title: "The fight", Ruling: "SB-4",
		Text: "Each player rolls the white die once for each of their pieces in the fight, and the highest single roll wins. The rules do not say who wins a tie, so agree on that yourselves."},
	{ID: "damage", Title: "Damage", Ruling: "SB-5",
		Text: "The loser of a fight rolls the white die again. A 1 or 2 is a scratch, which does no harm. On a 3 or 4 the piece is wounded, and needs Healing. " +
			"On a 5 or 6 it is dead, and needs Resurrection."},
}}

var regions = rules.Section{ID: "regions", Title: "The places on your board", Entries: []rules.Entry{
	{ID: "north-fortress", Title: "Fortress of the North", Text: "North's pieces begin here, and cannot be attacked while they are inside."},
	{ID: "swamps", Title: "Swamps of Sadness",
		Text: "A piece that moves through the swamps halves any roll above 1, unless it has Speed. A portal on their far side leads to the forest."},
	{ID: "mountains", Title: "Mountains of Misery", Text: "A piece can fall from the squares near the edge of the mountains."},
	{ID: "forest", Title: "Forest of Fear", Text: "The forest has a well that heals pieces, and a portal that leads to the swamps."},
	{ID: "desert", Title: "Desert of Doom", Text: "To cross the desert, a piece must collect water from a watering hole."},
	{ID: "lake", Title: "Lake of the Lost", Text: "A piece that swims through the lake halves any roll above 1."},
	{ID: "canyons", Title: "Canyons of Chaos", Text: "The canyons have a cave that heals pieces."},
	{ID: "south-fortress", Title: "Fortress of the South", Text: "South's pieces begin here. North wins as soon as the guardian stands on one of its squares."},
}}
