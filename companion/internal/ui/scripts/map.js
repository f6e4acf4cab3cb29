// Turns a tap on a square of a map into a move.
import { closestToTarget } from "./page.js";
import { sendMove, squareUnder } from "./squares.js";

document.addEventListener("click", (event) => {
  const area = closestToTarget(event, "[data-squares]");
  if (area instanceof SVGGraphicsElement) sendMove(area, `${area.getAttribute("data-squares")} ${squareUnder(event, area).name}`);
});
