// The box, with a button for each letter and the strokes of a chain.

import { fill, make, part, withAttributes } from "../common/dom.js";
import { arrow, shape } from "../common/shapes.js";
import { capitals } from "../common/text.js";

/**
 * @import { Point } from "../common/shapes.js"
 * @import { Say } from "./phrases.js"
 */

const CROWDED = 3; // letters on a side, past which they are drawn smaller

/**
 * Each side's edge and each letter's place, clockwise from the top left, in a square of 100.
 * @type {(sizes: number[]) => {edges: Point[][], places: Point[]}}
 */
function layOut(sizes) {
  const isPair = sizes.length === 2; // two sides face each other across a square
  const corners = isPair ? 4 : sizes.length;
  /** @type {(nth: number) => Point} */
  const corner = (nth) => {
    const [angle, radius] = [Math.PI * ((2 * nth - 1) / corners - 0.5), corners === 4 ? 58 : 45];
    return [50 + radius * Math.cos(angle), 50 + radius * Math.sin(angle)];
  };
  const edges = sizes.map((_, side) => (isPair ? 2 * side : side)).map((nth) => [corner(nth), corner(nth + 1)]);
  const places = edges.flatMap(([[x, y], [toX, toY]], side) =>
    Array.from({ length: sizes[side] }, (_, nth) => {
      const along = (nth + 0.7) / (sizes[side] + 0.4);
      return /** @type {Point} */ ([x + (toX - x) * along, y + (toY - y) * along]);
    }),
  );
  return { edges, places };
}

/**
 * @param {string[]} sides with " " for a letter to come
 * @param {string[]} words
 * @param {string} growing the word being built
 * @param {(nth: number) => string} colour of each word
 * @param {Say} say
 */
export function drawBox(sides, words, growing, colour, say) {
  const [letters, sizes] = [[...sides.join("")], sides.map((side) => [...side].length)];
  const { edges, places } = layOut(sizes);
  const strokes = [...words, growing].flatMap((word, nth) => {
    const stops = [...word].flatMap((letter) => places.filter((_, at) => at === letters.indexOf(letter)));
    const style = { class: nth < words.length ? "stroke" : "stroke growing", style: `--colour: ${colour(nth)}` };
    return stops.slice(1).map((stop, step) => shape("path", { ...style, d: arrow(stops[step], stop, 2.6, 0.62) }));
  });
  const lines = edges.map(([[x1, y1], [x2, y2]]) => shape("line", { class: "edge", x1, y1, x2, y2 }));
  part("drawing").replaceChildren(...lines, ...strokes);

  fill(
    "pegs",
    letters.map((letter, at) => ({ letter: letter.trim(), place: places[at] })),
    ({ letter, place }) => {
      const style = `left: ${place[0]}%; top: ${place[1]}%`;
      return make("button", { "data-item": letter, style, tabindex: -1 }, capitals(letter, sides.join("")));
    },
  );
  part("pegs").classList.toggle("crowded", Math.max(...sizes) > CROWDED || sizes.length > 5);
  const spelled = [...words.join(""), ...growing];
  [...part("pegs").children].forEach((peg, at) => {
    const isUsed = spelled.includes(letters[at]);
    peg.classList.toggle("used", isUsed);
    peg.classList.toggle("latest", letters[at] === spelled.at(-1));
    const label = isUsed ? say("usedLetter", { letter: peg.textContent }) : peg.textContent;
    withAttributes(peg, { "aria-label": label, "aria-hidden": label ? null : "true" });
  });
}
