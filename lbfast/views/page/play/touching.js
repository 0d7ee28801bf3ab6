// Tapping the letters of the box, and dragging through them.

import { part } from "../common/dom.js";
import { layOut } from "./drawing.js";

/** @import { Point } from "../common/shapes.js" */

const REACH = 8; // from a dot or its letter, in a square of 100
const TURN = Math.cos(Math.PI / 6);
const REST = 150; // milliseconds

/**
 * A letter counts as the finger comes down, since a browser makes no click of a tap that slides or overlaps
 * another. In a drag, it counts if the finger turns, rests or lifts there, and not if it only passes.
 * @param {() => string[]} sides
 * @param {(letter: string, isTap: boolean) => void} onLetter
 */
export function listenToLetters(sides, onLetter) {
  /**
   * The last letter that counted and where, and the one that the finger is near.
   * @type {{pointer: number, last: string, from: Point, near?: {letter: string, at: Point, distance: number}} | null}
   */
  let drag = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let resting;
  let hasPressed = false;
  const letterOf = (/** @type {Event} */ { target }) => /** @type {HTMLElement} */ (target).dataset.item;

  const takeNear = () => {
    if (!drag?.near || drag.near.letter === drag.last) return;
    [drag.last, drag.from] = [drag.near.letter, drag.near.at];
    onLetter(drag.last, false);
  };

  part("pegs").addEventListener("pointerdown", (event) => {
    const letter = letterOf(event);
    if (!letter || event.button) return;
    [drag, hasPressed] = [{ pointer: event.pointerId, last: letter, from: placeOf(event) }, true];
    onLetter(letter, true);
  });
  addEventListener("pointermove", (event) => {
    if (drag?.pointer !== event.pointerId) return;
    const [now, { near, from }] = [nearest(sides(), placeOf(event)), drag];
    if (near && near.letter !== now?.letter && turnsAt(from, near.at, placeOf(event))) takeNear();
    if (!now || now.letter !== near?.letter || now.distance < near.distance) drag.near = now;
    clearTimeout(resting);
    resting = setTimeout(takeNear, REST);
  });
  for (const kind of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(kind, (event) => {
      if (drag?.pointer !== event.pointerId) return;
      if (kind === "pointerup") takeNear();
      drag = null;
    });
  }
  // A screen reader clicks with no press.
  part("pegs").addEventListener("click", (event) => {
    const letter = letterOf(event);
    if (letter && !hasPressed && !event.detail) onLetter(letter, true);
    hasPressed = false;
  });
}

/** @type {(event: PointerEvent) => Point} */
function placeOf({ clientX, clientY }) {
  const { left, top, width } = part("frame").getBoundingClientRect();
  return [((clientX - left) * 100) / width, ((clientY - top) * 100) / width];
}

/**
 * The letter within reach, if any.
 * @param {string[]} sides
 * @param {Point} at
 */
function nearest(sides, at) {
  const away = (/** @type {Point} */ [x, y]) => Math.hypot(x - at[0], y - at[1]);
  const distances = layOut(sides).pegs.map(({ dot, label }) => Math.min(away(dot), away(label)));
  const distance = Math.min(...distances);
  return distance > REACH ? undefined : { letter: [...sides.join("")][distances.indexOf(distance)], at, distance };
}

/** @type {(from: Point, at: Point, to: Point) => boolean} */
function turnsAt([fromX, fromY], [x, y], [toX, toY]) {
  return Math.cos(Math.atan2(y - fromY, x - fromX) - Math.atan2(toY - y, toX - x)) < TURN;
}
