// The pages work without this script. It adds live updates, picking moves on the picture, sound and speech.
import "./scripts/forms.js";
import "./scripts/pad.js";
import "./scripts/photo.js";
import "./scripts/pick.js";
import "./scripts/preferences.js";
import "./scripts/search.js";
import "./scripts/slider.js";
import "./scripts/tabs.js";
import "./scripts/voice.js";
import { startLiveUpdates } from "./scripts/live.js";

if (document.body.hasAttribute("data-stream")) startLiveUpdates();
document.documentElement.classList.add("has-script");

// A game's rules are not needed for its first screen, so they and their script come after it.
const rulesScript = document.querySelector("[data-explain-from]")?.getAttribute("data-script");
if (rulesScript) addEventListener("load", () => import(rulesScript).catch(() => {}));
