// Reckons the squares of a map that has data-grid, and sends moves to them.

/**
 * @param {Element | null | undefined} element
 * @param {string} name
 */
export function numbers(element, name) {
  return (element?.getAttribute(name) ?? "").split(" ").map(Number);
}

/** @param {Element | null} part */
export function gridOf(part) {
  const [size, rows] = numbers(part?.closest("[data-grid]"), "data-grid");
  return { size, rows };
}

/**
 * Returns a square's name and its middle. Columns and rows count from 0 at the top left.
 * @param {{size: number, rows: number}} grid
 * @param {number} column
 * @param {number} row
 */
export function squareAt({ size, rows }, column, row) {
  return { name: String.fromCharCode(97 + column) + (rows - row), x: (column + 0.5) * size, y: (row + 0.5) * size };
}

/**
 * @param {MouseEvent} event
 * @param {SVGGraphicsElement} area
 */
export function squareUnder(event, area) {
  const grid = gridOf(area);
  const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(area.getScreenCTM()?.inverse());
  return squareAt(grid, Math.floor(at.x / grid.size), Math.floor(at.y / grid.size));
}

/**
 * Sends the form that a part of the map is in.
 * @param {Element} part
 * @param {string} move
 */
export function sendMove(part, move) {
  const button = part.closest("form")?.querySelector("button[hidden]");
  if (button instanceof HTMLButtonElement) Object.assign(button, { value: move }).click();
}
