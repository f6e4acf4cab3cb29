// The map closes in on a choice, says why a square cannot be chosen, and lists those that can as buttons.
import "./close_up.js";
import "./refusals.js";
import { shownOffer } from "./offer.js";

function offerList() {
  document.getElementById("square-list")?.toggleAttribute("hidden", !shownOffer()?.querySelector(".lit"));
}

offerList();
document.addEventListener("picked", offerList);

// Few players open the list, so what fills it is fetched only then.
document.addEventListener(
  "toggle",
  (event) => {
    const address = event.target instanceof Element && event.target.getAttribute("data-script");
    if (address) import(address);
  },
  true,
);
