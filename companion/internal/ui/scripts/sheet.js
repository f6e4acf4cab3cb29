// Fetches the game's reference sheet once the page is up, so that it opens at once, and with no connection too.
import { explainWordsOf } from "./explain.js";

const retryDelay = 5000;

/** @type {Element | null} */
let sheet = null;

// The server's own drawing of the tab, which follows the game, replaces this copy when it comes.
function fillRulesTab() {
  const tab = document.querySelector("#tab-sheet[data-left-out]");
  if (!sheet || !tab || location.hash !== "#tab-sheet" || tab.querySelector(".sheet")) return;
  tab.querySelector("[data-explain-from]")?.after(sheet.cloneNode(true));
  document.dispatchEvent(new Event("input"));
}

async function fetchSheet() {
  const source = Array.from(document.querySelectorAll("[data-explain-from]")).pop();
  const address = new URL(source?.getAttribute("data-explain-from") ?? "", location.href);
  const page = document.createElement("template");
  try {
    const answer = await fetch(`${address.pathname}/entries${address.search}`, { headers: { "Pegwarden-Script": "1" } });
    if (answer.ok) page.innerHTML = await answer.text();
    else if (answer.status === 429 || answer.status >= 500) setTimeout(fetchSheet, retryDelay);
  } catch {
    setTimeout(fetchSheet, retryDelay);
  }
  sheet = page.content.querySelector(".sheet");
  fillRulesTab();
  if (sheet) explainWordsOf(sheet, address);
}

addEventListener("hashchange", fillRulesTab);
fetchSheet();
