// Shows the tab that the address names. Each keeps its own scroll position.
import { nowAndOnUpdate } from "./page.js";

/** @type {Map<string, number>} */
const scrolled = new Map();

function current() {
  const name = location.hash.replace("#tab-", "");
  return document.getElementById(`tab-${name}`) ? name : "play";
}

function show() {
  document.body.dataset.tab = current();
  for (const link of document.querySelectorAll("a[data-tab]")) {
    link.setAttribute("aria-current", String(link.getAttribute("data-tab") === current()));
  }
}

nowAndOnUpdate(show);
addEventListener("hashchange", () => {
  scrolled.set(document.body.dataset.tab ?? "", scrollY);
  show();
  scrollTo(0, scrolled.get(current()) ?? 0);
});
