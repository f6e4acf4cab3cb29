// Keeps a dice pad's taps on the phone until there is one for every die, so that a slip can be taken back.
import { isSending } from "./forms.js";
import { nowAndOnUpdate, closestToTarget } from "./page.js";
import { toast } from "./toast.js";

/**
 * The faces tapped so far, by their pad's key, which changes with the roll.
 * @type {Map<string | null, string>}
 */
const taps = new Map();

/** @param {Element} pad */
function show(pad) {
  const faces = taps.get(pad.getAttribute("data-pad")) ?? "";
  pad.querySelectorAll("[data-place] svg").forEach((die, at) => {
    die.classList.toggle("empty", at >= faces.length);
    die.firstElementChild?.setAttribute("href", `#pips-${faces[at] ?? 1}`);
  });
  const [counted, tapped] = [pad.querySelector("[data-counted]"), pad.querySelector("[data-tapped]")];
  if (counted) counted.textContent = String(Number(counted.getAttribute("data-counted")) + faces.length);
  if (tapped) tapped.textContent = faces && `: ${[...faces].join(", ")}`;
  pad.querySelector("[data-take-back]")?.toggleAttribute("disabled", faces === "");
}

nowAndOnUpdate(() => {
  const pads = Array.from(document.querySelectorAll("[data-pad]"));
  // An update brings these in as real fields, which would be sent.
  for (const unused of document.querySelectorAll("[data-pad] noscript")) unused.remove();
  for (const [key, faces] of taps) {
    if (pads.some((pad) => pad.getAttribute("data-pad") === key)) continue;
    taps.delete(key);
    if (faces) toast("The roll changed while you were tapping, so the dice that you had tapped were not entered.");
  }
  pads.forEach(show);
});

document.addEventListener("click", (event) => {
  const button = closestToTarget(event, "[data-pad] .pad button, [data-take-back]");
  const pad = button?.closest("[data-pad]");
  if (!(pad && button instanceof HTMLButtonElement) || (button.form && isSending(button.form))) return;
  const key = pad.getAttribute("data-pad");
  const earlier = taps.get(key) ?? "";
  if (button.type === "button") {
    taps.set(key, earlier.slice(0, -1));
  } else if (earlier.length + 1 < pad.querySelectorAll("[data-place]").length) {
    event.preventDefault();
    taps.set(key, earlier + button.value);
  } else {
    pad.querySelector("input[name=faces]")?.setAttribute("value", earlier);
    taps.delete(key);
  }
  show(pad);
});
