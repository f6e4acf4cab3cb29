// The map can be dragged and pinched, and armies are counted with buttons.
import "../../ui/scripts/pan.js";
import "../../ui/scripts/count.js";
