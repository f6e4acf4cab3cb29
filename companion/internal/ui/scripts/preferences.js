// Keeps this phone's settings in cookies, so that the server draws each page in the right theme from the start.
import { nowAndOnUpdate, closestToTarget } from "./page.js";

const year = 365 * 24 * 60 * 60;
// This script is served from /static/BUILD/, below whatever path the site itself has.
const savingAddress = new URL("../../preferences", import.meta.url);

/** @type {AbortController | undefined} */
let saving;

/** @param {string} name */
export function preference(name) {
  return new RegExp(`(?:^|; )pegwarden_${name}=([^;]*)`).exec(document.cookie)?.[1] ?? "";
}

nowAndOnUpdate(() => {
  for (const input of document.querySelectorAll("[data-preferences] input")) {
    if (input instanceof HTMLInputElement) input.checked = input.value === preference(input.name);
  }
});

document.addEventListener("change", (event) => {
  const input = closestToTarget(event, "[data-preferences] input");
  if (!(input instanceof HTMLInputElement && input.form)) return;
  // This serves until the server has set the same cookie, which Safari then keeps for longer than a week.
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs a secure origin
  document.cookie = `pegwarden_${input.name}=${input.value}; path=/; max-age=${year}; samesite=lax`;
  document.documentElement.setAttribute(`data-${input.name}`, input.value);
  // A late answer must not put back an earlier choice.
  saving?.abort();
  saving = new AbortController();
  const body = new URLSearchParams(Array.from(new FormData(input.form), ([name]) => [name, preference(name)]));
  // If it fails, the next page that is loaded sets the cookie.
  fetch(savingAddress, { method: "POST", body, redirect: "manual", keepalive: true, signal: saving.signal }).catch(() => {});
});
