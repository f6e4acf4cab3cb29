// Sends forms and follows links without leaving the page.
import { update, closestToTarget } from "./page.js";

const headers = { "Pegwarden-Script": "1", Accept: "application/problem+json" };
const toastDuration = 8000;
const doubleTapTime = 600;
const requestTimeout = 15000;

let toastTimer = 0;
// Requests go one after another, so that quick taps arrive in the order that they were made.
let queue = Promise.resolve();

/** @param {string} text */
export function toast(text) {
  const box = document.getElementById("toast");
  if (!box) return;
  box.textContent = text;
  box.hidden = text === "";
  clearTimeout(toastTimer);
  // A long message, such as a record's fault, needs longer to read.
  toastTimer = setTimeout(() => toast(""), toastDuration + 50 * text.length);
  if (text === "") clearTimeout(toastTimer);
}

/**
 * Makes a request, acts on its answer, and reports whether it went well.
 * @param {string} address
 * @param {RequestInit} options
 */
export async function request(address, options) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), requestTimeout);
  try {
    const response = await fetch(address, { ...options, headers, signal: controller.signal });
    const next = response.headers.get("Location");
    toast(response.ok ? "" : (await response.json()).detail);
    if (next && next !== location.pathname) location.assign(next);
    else if (response.status === 200) update(await response.text());
    return response.ok;
  } catch {
    toast("The table did not answer. Look whether it has your move before you try again.");
    return false;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} extra
 */
function send(form, extra) {
  const data = new FormData(form);
  for (const [name, value] of extra) data.append(name, value);
  const fields = Array.from(data, ([name, value]) => [name, String(value)]);
  const body = form.enctype === "multipart/form-data" ? data : new URLSearchParams(fields);
  return request(form.getAttribute("action") ?? "", { method: "POST", body });
}

/** @type {Element | null} */
let pressed = null;

document.addEventListener("click", (event) => {
  // Older phones do not say which button sent a form.
  pressed = closestToTarget(event, "button");
  const sender = closestToTarget(event, "[data-send]");
  const form = sender?.closest("form");
  if (sender && form) {
    const extra = new URLSearchParams(sender.getAttribute("data-send") ?? "");
    queue = queue.then(async () => {
      if ((await send(form, extra)) && form.hasAttribute("data-reset")) form.reset();
    });
  }
  const link = closestToTarget(event, "a[data-swap]");
  if (link) {
    event.preventDefault();
    queue = queue.then(() => swap(link.getAttribute("href") ?? ""));
  }
  const opening = closestToTarget(event, "summary")?.parentElement;
  if (opening) requestAnimationFrame(() => opening.scrollIntoView({ block: "nearest" }));
  const tapped = closestToTarget(event, "[data-taps]")?.getAttribute("data-taps");
  if (tapped) document.querySelector(tapped)?.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  if (closestToTarget(event, "#toast")) toast("");
  if (closestToTarget(event, "[data-print]")) print();
});

/** @type {WeakSet<HTMLFormElement>} */
const sending = new WeakSet();

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || !form.hasAttribute("data-live")) return;
  event.preventDefault();
  // A double tap is one move.
  if (sending.has(form)) return;
  sending.add(form);
  const button = pressed instanceof HTMLButtonElement && pressed.form === form ? pressed : null;
  const then = button?.closest("[data-then]")?.getAttribute("data-then");
  if (await send(form, new URLSearchParams(button?.name ? { [button.name]: button.value } : {}))) {
    document.dispatchEvent(new Event("sent"));
    // A note belongs to one move.
    if (form.closest("[data-when]")) form.reset();
    if (then) location.replace(then);
  }
  // Undo can be repeated at once, so it waits out a double tap.
  setTimeout(() => sending.delete(form), button?.hasAttribute("data-slow") ? doubleTapTime : 0);
});

/** @param {string} address */
async function swap(address) {
  if (!(await request(address, {}))) return;
  history.replaceState(null, "", address);
  for (const slider of document.querySelectorAll("input[data-slide]")) {
    if (slider instanceof HTMLInputElement && slider !== document.activeElement) slider.value = slider.defaultValue;
  }
}

document.addEventListener("input", (event) => {
  const slider = closestToTarget(event, "[data-slide]");
  if (!(slider instanceof HTMLInputElement)) return;
  const value = slider.value;
  queue = queue.then(() => (slider.value === value ? swap(slider.dataset.slide + value) : undefined));
});

document.addEventListener("change", (event) => {
  const form = closestToTarget(event, "[data-edits]")?.closest("form");
  if (form) queue = queue.then(async () => void (await send(form, new URLSearchParams({ edit: "true" }))));
});

// A chosen file goes into its text box, where it can be seen and put right.
document.addEventListener("change", (event) => {
  const input = closestToTarget(event, "[data-fills]");
  const file = input instanceof HTMLInputElement ? input.files?.[0] : undefined;
  const box = input?.closest("form")?.elements.namedItem(input.getAttribute("data-fills") ?? "");
  if (!file || !(box instanceof HTMLTextAreaElement)) return;
  // Unlike file.text(), this heeds a byte-order mark.
  const reader = new FileReader();
  reader.onload = () => {
    box.value = String(reader.result);
  };
  reader.readAsText(file);
});
