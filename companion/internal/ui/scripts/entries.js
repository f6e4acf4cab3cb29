// The entries of a reference sheet that explain words, as ui.Explains marks them.

/** @param {Element} entry */
export function wordsExplainedBy(entry) {
  return entry.getAttribute("data-explains")?.split("|") ?? [];
}

/**
 * Copies an entry, inside empty copies of the parts of the sheet that it lies in, since its styles depend on those.
 * @param {Element} entry
 */
export function copyOf(entry) {
  let copy = /** @type {Element} */ (entry.cloneNode(true));
  for (let part = entry.parentElement; part && !part.matches(".sheet"); part = part.parentElement) {
    if (part.matches("details")) continue;
    const outer = /** @type {Element} */ (part.cloneNode());
    outer.classList.add("around-a-copy");
    outer.append(copy);
    copy = outer;
  }
  for (const part of [copy, ...copy.querySelectorAll("*")]) {
    for (const name of ["id", "data-search", "data-search-group", "data-unmatched", "aria-labelledby"]) part.removeAttribute(name);
  }
  return copy;
}
