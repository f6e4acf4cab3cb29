// Sends a form when its knob is slid from one end of its track to the other, which no tap can do.
import { closestToTarget } from "./page.js";

// How much of the way is enough.
const enough = 0.7;
// A wide screen asks for no longer a slide than a phone does.
const longest = 300;

document.addEventListener("pointerdown", (press) => {
  const track = closestToTarget(press, "[data-slider]");
  const knob = track?.firstElementChild;
  if (!(track instanceof HTMLElement && knob instanceof HTMLElement)) return;
  const length = track.clientWidth - knob.clientWidth - 6;
  /** @param {PointerEvent} event */
  const slid = (event) => Math.max(0, Math.min(length, event.clientX - press.clientX));
  track.setPointerCapture(press.pointerId);
  track.onpointermove = (event) => {
    if (event.pointerId === press.pointerId) knob.style.transform = `translateX(${slid(event)}px)`;
  };
  track.onpointerup = track.onpointercancel = (event) => {
    // Two fingers, one at each end, are not a slide.
    if (event.pointerId !== press.pointerId) return;
    const isAcross = event.type === "pointerup" && slid(event) > enough * Math.min(length, longest);
    knob.style.transform = "";
    track.onpointermove = track.onpointerup = track.onpointercancel = null;
    // The end of a mouse's drag is also a click.
    track.onclick = (click) => !(isAcross && click.detail);
    // The slide stands for the box that the form would otherwise need ticked.
    if (isAcross) track.closest("form")?.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
  };
});
