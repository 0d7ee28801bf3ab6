// SVG shapes.

import { withAttributes } from "./dom.js";

/** @typedef {[number, number]} Point */

/** @type {(tag: string, attributes: Record<string, string | number>) => SVGElement} */
export const shape = (tag, attributes) =>
  withAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);

/**
 * The outline of a line with an arrowhead of length `head`, whose tip is `along` of the way.
 * @type {(from: Point, to: Point, head: number, along: number) => string}
 */
export function arrow([fromX, fromY], [toX, toY], head, along) {
  const length = Math.hypot(toX - fromX, toY - fromY) || 1;
  const [x, y] = [(toX - fromX) / length, (toY - fromY) / length];
  const at = (forward = 0, aside = 0) => `${fromX + x * forward - y * aside} ${fromY + y * forward + x * aside}`;
  const tip = length * along;
  return `M${at()}L${at(length)}M${at(tip - head, head * 0.55)}L${at(tip)}L${at(tip - head, -head * 0.55)}Z`;
}
