// Keeps this phone's settings in cookies, so that the server draws each page in the right theme from the start.
import { nowAndOnUpdate, closestToTarget } from "./page.js";

const year = 365 * 24 * 60 * 60;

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
  if (!(input instanceof HTMLInputElement)) return;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs a secure origin
  document.cookie = `pegwarden_${input.name}=${input.value}; path=/; max-age=${year}; samesite=lax`;
  document.documentElement.setAttribute(`data-${input.name}`, input.value);
});
