package lessons

// lessons are in the order that they are taught. A new one takes the next unused id, wherever it stands.
// Advice has four lines on a small phone, which is about 150 letters.
var lessons = []lesson{
	{
		id: 1, title: "Place a peg",
		steps: []step{{
			goal:   "Place a peg in Grenth",
			advice: "The board has six wedges, called domains, one for each god. You are Light. Tap Grenth, the green domain at the top, and then confirm your move.",
			right:  light("grenth"), answer: dark("lyssa"),
			wrongMoveHint: "That move is allowed, but this lesson starts in Grenth, the green domain at the top.",
		}, {
			goal:   "Get a second peg on the board",
			advice: "Your pegs are round, and Dark's are diamonds. You may not place in the same domain two turns running, so Grenth is dim. Choose another.",
			right:  light("dwayna", "kormir", "balthazar", "lyssa"),
			mistakes: []mistake{{
				move: "place light melandru",
				why:  "Both your pegs are gone! A rule called Opposing Gods took them, and a later lesson explains it. For now, try any other domain.",
			}},
		}},
		finalHeading: "That is how turns work",
		finalAdvice:  "The sides take turns to place one peg, never where their last one went. If a domain is dim, tap it to be told why you cannot play there.",
	},
	{
		id: 2, title: "How to win",
		setup: "light melandru 5, light lyssa 4, dark lyssa 1, dark kormir 3, dark dwayna 3",
		steps: []step{{
			goal:          "Win the game",
			advice:        "You hold a domain while all the pegs in it are yours. Fill all six holes of a domain that you hold, and you win.",
			right:         light("melandru"),
			wrongMoveHint: "That did not fill a domain. Look for the one with five of your round pegs and none of Dark's.",
			mistakes: []mistake{{
				move: "place light lyssa",
				why:  "Lyssa had a dark peg in it, so you did not hold it, and filling it made all its pegs come out. Look for five pegs that are all yours.",
			}},
		}},
		finalHeading: "You win!",
		finalAdvice:  "Six of your own pegs in one domain win the game. A real opponent will try to stop you, as the next lesson shows.",
	},
	{
		id: 3, title: "Stop the other side",
		setup: "dark lyssa 3, dark grenth 4, light dwayna 1",
		steps: []step{{
			goal:   "Stop Dark holding Lyssa",
			advice: "A domain with both light and dark pegs is contested, and nobody holds it. Put one of your pegs in purple Lyssa.",
			right:  light("lyssa"), answer: dark("grenth"),
			wrongMoveHint: "Dark still holds purple Lyssa. Put one of your pegs in with Dark's three.",
		}, {
			goal:          "Get rid of Dark's five pegs",
			advice:        "Now Dark has five pegs in Grenth, and is about to win. But when a contested domain fills up, it is reset: every peg in it comes out.",
			right:         light("grenth"),
			wrongMoveHint: "Dark still has five pegs in green Grenth, and needs only one more. Fill the last hole there yourself.",
		}},
		finalHeading: "Grenth is reset",
		finalAdvice:  "The faded pegs come out. One peg of yours undid five of Dark's, so building slowly seldom wins. You will need the gods' powers.",
	},
	{
		id: 4, title: "Wake a power",
		setup: "light dwayna 1, light grenth 1, dark kormir 1, dark melandru 3",
		steps: []step{{
			goal:          "Hold Dwayna with two pegs",
			advice:        "Each god has two powers. One wakes, for you to use at once, when you hold that god's domain with exactly two pegs. The other wakes with four.",
			right:         light("dwayna"),
			wrongMoveHint: "That did not give you two pegs in Dwayna. Add a second peg to the blue domain.",
			mistakes: []mistake{{
				move: "place light grenth",
				why:  "That wakes a power too, and you will want it in a moment. Start with blue Dwayna, and you can have both.",
			}},
		}, {
			goal:          "Wake a second power",
			advice:        "You woke Healing Touch, which lets you place one more peg right now. Put it where you would then hold another domain with two.",
			right:         light("grenth"),
			wrongMoveHint: "That woke no power. You need exactly two or four of your pegs in a domain, and none of Dark's. Look at green Grenth.",
		}},
		finalHeading: "Your first chain",
		finalAdvice:  "One power led to the next, and Grip of Entropy makes Dark miss a turn. Tap any word with a dotted underline to read what it means.",
	},
	{
		id: 5, title: "Remove a peg, bar a domain",
		setup: "light balthazar 1, light dwayna 4, dark dwayna 1, dark melandru 5",
		steps: []step{{
			goal:          "Wake Furious Hammer",
			advice:        "Hold red Balthazar with two pegs. That wakes Furious Hammer, which removes one peg from the board.",
			right:         light("balthazar"),
			wrongMoveHint: "That did not wake Furious Hammer. It needs a second peg in red Balthazar.",
		}, {
			goal:          "Hold Dwayna with four pegs",
			advice:        "Removing a peg can wake a power too. Tap blue Dwayna, and remove the dark peg, so that only your four are left.",
			right:         []string{"remove dark dwayna"},
			wrongMoveHint: "Blue Dwayna is still contested. Remove the one dark peg there, and you will hold it with four.",
		}, {
			goal:          "Keep Dark from winning",
			advice:        "You woke Shining Bulwark, which bars a domain: Dark may not place there for two turns. Tap the domain where Dark is about to win.",
			right:         []string{"bar melandru"},
			wrongMoveHint: "Dark can now fill Melandru and win. Bar the yellow domain, where Dark has five pegs.",
		}},
		finalHeading: "Dark is barred from Melandru",
		finalAdvice:  "The last hole there is crossed out, and Dark may not fill it for two turns. That gives you time to reset Melandru.",
	},
	{
		id: 6, title: "Opposing Gods",
		setup: "light grenth 3, light melandru 4, dark lyssa 3, dark balthazar 1",
		steps: []step{{
			goal:          "Make a mistake on purpose",
			advice:        "A fourth peg in Grenth should wake a power, but here it will lose you eight pegs. Tap Grenth, read the warning, and play it anyway to see how.",
			right:         light("grenth"),
			wrongMoveHint: "In a real game you would be right to avoid Grenth. Just this once, place a peg there and see what happens.",
		}},
		finalHeading: "All eight pegs are gone",
		finalAdvice:  "Each domain faces another across the board. If you ever have the same number of pegs in both, you lose them all, before any power can wake.",
	},
	{
		id: 7, title: "Watch the facing domain",
		setup: "light lyssa 3, light kormir 4, light melandru 3, dark balthazar 1, dark dwayna 3",
		steps: []step{{
			goal:   "Wake a power",
			advice: "A fourth peg in Lyssa or in Melandru might wake a power. Before you choose, count your pegs in the domain that faces each of them.",
			right:  light("melandru"), answer: []string{"place dark balthazar", "remove light kormir"},
			wrongMoveHint: "That woke no power. You have three pegs in Lyssa and three in Melandru. Which of those can safely have a fourth?",
			mistakes: []mistake{{
				move: "place light lyssa",
				why:  "Your four pegs in Lyssa faced your four in Kormir, so Opposing Gods took all eight. Try yellow Melandru instead.",
			}},
		}},
		finalHeading: "Right, but Dark struck back",
		finalAdvice:  "Dark removed one of your pegs from Kormir. That left three facing three in Lyssa, and you lost all six. Beware of counts that differ by one.",
	},
	{
		id: 8, title: "Use Opposing Gods on Dark",
		setup: "light lyssa 1, dark balthazar 4, dark dwayna 3",
		steps: []step{{
			goal:          "Wake Mirror Mask",
			advice:        "Hold purple Lyssa with two pegs. That wakes Mirror Mask, with which you place two more pegs: one of your own, and one of Dark's.",
			right:         light("lyssa"),
			wrongMoveHint: "That did not wake Mirror Mask. It needs a second peg in purple Lyssa.",
		}, {
			goal:          "Make Dark lose eight pegs",
			advice:        "Start with the dark peg. Where would it give Dark the same number in two facing domains? Tap there, and choose the dark peg.",
			right:         dark("dwayna"),
			wrongMoveHint: "Dark has lost nothing yet. Dark has four pegs in Balthazar, facing three in blue Dwayna. Put a dark peg in Dwayna first.",
		}, {
			goal:   "Now place your own peg",
			advice: "Opposing Gods took all of Dark's pegs. Your light peg may go anywhere, even in Lyssa again: a power may place where you have just played.",
			right:  light("lyssa", "grenth", "kormir", "balthazar", "melandru", "dwayna"),
		}},
		finalHeading: "You used the rule against Dark",
		finalAdvice:  "On every turn, look for facing domains where one side's counts differ by one. Check Dark's pegs as well as your own.",
	},
	{
		id: 11, title: "Claims, and Mercy",
		setup: "light kormir 1, dark grenth 2",
		steps: []step{{
			goal:   "Get the claim in Melandru",
			advice: "The first side to have a peg in a domain has the claim there, for the whole game. Nobody has played in yellow Melandru yet, so be the first.",
			right:  light("melandru"), answer: dark("melandru"),
			wrongMoveHint: "Melandru is still empty, so nobody has the claim there. Place a peg in the yellow domain at the bottom.",
		}, {
			goal:          "Wake Mercy",
			advice:        "The small circle beside Melandru's name shows your claim, and Dark's peg does not change that. Now hold orange Kormir with two pegs.",
			right:         light("kormir"),
			wrongMoveHint: "That did not wake Mercy. It needs a second peg in orange Kormir.",
		}, {
			goal:          "Use Mercy",
			advice:        "Mercy reduces every other domain with one or two pegs. To reduce a domain is to empty it, and put back one peg for the side with the claim.",
			right:         []string{"accept"},
			wrongMoveHint: "In a game you may leave Mercy unused. Here it would cost Dark two pegs and you none, so use it.",
		}},
		finalHeading: "Two domains are reduced",
		finalAdvice:  "Melandru is down to one light peg, because you have the claim there. Grenth is down to one dark peg, because Dark came to it first.",
	},
	{
		id: 12, title: "Judgment",
		setup: "light kormir 3, light grenth 1, dark grenth 3, dark dwayna 5",
		steps: []step{{
			goal:          "Wake Judgment",
			advice:        "Hold orange Kormir with four pegs. That wakes Judgment, which reduces every domain with four or more. Tap Kormir to see what will be left.",
			right:         light("kormir"),
			wrongMoveHint: "That did not wake Judgment. It needs a fourth peg in orange Kormir.",
			mistakes: []mistake{{
				move: "place light dwayna",
				why:  "That resets Dwayna, but Dark still has three pegs in Grenth. A fourth peg in orange Kormir deals with both domains at once.",
			}},
		}},
		finalHeading: "Three domains are reduced",
		finalAdvice:  "Each keeps one peg for the side with the claim, so Grenth is yours again. You cannot refuse Judgment, and it reduces your own Kormir too.",
	},
	{
		id: 13, title: "Strays",
		setup: "light balthazar 3, dark lyssa 3",
		steps: []step{{
			goal:          "Wake Brimstone Effigy",
			advice:        "Hold red Balthazar with four pegs. That wakes Brimstone Effigy, the only power that can put a peg in a domain of another colour.",
			right:         light("balthazar"),
			wrongMoveHint: "That did not wake Brimstone Effigy. It needs a fourth peg in red Balthazar.",
		}, {
			goal:   "Put a dark stray in Lyssa",
			advice: "A peg in a domain of another colour is a stray, and nobody holds a domain that has one. Tap Lyssa, and choose a diamond that is not purple.",
			right: []string{
				"place dark grenth in lyssa", "place dark kormir in lyssa", "place dark balthazar in lyssa", "place dark melandru in lyssa", "place dark dwayna in lyssa",
			},
			wrongMoveHint: "That did not put a dark stray in Lyssa. Tap purple Lyssa, and then choose a diamond of any other colour.",
			mistakes: []mistake{{
				move: "place dark lyssa",
				why:  "A purple peg belongs in Lyssa, so it is not a stray, and you have woken a power for Dark! Choose a diamond of another colour.",
			}},
		}},
		finalHeading: "Dark no longer holds Lyssa",
		finalAdvice:  "All four pegs there are Dark's, but one is a stray. Until it comes out, nobody can wake Lyssa's powers or win there.",
	},
	{
		id: 14, title: "Shelter",
		setup: "light melandru 1, light grenth 3, dark balthazar 1",
		steps: []step{{
			goal:          "Wake Sheltered Roots",
			advice:        "Hold yellow Melandru with two pegs. That wakes Sheltered Roots, which can protect them.",
			right:         light("melandru"),
			wrongMoveHint: "That did not wake Sheltered Roots. It needs a second peg in yellow Melandru.",
		}, {
			goal:   "Shelter your two pegs",
			advice: "Sheltered pegs stay on the board for good. The one thing that can remove them is Early Grave, Grenth's power, which empties a domain.",
			right:  []string{"accept"}, answer: []string{"place dark balthazar", "remove light grenth"},
			wrongMoveHint: "In a game you may leave the pegs unsheltered. This time use Sheltered Roots, and see what it saves you from.",
		}},
		finalHeading: "The sheltered pegs stayed",
		finalAdvice:  "Dark cut you down to two pegs in Grenth, facing two in Melandru. Opposing Gods took those in Grenth, but not the two with shields.",
	},
	{
		id: 9, title: "A chain that wins",
		setup: "light melandru 4, light lyssa 3, light dwayna 1, dark grenth 3, dark balthazar 3, dark kormir 1",
		steps: []step{{
			goal:          "Hold Lyssa with four pegs",
			advice:        "You need two more pegs in Melandru. If you add just one, Dark will reset it. So use a chain of powers to add both in one turn, starting in Lyssa.",
			right:         light("lyssa"),
			wrongMoveHint: "This chain starts with Echoing Laughter. Put a fourth peg in purple Lyssa to wake it.",
			mistakes: []mistake{{
				move: "place light melandru", answer: dark("melandru"),
				why: "Dark filled the last hole, so Melandru was reset, and your five pegs are gone. Start in purple Lyssa instead.",
			}},
		}, {
			goal:          "Put a fifth peg in Melandru",
			advice:        "You woke Echoing Laughter. With it you place four pegs, light or dark, but each must go in a different domain.",
			right:         light("melandru"),
			wrongMoveHint: "You still have only four pegs in yellow Melandru. Put a light peg there first.",
			mistakes: []mistake{{
				move: "place light dwayna",
				why:  "Well spotted: that can win too. This lesson takes the same moves in another order, so put a light peg in Melandru first.",
			}},
		}, {
			goal:          "Earn one more peg",
			advice:        "Echoing Laughter may not place in Melandru again. Use its next peg to wake another power, one that lets you place a peg of your own.",
			right:         light("dwayna"),
			wrongMoveHint: "That gives you no extra peg. Healing Touch would, and it wakes with two light pegs in blue Dwayna.",
		}, {
			goal:          "Win the game",
			advice:        "You woke Healing Touch. You use it at once, before the rest of Echoing Laughter, and its peg may go in any domain.",
			right:         light("melandru"),
			wrongMoveHint: "You were one peg from winning. The last hole is in yellow Melandru.",
		}},
		finalHeading: "You won with a chain!",
		finalAdvice:  "You placed four pegs in one turn, so Dark had no chance to stop you. Against a careful player, this is how games are won.",
	},
	{
		id: 10, title: "Playing on a real board",
		setup: "dark kormir 4, light kormir 1, light grenth 1, dark balthazar 1",
		steps: []step{{
			goal:   "Reset Kormir",
			advice: "On a real board you move the pegs by hand, and Pegwarden tells you which. Fill the last hole in orange Kormir to see how it does that.",
			right:  light("kormir"), answer: dark("lyssa"),
			wrongMoveHint: "Kormir is not full yet, so it was not reset. Fill the last hole in the orange domain.",
		}},
		finalHeading: "Make the board match",
		finalAdvice:  "Take out each peg that is marked with a minus, and put in each one with a plus. They are also listed below. You are ready to play!",
		lights:       true,
	},
}
