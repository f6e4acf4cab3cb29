// Filters the reference sheet. A saved sheet carries this script alone.

// Words that players use, and the words that the sheets use for the same.
const synonyms = [
  ["skip", "miss"],
  ["piece", "peg"],
  ["remov", "knock out", "empt", "lose"],
  ["opposite", "opposing", "facing"],
  ["block", "cannot place"],
  ["trigger", "activat", "wak"],
];

/**
 * @param {string} text
 * @param {string} word
 */
function mentions(text, word) {
  return [word, ...(synonyms.find((group) => group.some((stem) => word.startsWith(stem))) ?? [])].some((stem) => text.includes(stem));
}

function filter() {
  const box = document.getElementById("search");
  if (!(box instanceof HTMLInputElement)) return;
  const words = box.value.toLowerCase().split(/\s+/);
  for (const entry of document.querySelectorAll("[data-search]")) {
    const text = `${entry.getAttribute("data-search")} ${entry.textContent}`.toLowerCase();
    entry.toggleAttribute("hidden", !words.every((word) => mentions(text, word)));
  }
  const found = "[data-search]:not([hidden])";
  for (const group of document.querySelectorAll("[data-search-group]")) {
    group.toggleAttribute("hidden", !group.querySelector(found));
  }
  document.getElementById("no-match")?.toggleAttribute("hidden", document.querySelector(found) !== null);
}

document.addEventListener("input", filter);
document.addEventListener("updated", filter);
