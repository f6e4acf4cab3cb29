// Brings the page up to date in place, so that focus, scroll position and what is being typed all survive.

/**
 * Updates the page's body from the server's HTML, and tells the other modules by an "updating" event before, and an "updated" event after.
 * The first has the new body as its detail, which a module may still change.
 * @param {string} html
 */
export function update(html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  document.dispatchEvent(new CustomEvent("updating", { detail: fresh.content }));
  const page = document.getElementById("page");
  if (page) morphChildren(page, fresh.content);
  document.dispatchEvent(new Event("updated"));
}

/**
 * Runs a function now, and after each update.
 * @param {() => void} apply
 */
export function nowAndOnUpdate(apply) {
  apply();
  document.addEventListener("updated", apply);
}

/**
 * Finds the element that an event happened in.
 * @param {Event} event
 * @param {string} selector
 */
export function closestToTarget(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/** @param {Node} node */
function idOf(node) {
  return node instanceof Element ? node.getAttribute("id") : null;
}

/**
 * @param {Node} parent
 * @param {Node} fresh
 */
function morphChildren(parent, fresh) {
  const wanted = Array.from(fresh.childNodes);
  const ids = new Set(wanted.map(idOf));
  // What has gone is removed first, so that what stays is never moved: moving an element takes its focus.
  const old = Array.from(parent.childNodes).filter((node) => {
    const stays = !idOf(node) || ids.has(idOf(node));
    if (!stays) node.remove();
    return stays;
  });
  for (const node of wanted) {
    const at = old.findIndex((candidate) => candidate.nodeName === node.nodeName && idOf(candidate) === idOf(node));
    // A node with no id must not be matched past one that has an id, and is still to come.
    const match = at >= 0 && (idOf(node) || !old.slice(0, at).some(idOf)) ? old[at] : undefined;
    if (match) {
      for (const skipped of old.splice(0, at + 1).slice(0, -1)) skipped.remove();
      morph(match, node);
    } else {
      parent.insertBefore(node, old[0] ?? null);
    }
  }
  for (const node of old) node.remove();
}

/**
 * @param {Node} node
 * @param {Node} fresh
 */
function morph(node, fresh) {
  // Most of a page is as it was, and the browser can tell that far sooner than a script.
  if (node.isEqualNode(fresh)) return;
  if (!(node instanceof Element && fresh instanceof Element)) {
    if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
    return;
  }
  // A tab that is out of sight keeps what it had, so that it opens at once, and with no connection too.
  if (fresh.hasAttribute("data-left-out") && node.getAttribute("data-drawn-for") === fresh.getAttribute("data-drawn-for")) {
    node.setAttribute("data-left-out", "");
    return;
  }
  // What was typed for one player, such as a search for a card, must not be kept for the next.
  if (node.getAttribute("data-drawn-for") !== fresh.getAttribute("data-drawn-for")) node.textContent = "";
  // The server does not know what the player has opened, or has half chosen.
  const own = [fresh.hasAttribute("data-when") ? "hidden" : "open", "data-unmatched"];
  // Nor does it know where a script has put a map's labels, which are slow to lay out afresh.
  if (fresh.matches("[data-pan],[data-label]")) own.push("style");
  for (const name of [...node.getAttributeNames(), ...fresh.getAttributeNames()]) {
    const value = fresh.getAttribute(name);
    if (own.includes(name) || node.getAttribute(name) === value) continue;
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  morphChildren(node, fresh);
}
