// A card opens far from the button that opened it, so the keyboard and a screen reader are taken there, and back when it closes.
import { closestToTarget } from "../../ui/scripts/page.js";

/** @type {HTMLElement | undefined} */
let opener;

document.addEventListener("click", (event) => {
  const button = closestToTarget(event, "button[data-pick]");
  if (!(button instanceof HTMLElement)) return;
  if (!button.closest("#region-cards")) opener = button;
  const heading = Array.from(document.querySelectorAll("#region-cards [tabindex='-1']")).find((found) => found.getClientRects().length > 0);
  (heading instanceof HTMLElement ? heading : opener)?.focus({ preventScroll: true });
});

// A region that was tapped on the map has no button to go back to.
document.addEventListener("pointerdown", (event) => {
  if (closestToTarget(event, "[data-pan]")) opener = undefined;
});
