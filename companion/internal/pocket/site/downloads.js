// Saves what a link with the attribute "download" leads to. A browser may ask the web host for such a link, and not the service worker.
import { toast } from "../../ui/scripts/toast.js";

// A browser reads the file some time after the click.
const keptFor = 60000;

/**
 * Reads a Content-Disposition, in the forms that Go writes.
 * @param {string} header
 */
function filenameIn(header) {
  const [, encoded, plain] = /filename\*=utf-8''(.*)|filename="?([^"]*)/.exec(header) ?? [];
  return encoded ? decodeURIComponent(encoded) : plain;
}

/** @param {string} address */
async function save(address) {
  const answer = await fetch(address);
  if (!answer.ok) return toast((await answer.json()).detail);
  const link = document.createElement("a");
  link.download = filenameIn(answer.headers.get("Content-Disposition") ?? "");
  link.href = URL.createObjectURL(await answer.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), keptFor);
}

document.addEventListener("click", async (event) => {
  const link = event.target instanceof Element && event.target.closest("a[download]");
  if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented) return;
  event.preventDefault();
  if (link.hasAttribute("aria-busy")) return;
  link.setAttribute("aria-busy", "true");
  await save(link.href).catch(() => toast("The file could not be made. Try again."));
  link.removeAttribute("aria-busy");
});
