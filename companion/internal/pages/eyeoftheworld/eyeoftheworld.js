// The map can be dragged and pinched, its names make room for each other, and armies are counted with buttons.
import "../../ui/scripts/pan.js";
import "../../ui/scripts/count.js";
import "./labels.js";
import "./focus.js";
