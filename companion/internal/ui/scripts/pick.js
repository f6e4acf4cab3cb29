// Holds the half-made choice: a place tapped on the picture, and not yet confirmed.
import { nowAndOnUpdate, closestToTarget } from "./page.js";

let pick = "";
// The stream may show a move before its answer comes, and the player may by then be choosing the next.
let pickWasSent = false;

/** @param {string | null} name */
function isPicked(name) {
  return pick !== "" && (pick === name || pick.startsWith(`${name}/`));
}

function show() {
  const panels = Array.from(document.querySelectorAll("[data-when]"));
  if (!panels.some((panel) => panel.getAttribute("data-when") === pick)) pick = "";
  for (const panel of panels) panel.toggleAttribute("hidden", !isPicked(panel.getAttribute("data-when")));
  // Styles cannot ask an older browser whether an element has a child that is shown.
  for (const { parentElement } of panels) parentElement?.removeAttribute("data-showing");
  for (const panel of panels) if (!panel.hasAttribute("hidden")) panel.parentElement?.setAttribute("data-showing", "");
  for (const target of document.querySelectorAll("[data-pick]:not([data-pick=''])")) {
    target.setAttribute("aria-pressed", String(isPicked(target.getAttribute("data-group") ?? target.getAttribute("data-pick"))));
  }
  document.dispatchEvent(new Event("picked"));
}

/** @param {string} name */
function choose(name) {
  pick = name;
  pickWasSent = false;
  show();
}

nowAndOnUpdate(show);
document.addEventListener("submit", () => {
  pickWasSent = true;
});
document.addEventListener("sent", () => pickWasSent && choose(""));

document.addEventListener("click", (event) => {
  const target = closestToTarget(event, "[data-pick]");
  if (!target) return;
  choose(isPicked(target.getAttribute("data-group")) ? "" : (target.getAttribute("data-pick") ?? ""));
});

// Parts of a picture are buttons in name only, so the keyboard needs help.
document.addEventListener("keydown", (event) => {
  const target = closestToTarget(event, "svg [role=button]");
  if (event.key === "Escape") choose("");
  if (!target || (event.key !== "Enter" && event.key !== " ")) return;
  event.preventDefault();
  if (event.repeat) return;
  target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  const next = document.querySelector("[data-when]:not([hidden]) [data-when]:not([hidden]) button:last-of-type");
  if (next instanceof HTMLElement) next.focus();
});
