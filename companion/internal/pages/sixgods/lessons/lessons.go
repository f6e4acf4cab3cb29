package lessons

// Advice has four lines on a small phone, which is about 160 letters.
var lessons = []lesson{
	{
		title: "Place a peg",
		steps: []step{{
			goal:   "Place a peg in Grenth",
			advice: "The board has six domains, one for each god. You are Light, with the round pegs. Tap green Grenth, at the top, and then confirm.",
			right:  light("grenth"), answer: dark("lyssa"),
			wrongMoveHint: "That is a legal move, but this time aim for Grenth: the green domain at the top.",
		}, {
			goal:     "Get a second peg on the board",
			advice:   "Dark has answered with a diamond. You may not place in the same domain two turns running, so Grenth is dim. Choose another.",
			right:    light("dwayna", "kormir", "balthazar", "lyssa"),
			mistakes: []mistake{{move: "place light melandru", why: "Both your pegs are gone! That is Opposing Gods, which has its own lesson soon. Try any other domain."}},
		}},
		finalHeading: "That is a turn",
		finalAdvice:  "One peg each, turn about, and never where your last one went. If a domain is dim, tap it to be told why.",
	},
	{
		title: "Six to win",
		setup: "light melandru 5, light lyssa 4, dark lyssa 1, dark kormir 3, dark dwayna 3",
		steps: []step{{
			goal:          "Win the game",
			advice:        "You hold a domain while only your pegs are in it. Fill all six holes of a domain that you hold, and you win.",
			right:         light("melandru"),
			wrongMoveHint: "No domain is full yet. Look for the one with five of your pegs and none of Dark's.",
			mistakes:      []mistake{{move: "place light lyssa", why: "Lyssa had a dark peg in it, so you did not hold it, and filling it only emptied it. Look for five that are all yours."}},
		}},
		finalHeading: "You win!",
		finalAdvice:  "Six of your own in one domain is the only way to win. Dark will not often let you come so close.",
	},
	{
		title: "Spoil and reset",
		setup: "dark lyssa 3, dark grenth 4, light dwayna 1",
		steps: []step{{
			goal:   "Spoil Dark's hold on Lyssa",
			advice: "A domain with both shades in it is contested: nobody holds it. A single peg is enough.",
			right:  light("lyssa"), answer: dark("grenth"),
			wrongMoveHint: "Dark still holds purple Lyssa. Put one of your pegs in with those three.",
		}, {
			goal:          "Wipe out Dark's five",
			advice:        "Now Dark has five in Grenth. But a contested domain that fills up is reset: every peg in it comes out.",
			right:         light("grenth"),
			wrongMoveHint: "Dark's five are still there, one peg from winning. Take the last hole in Grenth yourself.",
		}},
		finalHeading: "Grenth is reset",
		finalAdvice:  "The faded pegs come out: one undid five. Building a peg at a time is that easy to stop, so you will need the gods' powers.",
	},
	{
		title: "Wake a power",
		setup: "light dwayna 1, light grenth 1, dark kormir 1, dark melandru 3",
		steps: []step{{
			goal:          "Hold Dwayna with two",
			advice:        "Each god has two powers. One wakes when you come to hold the domain with exactly two pegs, and the other with exactly four.",
			right:         light("dwayna"),
			wrongMoveHint: "Dwayna still has one peg. Add a second to the blue domain.",
			mistakes:      []mistake{{move: "place light grenth", why: "That wakes a power too, and you will want it in a moment. Start with blue Dwayna, and you can have both."}},
		}, {
			goal:          "Wake a second power",
			advice:        "Healing Touch gives you one more peg, right now. Where would it make another pair?",
			right:         light("grenth"),
			wrongMoveHint: "That woke nothing. You need exactly two or four, with no dark peg beside them: look at Grenth.",
		}},
		finalHeading: "Your first chain",
		finalAdvice:  "One power woke the next, and Grip of Entropy costs Dark a turn. All twelve powers are on the sheet, below.",
	},
	{
		title: "Hammer and bar",
		setup: "light balthazar 1, light dwayna 4, dark dwayna 1, dark melandru 5",
		steps: []step{{
			goal:          "Wake Furious Hammer",
			advice:        "Two pegs in red Balthazar let you knock any one peg off the board.",
			right:         light("balthazar"),
			wrongMoveHint: "The hammer is still asleep. It needs a second peg in red Balthazar.",
		}, {
			goal:          "Take back Dwayna",
			advice:        "Powers wake however you come to hold two or four, even by taking a peg away. Tap the domain to strike.",
			right:         []string{"remove dark dwayna"},
			wrongMoveHint: "Blue Dwayna is still contested. Knock out the one dark peg there, and your four stand alone.",
		}, {
			goal:          "Keep Dark from winning",
			advice:        "Four in Dwayna wake Shining Bulwark: name a domain, and Dark may not place there for two turns.",
			right:         []string{"bar melandru"},
			wrongMoveHint: "Dark can now fill Melandru and win. Bar the domain where Dark has five.",
		}},
		finalHeading: "Dark is barred",
		finalAdvice:  "One peg bought you a domain and two turns' peace. A bar can be put on you too: its holes are then crossed out.",
	},
	{
		title: "Opposing Gods",
		setup: "light grenth 3, light melandru 4, dark lyssa 3, dark balthazar 1",
		steps: []step{{
			goal:          "Walk into the trap",
			advice:        "A fourth peg in Grenth looks like a power. Tap Grenth, read the red warning, and play it anyway: here it costs nothing.",
			right:         light("grenth"),
			wrongMoveHint: "Wise in a real game! But just this once, place in Grenth and see what happens.",
		}},
		finalHeading: "All eight are gone",
		finalAdvice:  "Each domain faces another across the board. Whenever you have the same number in both, you lose them all, before any power can wake.",
	},
	{
		title: "It sneaks up",
		setup: "light lyssa 3, light kormir 4, light melandru 3, dark balthazar 1, dark dwayna 3",
		steps: []step{{
			goal:   "Wake a power, and lose nothing",
			advice: "Two domains are one peg from a power. Before you choose, count your pegs in the domain that faces each.",
			right:  light("melandru"), answer: []string{"place dark balthazar", "remove light kormir"},
			wrongMoveHint: "That woke nothing. You have three in Lyssa and three in Melandru: which is safe to make four?",
			mistakes:      []mistake{{move: "place light lyssa", why: "Four in Lyssa faced your four in Kormir, so Opposing Gods took all eight. Try your other three."}},
		}},
		finalHeading: "Right, but watch Dark",
		finalAdvice:  "Dark hammered your four in Kormir down to three, level with Lyssa, and you lost both. Facing domains one peg apart are never safe.",
	},
	{
		title: "Turn it on Dark",
		setup: "light lyssa 1, dark balthazar 4, dark dwayna 3",
		steps: []step{{
			goal:          "Wake Mirror Mask",
			advice:        "Two pegs in purple Lyssa let you place two more: one of your own, and one of Dark's.",
			right:         light("lyssa"),
			wrongMoveHint: "Mirror Mask is still asleep. It needs a second peg in purple Lyssa.",
		}, {
			goal:          "Cost Dark eight pegs",
			advice:        "Start with the dark peg. Where would it make two facing domains level? Tap there, and choose the dark one.",
			right:         dark("dwayna"),
			wrongMoveHint: "Dark has lost nothing yet. Balthazar has four, and faces three in Dwayna. Put a dark peg there first.",
		}, {
			goal:   "Now place your own",
			advice: "Opposing Gods has cleared Dark off the board. Your light peg may go anywhere, even in Lyssa again: that limit is not for powers.",
			right:  light("lyssa", "grenth", "kormir", "balthazar", "melandru", "dwayna"),
		}},
		finalHeading: "A gift that hurts",
		finalAdvice:  "Opposing Gods is a weapon too. Every turn, look for facing domains that are one peg apart, Dark's as well as yours.",
	},
	{
		title: "A chain that wins",
		setup: "light melandru 4, light lyssa 3, light dwayna 1, dark grenth 3, dark balthazar 3, dark kormir 1",
		steps: []step{{
			goal:          "Hold Lyssa with four",
			advice:        "Melandru needs two more, and Dark would reset a five. So both must go in this turn, and only a chain of powers can do that.",
			right:         light("lyssa"),
			wrongMoveHint: "This chain starts with Echoing Laughter. Put a fourth peg in purple Lyssa.",
			mistakes:      []mistake{{move: "place light melandru", answer: dark("melandru"), why: "Dark took the last hole, and your five are gone. Go the long way round, by Lyssa."}},
		}, {
			goal:          "Make five in Melandru",
			advice:        "Echoing Laughter places four pegs, of either shade, but only one in each domain.",
			right:         light("melandru"),
			wrongMoveHint: "Melandru still has four. Put a light peg there first.",
		}, {
			goal:          "Find one more peg",
			advice:        "The laughter may not go to Melandru again. Use it to wake a power that gives you a peg of your own.",
			right:         light("dwayna"),
			wrongMoveHint: "That gives you no extra peg. Remember Healing Touch: two light pegs in blue Dwayna.",
		}, {
			goal:          "Win the game",
			advice:        "Healing Touch cuts in, and its peg may go in any domain.",
			right:         light("melandru"),
			wrongMoveHint: "So close! The last hole is in yellow Melandru.",
		}},
		finalHeading: "Won by a chain!",
		finalAdvice:  "Four pegs in one turn, and Dark never had a say. Against anyone who is watching, this is how games are won.",
	},
	{
		title: "The board's lights",
		setup: "dark kormir 4, light kormir 1, light grenth 1, dark balthazar 1",
		steps: []step{{
			goal:   "Reset Kormir",
			advice: "On a real board, pegs do not move by themselves. Fill orange Kormir, and see what is left for your hands to do.",
			right:  light("kormir"), answer: dark("lyssa"),
			wrongMoveHint: "Nothing came out. Take the last hole in orange Kormir.",
		}},
		finalHeading: "Follow the lights",
		finalAdvice:  "A wired board blinks amber at pegs to take out (− here), and green where one goes in (+), such as the coach's. You are ready to play!",
		lights:       true,
	},
}
