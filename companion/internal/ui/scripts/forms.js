// Sends forms and follows links without leaving the page.
import { update, closestToTarget } from "./page.js";
import { subjectOf } from "./taps.js";
import { toast } from "./toast.js";

const headers = { "Pegwarden-Script": "1", Accept: "application/problem+json" };
const requestTimeout = 15000;

// Requests go one after another, so that quick taps arrive in the order that they were made.
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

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
    const problem = response.ok ? null : await response.json();
    // A screen that shows the problem in its place cancels this event.
    toast(problem && document.dispatchEvent(new CustomEvent("refused", { detail: problem, cancelable: true })) ? problem.detail : "");
    if (next && next !== location.pathname) location.assign(next);
    else if (response.status === 200) update(await response.text());
    return response.ok;
  } catch {
    toast("Pegwarden did not answer. Check whether that worked before you try again.");
    return false;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * The latest form to be sent, until the page changes. If it is sent again it has the same ticket, and the bridge acts once.
 * @type {{form: string, ticket: string} | undefined}
 */
let latest;

/**
 * Reads a form as it is now, and returns a function that sends it.
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} extra
 */
function prepare(form, extra) {
  const data = new FormData(form);
  for (const [name, value] of extra) data.append(name, value);
  const fields = new URLSearchParams(Array.from(data, ([name, value]) => [name, String(value)]));
  const address = new URL(form.getAttribute("action") ?? "", location.href);
  const whole = `${address} ${fields}`;
  if (latest?.form !== whole || form.hasAttribute("data-repeats")) latest = { form: whole, ticket: String(Math.random()) };
  address.searchParams.set("once", latest.ticket);
  return () => request(address.href, { method: "POST", body: form.enctype === "multipart/form-data" ? data : fields });
}

/**
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} extra
 */
function send(form, extra) {
  return prepare(form, extra)();
}

function forgetLatest() {
  latest = undefined;
}

document.addEventListener("updated", forgetLatest);
addEventListener("pageshow", forgetLatest);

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

/**
 * The forms that await an answer, with what each was about.
 * @type {WeakMap<Element, string>}
 */
const sending = new WeakMap();

/**
 * Reports whether a form has been sent, and has neither been answered nor moved on to something else.
 * @param {Element} form
 */
export function isSending(form) {
  return sending.get(form) === subjectOf(form);
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || !form.hasAttribute("data-live")) return;
  event.preventDefault();
  if (isSending(form)) return;
  const button = pressed instanceof HTMLButtonElement && pressed.form === form ? pressed : null;
  const then = button?.closest("[data-then]")?.getAttribute("data-then");
  const subject = subjectOf(form);
  const answered = queue.then(prepare(form, new URLSearchParams(button?.name ? { [button.name]: button.value } : {})));
  if (form.hasAttribute("data-repeats")) {
    queue = answered;
    return;
  }
  sending.set(form, subject);
  form.setAttribute("aria-busy", "true");
  if (await answered) {
    document.dispatchEvent(new Event("sent"));
    // A note belongs to one move.
    if (form.closest("[data-when]")) form.reset();
    if (then) location.replace(then);
  }
  if (sending.get(form) !== subject) return;
  sending.delete(form);
  form.removeAttribute("aria-busy");
});

// An update takes away every attribute that the server did not send.
document.addEventListener("updated", () => {
  for (const form of document.forms) if (sending.has(form) && isSending(form)) form.setAttribute("aria-busy", "true");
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
