// Keeps the map's labels large enough to read at any zoom. Each is put beside its own place, where it covers no token and no
// other label, or else is left out. Those with the lowest data-label choose first.
import { nowAndOnUpdate } from "../../ui/scripts/page.js";

// The least size of a label, as a share of the page's text: just over 11 px as a rule.
const leastSize = 0.69;
// These are in the map's own units: a label's size once the map is large, and that of the letters on a character's token.
const [usualSize, letterSize] = [19, 20.4];
// The distances above or below its place at which a label is tried, and then the shares of its width by which it is shifted.
const gaps = [15, 27, 34, -27, -34, 50, -50, 64, -64, 80, -80];
const shifts = [0, 0.2, -0.2, 0.4, -0.4];
const sideGap = 34;

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box A DOMRect is many times slower to make and to read. */

/** @type {(one: Box, other: Box) => boolean} */
const overlap = (one, other) => one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

/**
 * Lists the boxes that a label could have, the best first.
 * @param {DOMPoint} at
 * @param {number} width
 * @param {number} height
 * @param {number} scale
 */
function boxesAround({ x, y }, width, height, scale) {
  const middles = [
    [x, y],
    ...gaps.flatMap((gap) => shifts.map((shift) => [x + shift * width, y + gap * scale + (Math.sign(gap) * height) / 2])),
    ...[1, -1].map((side) => [x + side * (sideGap * scale + width / 2), y]),
  ];
  return middles.map(([x, y]) => ({ left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 }));
}

/**
 * Which region's shape each point that has been tried at one scale is in, or -1. Asking a shape is slow, and every update asks the same again.
 * @type {{scale: number, regions: Map<string, number>}}
 */
let known = { scale: 0, regions: new Map() };

/** @param {SVGSVGElement} map */
function arrange(map) {
  const world = map.querySelector("g")?.getScreenCTM();
  const sea = map.querySelector(".eye-sea")?.getBoundingClientRect().toJSON();
  if (!world || !sea?.width) return;
  const scale = world.a;
  const least = leastSize * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const size = Math.max(least, usualSize * scale);
  map.style.fontSize = `${size / scale}px`;
  const isLarge = map.classList.toggle("lettered", letterSize * scale >= least);

  // Everything is measured before anything is moved, so that the page is laid out once.
  const tokens = map.querySelectorAll(".eye-token > use, .eye-token > path, .eye-spot, .eye-arrow");
  const taken = new Map(Array.from(tokens, (token) => [token, /** @type {Box} */ (token.getBoundingClientRect().toJSON())]));
  const labels = Array.from(map.querySelectorAll("text"))
    .filter((text) => text.dataset.label && !text.closest("[hidden]"))
    .sort((one, other) => Number(one.dataset.label) - Number(other.dataset.label))
    .map((text) => {
      const place = text.parentNode instanceof SVGGElement ? text.parentNode.getScreenCTM() : null;
      return { text, at: new DOMPoint(place?.e, place?.f), width: text.getBBox().width * scale + size / 2 };
    });
  const shapes = Array.from(map.querySelectorAll("path")).filter((shape) => shape.id);
  const bounds = shapes.map((shape) => shape.getBoundingClientRect().toJSON());
  if (known.scale !== scale) known = { scale, regions: new Map() };
  /** @type {(x: number, y: number) => number | undefined} */
  const regionAt = (x, y) => {
    // Older browsers take only this kind of point.
    const point = Object.assign(map.createSVGPoint(), { x: (x - world.e) / scale, y: (y - world.f) / scale });
    const key = `${Math.round(point.x)} ${Math.round(point.y)}`;
    const spot = { left: x, top: y, right: x, bottom: y };
    if (!known.regions.has(key))
      known.regions.set(
        key,
        shapes.findIndex((shape, i) => overlap(spot, bounds[i]) && shape.isPointInFill(point)),
      );
    return known.regions.get(key);
  };
  for (const { text, at, width } of labels) {
    const home = regionAt(at.x, at.y);
    // A whole name takes the place of its short form, if there is room.
    const short = text.previousElementSibling?.closest(".eye-short");
    const others = [...taken.values()].filter((other) => other !== (short && taken.get(short)));
    const box = boxesAround(at, width, text.childElementCount * size + 1, scale).find(
      (tried) =>
        tried.left >= sea.left &&
        tried.right <= sea.right &&
        tried.top >= sea.top &&
        tried.bottom <= sea.bottom &&
        !others.some((other) => overlap(tried, other)) &&
        // A label may lie out to sea, but one whose middle is in another region would be read as that one's.
        [home, -1].includes(regionAt(tried.left + width / 2, (tried.top + tried.bottom) / 2)),
    );
    // On a small map, a territory's label would be taken for the name of a region.
    const isShown = box && (isLarge || !text.matches(".eye-bonus"));
    text.style.visibility = isShown ? "visible" : "";
    if (!isShown) continue;
    taken.set(text, box);
    if (short instanceof SVGElement && taken.delete(short)) short.style.visibility = "";
    // The first line's letters begin a fifth of their size below the label's origin.
    text.style.transform = `translate(${(box.left + width / 2 - at.x) / scale}px,${(box.top - size / 5 - at.y) / scale}px)`;
  }
}

let frame = 0;

function arrangeSoon() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => {
    for (const map of document.querySelectorAll("svg")) if (map.hasAttribute("data-pan")) arrange(map);
  });
}

// A map on a tab that is out of sight has no size until the tab is opened.
const sizes = new ResizeObserver(arrangeSoon);
nowAndOnUpdate(() => {
  sizes.disconnect();
  for (const world of document.querySelectorAll(".eye-world")) sizes.observe(world);
  arrangeSoon();
});
for (const name of ["picked", "zoomed"]) document.addEventListener(name, arrangeSoon);
