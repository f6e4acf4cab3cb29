// Turns the game's own words, wherever they stand in a sentence, into links that open their entry of the reference sheet.
import { copyOf, wordsExplainedBy } from "./entries.js";
import { closestToTarget } from "./page.js";

// A tap on any of these already does something else, or cannot be made.
const unlinked =
  "a,button,label,legend,summary,select,textarea,svg,h1,.sheet h2,noscript,style,explained-text,.visually-hidden,.paper,[role=button],[data-pick],[data-send],[data-taps],[data-slider]";

/** @type {Map<string, Element>} */
const entries = new Map();
/** @type {RegExp | undefined} */
let anyWord;
let sheetAddress = "";
/** @type {{box: HTMLElement, opener: HTMLElement, viewer: string} | undefined} */
let opened;

/** @param {string} word */
function entryFor(word) {
  return entries.get(word) ?? entries.get(word.replace(/s$/, ""));
}

/**
 * Links the first mention of each entry in a paragraph.
 * @param {Text} text
 * @param {Set<Element>} linked
 */
function linkWordsIn(text, linked) {
  if (!anyWord) return;
  const own = text.parentElement?.closest("[data-explains]")?.getAttribute("data-explains");
  // One element holds all the pieces, as a flex layout would set them apart.
  const sentence = document.createElement("explained-text");
  let done = 0;
  for (const match of text.data.matchAll(anyWord)) {
    const [, before = "", word = ""] = match;
    const entry = entryFor(word);
    const start = (match.index ?? 0) + before.length;
    // Whoever is told to tap Grenth must find it on the board, and not in that sentence.
    const isToBeTapped = /\btap (the |your )?(\p{Ll}+ )?$/iu.test(text.data.slice(0, start));
    if (!entry || isToBeTapped || linked.has(entry) || entry.getAttribute("data-explains") === own) continue;
    linked.add(entry);
    const link = Object.assign(document.createElement("a"), { textContent: word, href: `${sheetAddress}find=${encodeURIComponent(word)}` });
    if (text.parentElement?.closest("[aria-hidden=true]")) link.tabIndex = -1;
    sentence.append(text.data.slice(done, start), link);
    done = start + word.length;
  }
  if (done === 0) return;
  sentence.append(text.data.slice(done));
  text.replaceWith(sentence);
}

/** @param {Node} root */
function linkWords(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT, {
    acceptNode: (node) => (node instanceof Element && node.matches(unlinked) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT),
  });
  /** @type {Map<Element | null | undefined, Text[]>} */
  const paragraphs = new Map();
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (!(node instanceof Text)) continue;
    const paragraph = node.parentElement?.closest("p,li") ?? node.parentElement;
    paragraphs.set(paragraph, [...(paragraphs.get(paragraph) ?? []), node]);
  }
  for (const texts of paragraphs.values()) {
    const linked = new Set();
    for (const text of texts) linkWordsIn(text, linked);
  }
}

/**
 * @param {Element} sheet
 * @param {URL} address The sheet's own page, to which a link leads if it is opened in another tab.
 */
export function explainWordsOf(sheet, address) {
  sheetAddress = `${address}${address.search ? "&" : "?"}`;
  for (const entry of sheet.querySelectorAll("[data-explains]")) {
    for (const word of wordsExplainedBy(entry).filter(Boolean)) {
      for (const form of [word, word.charAt(0).toUpperCase() + word.slice(1)]) if (!entries.has(form)) entries.set(form, entry);
    }
  }
  if (entries.size === 0) return;
  // The longest name is tried first, so that "Early Grave" is not taken for "Grave". Older phones cannot look behind.
  const words = [...entries.keys()].sort((a, b) => b.length - a.length).map((word) => word.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&"));
  anyWord = new RegExp(`(^|[^\\p{L}\\p{N}])((?:${words.join("|")})s?)(?![\\p{L}\\p{N}])`, "gu");
  linkWords(document.getElementById("page") ?? document.body);
}

// The word that somebody looked up can tell which card they hold, so the next holder of a shared phone must not find it open.
function currentViewer() {
  return document.getElementById("tab-sheet")?.getAttribute("data-drawn-for") ?? "";
}

function close() {
  if (opened?.box.contains(document.activeElement)) opened.opener.focus({ preventScroll: true });
  opened?.box.remove();
  opened = undefined;
}

/**
 * @param {HTMLElement} link
 * @param {Element} entry
 */
function open(link, entry) {
  const box = Object.assign(document.createElement("div"), { id: "explanation", className: "sheet", tabIndex: -1 });
  box.setAttribute("role", "dialog");
  box.setAttribute("aria-label", `About ${link.textContent}`);
  box.append(copyOf(entry), Object.assign(document.createElement("button"), { textContent: "Close" }));
  linkWords(box);
  // It opens at the far end of the screen, which leaves the sentence in sight. One that follows another takes its place.
  const earlier = opened?.box.contains(link) ? opened : undefined;
  box.classList.toggle("above", earlier?.box.classList.contains("above") ?? link.getBoundingClientRect().top > innerHeight / 2);
  close();
  opened = { box, opener: earlier?.opener ?? link, viewer: currentViewer() };
  document.body.append(box);
  box.focus({ preventScroll: true });
}

addEventListener(
  "click",
  (event) => {
    const link = closestToTarget(event, "explained-text a");
    const entry = entryFor(link?.textContent ?? "");
    if (link instanceof HTMLElement && entry) {
      event.preventDefault();
      open(link, entry);
    } else if (opened && (!closestToTarget(event, "#explanation") || closestToTarget(event, "button"))) {
      close();
      // A tap that dismisses the box must not also make a move. A link only leads elsewhere.
      if (closestToTarget(event, "a[href]")) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  },
  true,
);

document.addEventListener("keydown", (event) => event.key === "Escape" && close());
// The new body is linked before the page is made to match it, so that a link keeps the keyboard's focus.
document.addEventListener("updating", (event) => anyWord && linkWords(/** @type {CustomEvent<Node>} */ (event).detail));
document.addEventListener("updated", () => opened?.viewer === currentViewer() || close());
