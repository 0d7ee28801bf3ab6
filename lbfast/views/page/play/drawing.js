// The box: its outline, a dot on it for each letter, the letters outside, and the strokes of a chain.

import { fill, make, part, withAttributes } from "../common/dom.js";
import { shape } from "../common/shapes.js";
import { capitals } from "../common/text.js";

/**
 * @import { Point } from "../common/shapes.js"
 * @import { Say } from "./phrases.js"
 */

/** @typedef {{dot: Point, label: Point}} Peg */

const CROWDED = 3; // letters on a side, past which they are drawn smaller
const OUTSIDE = 9; // from a dot to its letter, in a square of 100

/**
 * The corners and each letter's places, clockwise from the top left, in a square of 100.
 * @type {(sides: string[]) => {corners: Point[], pegs: Peg[]}}
 */
export function layOut(sides) {
  const isPair = sides.length === 2; // two sides face each other across a square
  const count = isPair ? 4 : sides.length;
  /** @type {(turn: number, radius: number, from?: Point) => Point} */
  const toward = (turn, radius, [x, y] = [50, 50]) => {
    const angle = Math.PI * ((2 * turn) / count - 0.5);
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  };
  const corners = Array.from({ length: count }, (_, nth) => toward(nth - 0.5, count === 4 ? 49 : 39));
  const pegs = sides.flatMap((side, nth) => {
    const edge = isPair ? 2 * nth : nth;
    const [[x, y], [toX, toY]] = [corners[edge], corners[(edge + 1) % count]];
    return [...side].map((_, at, { length }) => {
      const along = (at + 0.6) / (length + 0.2);
      const dot = /** @type {Point} */ ([x + (toX - x) * along, y + (toY - y) * along]);
      return { dot, label: toward(edge, OUTSIDE, dot) };
    });
  });
  return { corners, pegs };
}

/**
 * @param {string[]} sides with " " for a letter to come
 * @param {string[]} words
 * @param {string} growing the word being built
 * @param {(nth: number) => string} colour of each word
 * @param {Say} say
 */
export function drawBox(sides, words, growing, colour, say) {
  const [letters, { corners, pegs }] = [[...sides.join("")], layOut(sides)];
  const spelled = [...words.join(""), ...growing];
  const marks = letters.map((letter) => ({ used: spelled.includes(letter), latest: letter === spelled.at(-1) }));
  const strokes = [...words, growing].flatMap((word, nth) => {
    const stops = [...word].flatMap((letter) => pegs.filter((_, at) => at === letters.indexOf(letter)));
    const style = { class: nth < words.length ? "stroke" : "stroke growing", style: `--colour: ${colour(nth)}` };
    return stops.slice(1).map(({ dot }, step) => shape("path", { ...style, d: `M${stops[step].dot}L${dot}` }));
  });
  const dots = pegs.map(({ dot: [cx, cy] }, at) =>
    withMarks(shape("circle", { class: "dot", cx, cy, r: 2 }), marks[at]),
  );
  part("drawing").replaceChildren(shape("polygon", { points: corners.join(" ") }), ...strokes, ...dots);

  const items = letters.map((letter, at) => ({ letter: letter.trim(), ...pegs[at] }));
  fill("pegs", items, ({ letter, dot, label: [x, y] }) => {
    const style = `left: ${x}%; top: ${y}%; --to-dot: ${dot[0] - x}cqw ${dot[1] - y}cqw`;
    return make("button", { "data-item": letter, style, tabindex: -1 }, capitals(letter, sides.join("")));
  });
  part("pegs").classList.toggle("crowded", sides.length > 5 || sides.some((side) => [...side].length > CROWDED));
  [...part("pegs").children].forEach((peg, at) => {
    const label = marks[at].used ? say("usedLetter", { letter: peg.textContent }) : peg.textContent;
    withAttributes(withMarks(peg, marks[at]), { "aria-label": label, "aria-hidden": label ? null : "true" });
  });
}

/** @type {(element: Element, marks: Record<string, boolean>) => Element} */
function withMarks(element, marks) {
  for (const [name, isOn] of Object.entries(marks)) element.classList.toggle(name, isOn);
  return element;
}
