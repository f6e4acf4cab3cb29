// The pages work without this script. It adds live updates, picking moves on the picture, sound and speech.
import "./forms.js";
import "./map.js";
import "./pad.js";
import "./photo.js";
import "./pick.js";
import "./preferences.js";
import "./search.js";
import "./tabs.js";
import "./voice.js";
import { follow } from "./live.js";

if (document.body.hasAttribute("data-stream")) follow();
document.documentElement.classList.add("scripted");
