// Lists the lit squares as buttons, for anyone who cannot see or tap the map. The phone makes them, as there can be hundreds.
import { gridOf, numbers, squareAt } from "../../ui/scripts/squares.js";
import { insideOf, shownOffer } from "./offer.js";

/** @type {Record<string, string>} */
const terrains = {
  ".": "plain",
  s: "swamp",
  "~": "lake",
  d: "desert",
  f: "forest",
  m: "mountain",
  c: "canyon",
  "=": "the ward",
  N: "the northern fortress",
  S: "the southern fortress",
  P: "a portal",
  O: "a watering hole",
  W: "the healing well",
  C: "the healing cave",
  "!": "a precarious square",
};

/**
 * Words the way from one square to another, as "2 south and 1 east".
 * @param {number} east
 * @param {number} south
 */
function wayOf(east, south) {
  const legs = [south && `${Math.abs(south)} ${south > 0 ? "south" : "north"}`, east && `${Math.abs(east)} ${east > 0 ? "east" : "west"}`];
  return legs.filter(Boolean).join(" and ");
}

/**
 * @param {Element} area The lit path that the square is in.
 * @param {string} square
 * @param {string} title
 * @param {string} notes
 */
function buttonFor(area, square, title, notes) {
  const [button, text] = [Object.assign(document.createElement("button"), { className: "row" }), document.createElement("span")];
  const pick = area.getAttribute("data-pick");
  if (pick) Object.assign(button, { type: "button" }).setAttribute("data-pick", pick);
  else Object.assign(button, { name: "move", value: `${area.getAttribute("data-squares")} ${square}` });
  text.append(
    Object.assign(document.createElement("b"), { textContent: title }),
    " ",
    Object.assign(document.createElement("small"), { textContent: notes }),
  );
  button.append(text);
  return button;
}

/** @param {Element} offer */
function buttonsFor(offer) {
  const rows = offer.closest("[data-terrain]")?.getAttribute("data-terrain")?.split(" ") ?? [];
  const areas = Array.from(offer.querySelectorAll(".lit"), (path) => ({ path, has: insideOf(path) }));
  const [grid, from, opens] = [gridOf(offer), numbers(offer, "data-from"), insideOf(offer.querySelector(".opening"))];
  return rows.flatMap((terrain, row) =>
    Array.from(terrain).flatMap((character, column) => {
      const { name, x, y } = squareAt(grid, column, row);
      const area = areas.find(({ has }) => has(x, y))?.path;
      if (!area) return [];
      const isMove = offer.hasAttribute("data-from");
      const notes = [
        isMove && `It is ${wayOf(column - from[0], row - from[1])}.`,
        opens(x, y) && "The piece could attack from there.",
        area.hasAttribute("data-pick") && "You will be told what happens there, and asked to confirm.",
      ];
      return buttonFor(area, name, `${isMove ? "Move to" : "Choose"} ${name}: ${terrains[character]}`, notes.filter(Boolean).join(" "));
    }),
  );
}

function fill() {
  const [list, offer] = [document.getElementById("square-list"), shownOffer()];
  // The buttons are made only for another choice, so that an update does not take the focus from one.
  if (!list || list.getAttribute("data-offer") === (offer?.id ?? "")) return;
  const buttons = offer ? buttonsFor(offer) : [];
  list.setAttribute("data-offer", offer?.id ?? "");
  const rows = list.lastElementChild;
  if (rows) rows.textContent = "";
  rows?.append(...buttons);
}

fill();
document.addEventListener("picked", fill);

// What must be confirmed comes before the list in the page, where a screen reader would not find it.
document.addEventListener("click", (event) => {
  const pick = event.target instanceof Element && event.target.closest("#square-list [data-pick]")?.getAttribute("data-pick");
  const confirm = pick && document.querySelector(`.confirm[data-when="${pick}"]`);
  if (confirm instanceof HTMLElement) Object.assign(confirm, { tabIndex: -1 }).focus();
});
