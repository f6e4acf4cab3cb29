// Opens the link in Home's address, and sends a game's link from its page.

/** Posts the link that the page was opened by. A browser keeps what follows the "#" to itself, and so must this. */
function openArrivingLink() {
  const form = document.getElementById("arriving-link");
  const field = form?.querySelector("input");
  if (!(form instanceof HTMLFormElement) || !field || !/^#g(\d|$)/i.test(location.hash)) return;
  field.value = location.hash;
  // Otherwise Back would open it again.
  history.replaceState(null, "", location.pathname);
  form.submit();
}

openArrivingLink();
addEventListener("hashchange", openArrivingLink);

function linkBox() {
  const box = document.getElementById("turn-link");
  return box instanceof HTMLInputElement ? box : null;
}

/** What the player was last told, and of which link. An update empties its place on the page. */
let told = { link: "", text: "" };

function showTold() {
  const status = document.getElementById("link-status");
  if (status) status.textContent = told.link === linkBox()?.value ? told.text : "";
}

/**
 * @param {string} link
 * @param {string} text
 */
function tell(link, text) {
  told = { link, text };
  showTold();
}

/**
 * Tells the game that a link has left the app, unless it has moved on meanwhile, or knows already.
 * @param {string} link
 */
function markSent(link) {
  if (linkBox()?.value !== link || document.getElementById("unsend")) return;
  // The page's own script sends the form. Older phones have no requestSubmit.
  document.querySelector("#send-form form")?.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
}

/** @param {string} link */
function noteCopied(link) {
  tell(link, "The link is copied. Paste it into your chat with your friend.");
  markSent(link);
}

/** @param {HTMLInputElement} box */
function selectAll(box) {
  box.focus({ preventScroll: true });
  // Safari on a phone does nothing for select() alone.
  box.setSelectionRange(0, box.value.length);
}

/** @param {HTMLInputElement} box */
async function send(box) {
  const link = box.value;
  try {
    await navigator.share({ url: link });
    markSent(link);
    return;
  } catch (error) {
    // The player has closed the list of apps, or has it open already. Any other failure means that there is no such list.
    if (error instanceof DOMException && ["AbortError", "InvalidStateError"].includes(error.name)) return;
  }
  try {
    await navigator.clipboard.writeText(link);
    noteCopied(link);
  } catch {
    selectAll(box);
    tell(link, "This browser would not copy the link. It is selected, so press and hold on it, and choose Copy.");
  }
}

document.addEventListener("click", (event) => {
  const box = linkBox();
  if (!box || !(event.target instanceof Element)) return;
  if (event.target.closest("#send-link")) send(box);
  else if (event.target.closest("#unsend")) tell("", "");
  else if (event.target === box) selectAll(box);
});

document.addEventListener("copy", () => {
  const box = linkBox();
  if (box && document.activeElement === box && box.selectionStart === 0 && box.selectionEnd === box.value.length) noteCopied(box.value);
});

document.addEventListener("updated", showTold);
