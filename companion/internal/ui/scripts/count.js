// Steps a number field from the buttons beside it, round from its most to its least.
import { closestToTarget } from "./page.js";

document.addEventListener("click", (event) => {
  const button = closestToTarget(event, "[data-step]");
  const field = button?.parentElement?.querySelector("input[type=number]");
  if (!(button && field instanceof HTMLInputElement)) return;
  const [min, max] = [Number(field.min), Number(field.max)];
  const next = Number(field.value) + Number(button.getAttribute("data-step"));
  field.value = String(next > max ? min : next < min ? max : next);
});
