// Turns a tap on a map into a move, and closes in on the part that matters, so that small squares can be hit.
import { closestToTarget } from "./page.js";

const minSquarePixels = 46;

/**
 * @param {Element | null} element
 * @param {string} name
 */
function numbers(element, name) {
  return (element?.getAttribute(name) ?? "").split(" ").map(Number);
}

document.addEventListener("click", (event) => {
  const area = closestToTarget(event, "[data-squares]");
  const button = area?.closest("form")?.querySelector("button[hidden]");
  if (!(area instanceof SVGGraphicsElement && button instanceof HTMLButtonElement)) return;
  const [size, rows] = numbers(area.closest("[data-grid]"), "data-grid");
  const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(area.getScreenCTM()?.inverse());
  const square = String.fromCharCode(97 + Math.floor(at.x / size)) + (rows - Math.floor(at.y / size));
  button.value = `${area.getAttribute("data-squares")} ${square}`;
  button.click();
});

document.addEventListener("picked", () => {
  const world = document.querySelector("[data-world]");
  const map = world instanceof SVGElement ? world.ownerSVGElement : null;
  if (!(world instanceof SVGElement && map)) return;
  const focus = Array.from(world.querySelectorAll("[data-zoom]")).find((shape) => !shape.closest("[hidden]"));
  const shown = map.getScreenCTM()?.a;
  world.style.transform = "";
  if (!focus || !shown) return;
  const [x, y, width, height] = numbers(focus, "data-zoom");
  const whole = map.viewBox.baseVal;
  const enough = minSquarePixels / (shown * numbers(map, "data-grid")[0]);
  const scale = Math.max(1, Math.min(whole.width / width, whole.height / height, enough));
  /** @type {(middle: number, length: number) => number} */
  const shift = (middle, length) => Math.min(0, Math.max(length * (1 - scale), length / 2 - middle * scale));
  world.style.transform = `translate(${shift(x + width / 2, whole.width)}px, ${shift(y + height / 2, whole.height)}px) scale(${scale})`;
});
