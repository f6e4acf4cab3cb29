// The map closes in on a choice, lists its lit squares as buttons, and says why any other square cannot be chosen.
import "./close_up.js";
import "./refusals.js";
import "./square_list.js";
