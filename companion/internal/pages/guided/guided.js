// Rings the next control that the guide names, and keeps it in sight.
import { nowAndOnUpdate } from "../../ui/scripts/page.js";

const margin = 4;

// It is outside the page's body, so no update takes it away.
const ring = Object.assign(document.createElement("div"), { id: "guide-ring", hidden: true });
document.body.append(ring);

/** @typedef {{element: Element, box: () => DOMRect}} Control */

/** @type {Control | undefined} */
let ringed;
let place = "";
let followUntil = 0;
let isOutOfDate = false;

/** @param {string} selector */
function shown(selector) {
  return Array.from(document.querySelectorAll(`#tab-play ${selector}`)).filter(
    (element) => element.getClientRects().length > 0 && !element.closest("[hidden], details:not([open])"),
  );
}

/** @param {Element | undefined} element */
function whole(element) {
  return element && { element, box: () => element.getBoundingClientRect() };
}

/**
 * Finds the square whose tap makes a move, such as "move bow e5", once that square is lit.
 * @param {string} move
 */
function squareFor(move) {
  const [, stem, column = "", row] = move.match(/(.*) ([a-z])(\d+)$/) ?? [];
  const [area] = shown(`[data-squares="${stem}"]`);
  if (!(area instanceof SVGGraphicsElement)) return undefined;
  const [size = 0, rows = 0] = area.closest("[data-grid]")?.getAttribute("data-grid")?.split(" ").map(Number) ?? [];
  const box = () => {
    const matrix = area.getScreenCTM() ?? new DOMMatrix();
    const corner = new DOMPoint((column.charCodeAt(0) - 97) * size, (rows - Number(row)) * size).matrixTransform(matrix);
    return new DOMRect(corner.x, corner.y, size * matrix.a, size * matrix.d);
  };
  return { element: area, box };
}

/**
 * Leaves out a button's picture, which may have letters of its own.
 * @param {Element} button
 */
function labelOf(button) {
  const words = Array.from(button.childNodes, (part) => (part instanceof SVGElement ? "" : part.textContent));
  return (button.getAttribute("aria-label") ?? words.join("")).trim().replace(/\s+/g, " ");
}

/**
 * Finds the control that some of the guide's words name, if it is on the screen.
 * @param {HTMLElement} words
 * @returns {Control | undefined}
 */
function controlFor(words) {
  const { namesButton, namesWithin, namesPick, namesSquare, namesFace } = words.dataset;
  if (namesSquare) return squareFor(namesSquare);
  if (namesFace) return whole(shown(`.pad [value="${namesFace}"]`)[0]);
  if (namesPick) return whole(shown(`button[data-pick="${namesPick}"]`)[0] ?? shown(`[data-pick="${namesPick}"]`)[0]);
  const buttons = shown(namesWithin ? `[data-when="${namesWithin}"] button` : "button");
  return whole(buttons.find((button) => labelOf(button).startsWith(namesButton ?? "")));
}

/** Each tap shows the control after it, so the last one shown is the next to tap. A pad shows all its faces at once. */
function nextControl() {
  const names = /** @type {HTMLElement[]} */ (Array.from(document.querySelectorAll("#guide-ask [data-names]")));
  const wanted = names[0]?.dataset.namesFace ? names.slice(0, shown("[data-place] svg:not(.empty)").length + 1) : names;
  return wanted.map(controlFor).filter(Boolean).pop();
}

/**
 * Returns the top and the bottom of the part of the screen in which a control can be seen.
 * @param {Element} element
 */
function roomFor(element) {
  const isFixed = (/** @type {Element} */ panel) => getComputedStyle(panel).position === "fixed";
  const panels = shown(".confirm").filter(isFixed);
  const covers = [...document.querySelectorAll(".tab-bar"), ...(panels.some((panel) => panel.contains(element)) ? [] : panels)];
  const top = document.getElementById("guide")?.getBoundingClientRect().bottom ?? 0;
  return { top, bottom: Math.min(...covers.map((cover) => cover.getBoundingClientRect().top)) };
}

/** @param {Control} control */
function bringIntoSight({ element, box }) {
  if (element instanceof HTMLElement) element.scrollIntoView({ block: "nearest", inline: "nearest" });
  const [{ top, bottom }, at] = [roomFor(element), box()];
  if (at.top < top) scrollBy(0, at.top - top - 2 * margin);
  else if (at.bottom > bottom) scrollBy(0, at.bottom - bottom + 2 * margin);
}

/**
 * A map that has closed in, or has been dragged, shows only some of its places.
 * @param {DOMRect} at
 */
function isOffItsMap(at) {
  const map = ringed?.element.closest("svg")?.getBoundingClientRect();
  return Boolean(map && (at.bottom < map.top || at.top > map.bottom || at.right < map.left || at.left > map.right));
}

function drawRing() {
  const at = ringed?.box();
  const room = ringed && roomFor(ringed.element);
  const middle = at ? at.top + at.height / 2 : 0;
  const isInRoom = room && middle > room.top && middle < room.bottom;
  ring.hidden = isOutOfDate || !(at?.width && isInRoom) || isOffItsMap(at);
  if (!at) return;
  const [left, top, width, height] = [at.left - margin, at.top - margin, at.width + 2 * margin, at.height + 2 * margin].map(
    (length) => `${length}px`,
  );
  Object.assign(ring.style, { left, top, width, height });
}

// A map closes in, and a panel slides up, over a moment. The ring follows them for that long.
function follow() {
  const isFollowing = performance.now() < followUntil;
  followUntil = performance.now() + 400;
  const frame = () => {
    drawRing();
    if (performance.now() < followUntil) requestAnimationFrame(frame);
  };
  if (!isFollowing) frame();
}

// The guide takes room from a tall map. Until the game is won, the whole of that map matters more than the banner.
function showBoard() {
  scrollTo(0, 0);
  const [map] = shown(".picture svg");
  if (!map || !document.getElementById("guide-ask")) return;
  const [{ top, bottom }, at] = [roomFor(map), map.getBoundingClientRect()];
  if (at.bottom > bottom) scrollBy(0, at.top - top);
}

function point() {
  const now = document.getElementById("guide")?.dataset.at ?? "";
  const [before, isNewPlace] = [ringed?.element, now !== place];
  if (isNewPlace && document.body.dataset.tab === "play") showBoard();
  [place, ringed, isOutOfDate] = [now, nextControl(), false];
  if (ringed && (isNewPlace || ringed.element !== before)) bringIntoSight(ringed);
  drawRing();
  follow();
}

// The page's other scripts act on the same events, and must have done so first.
function pointSoon() {
  [ring.hidden, isOutOfDate] = [true, true];
  requestAnimationFrame(point);
}

// A stream draws the place that the learner had when it was opened, and must not take them back there.
document.addEventListener("updated", () => {
  if (document.getElementById("guide")?.dataset.at !== place) dispatchEvent(new Event("overtaken"));
});
nowAndOnUpdate(pointSoon);
for (const name of ["picked", "click", "hashchange"]) addEventListener(name, pointSoon, true);
for (const name of ["scroll", "resize", "pointermove", "wheel"]) addEventListener(name, follow, { capture: true, passive: true });
// Until a map has closed in, it is not known where its square will be.
addEventListener("transitionend", (event) => {
  if (ringed && event.target instanceof SVGElement && event.target.contains(ringed.element)) bringIntoSight(ringed);
});
