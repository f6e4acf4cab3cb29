// Fetches the map's gestures, and offers the list of the squares that can be chosen.
import "../../ui/scripts/map.js";
import { shownOffer } from "./offer.js";

function offerList() {
  document.getElementById("square-list")?.toggleAttribute("hidden", !shownOffer()?.querySelector(".lit"));
}

offerList();
document.addEventListener("picked", offerList);

addEventListener("load", () => {
  const address = document.querySelector("[data-gestures]")?.getAttribute("data-gestures");
  if (address) import(address).catch(() => {});
});

// Few players open the list, so what fills it is fetched only then.
document.addEventListener(
  "toggle",
  (event) => {
    const address = event.target instanceof Element && event.target.getAttribute("data-script");
    if (address) import(address);
  },
  true,
);
