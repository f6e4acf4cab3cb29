// Finds what the half-made choice offers on the map.

/** Returns the group that lights the squares of the half-made choice, if there is one. */
export function shownOffer() {
  return Array.from(document.querySelectorAll("[data-close-up]")).find((group) => !group.hasAttribute("hidden"));
}

const pen = document.createElement("canvas").getContext("2d");

/**
 * Returns a test of whether a point of the map is inside a path. It works while the map is out of sight, too.
 * @param {Element | null} path
 * @returns {(x: number, y: number) => boolean}
 */
export function insideOf(path) {
  const shape = new Path2D(path?.getAttribute("d") ?? "");
  return (x, y) => Boolean(pen?.isPointInPath(shape, x, y));
}
