// Filters the reference sheet, and puts the entries that explain the very words first. A saved sheet carries this script alone.
import { copyOf, wordsExplainedBy } from "./entries.js";

// Words that players use, and the words that the sheets use for the same.
const synonyms = [
  ["skip", "miss"],
  ["piec", "peg", "figur", "pawn"],
  ["remov", "knock out", "take out", "empt", "lose"],
  ["opposit", "oppos", "facing", "faces"],
  ["block", "bar", "cannot place"],
  ["trigger", "activat", "wak"],
  ["fight", "attack", "battl", "combat"],
  ["die", "dice"],
  ["win", "victor", "goal"],
];

/**
 * Returns a text's words in lower case, with a space before and after each.
 * @param {string} text
 */
function spaced(text) {
  const words = text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  return ` ${words?.join(" ") ?? ""} `;
}

/**
 * Cuts a word's ending off, so that "barred" finds "bar", and "armies" finds "army".
 * @param {string} word
 */
function stemOf(word) {
  const stem = word.replace(/(?:(\w)\1)?(ed|ing)$|([^s])s$/, "$1$3").replace(/(ie|[eiy])$/, "");
  return stem.length < 3 ? word : stem;
}

/**
 * @param {string} text
 * @param {string} word
 */
function mentions(text, word) {
  const stem = stemOf(word);
  return [stem, ...(synonyms.find((group) => group.includes(stem) || group.includes(word)) ?? [])].some((start) =>
    text.includes(` ${start}`),
  );
}

/**
 * Reports whether a search asks what an entry explains: it has such a name in it, or is the start of one.
 * An entry that is folded away, as a spoiler is, must be asked for by a whole name.
 * @param {Element} entry
 * @param {string} search
 */
function answers(entry, search) {
  const stems = (/** @type {string} */ text) => text.replace(/\S+/g, stemOf);
  return wordsExplainedBy(entry)
    .map(spaced)
    .some(
      (name) =>
        stems(search).includes(stems(name)) ||
        (search.length > 4 && !entry.closest("details:not([open])") && name.includes(search.trimEnd())),
    );
}

/** @param {Element} entry */
function textOf(entry) {
  // The text of one element may run straight on into that of the next.
  const parts = Array.from(entry.querySelectorAll("*"), (part) => part.textContent);
  return spaced([entry.getAttribute("data-search"), ...wordsExplainedBy(entry), entry.textContent, ...parts].join(" "));
}

function filter() {
  const box = document.getElementById("search");
  if (!(box instanceof HTMLInputElement)) return;
  const search = spaced(box.value);
  const words = search.split(" ").filter(Boolean);
  const best = [];
  for (const entry of document.querySelectorAll("[data-search]")) {
    const isBest = answers(entry, search);
    if (isBest) best.push(copyOf(entry));
    const text = words.length ? textOf(entry) : "";
    entry.toggleAttribute("data-unmatched", isBest || !words.every((word) => mentions(text, word)));
  }
  const found = "[data-search]:not([data-unmatched])";
  // What follows the sheet is its printed kit.
  for (const group of document.querySelectorAll("[data-search-group], .sheet details, .sheet ~ *")) {
    group.toggleAttribute("data-unmatched", words.length > 0 && !group.querySelector(found));
  }
  const bestBox = document.getElementById("best-answers");
  if (bestBox) bestBox.textContent = "";
  bestBox?.append(...best);
  document.getElementById("no-match")?.toggleAttribute("hidden", best.length > 0 || document.querySelector(found) !== null);
}

filter();
document.addEventListener("input", filter);
document.addEventListener("updated", filter);
