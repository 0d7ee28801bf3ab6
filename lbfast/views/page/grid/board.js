// The tiles, and the arrows of a path.

import { make, part, withAttributes } from "../common/dom.js";
import { arrow, shape } from "../common/shapes.js";
import { capitals } from "../common/text.js";
import { place } from "./wording.js";

/**
 * @import { Point } from "../common/shapes.js"
 * @import { Solved, Trace } from "./answers.js"
 * @import { Tiles } from "./tiles.js"
 */

const CROWDED = 7; // columns, from which a phone gives the board more room and hides its values
const GAP = [0.39, 0.61]; // the part of a step from centre to centre that lies between the tiles

/**
 * @param {Tiles} tiles
 * @param {Solved | null} solved how the rules read them, if that is known
 * @param {Trace | undefined} trace
 * @param {number | null} chosen
 */
export function drawBoard({ cells, width }, solved, trace, chosen) {
  const [board, height, path] = [part("board"), cells.length / width, trace?.path ?? []];
  part("holder").style.cssText = `--columns: ${width}; --rows: ${height}`;
  part("holder").classList.toggle("crowded", width >= CROWDED);
  if (board.children.length !== cells.length) {
    board.replaceChildren(...cells.map((_, cell) => make("button", { "data-item": cell, tabindex: -1 })));
  }
  const doubted = solved?.doubts?.filter(({ kind }) => kind !== "unfinished").flatMap((doubt) => doubt.cells);
  const invalid = new Set(doubted ?? solved?.ignored.map(({ cell }) => cell));
  const values = solved?.values.flat();
  cells.forEach(({ tile, value: given, premium }, cell) => {
    const [read, step] = [trace?.reads[cell], path.indexOf(cell)];
    const own = solved && solved.labels[cell] !== "." ? solved.labels[cell] : null;
    const isSwapped = Boolean(trace?.swaps?.[cell]);
    const label = isSwapped ? `${own}→${read}` : (read ?? own ?? capitals(tile));
    const guess = own && solved?.showsValues ? `${solved.guessed.includes(cell) ? "~" : ""}${values?.[cell]}` : "";
    const value = isSwapped ? "" : given || guess;
    const facts = [
      place(cell, width),
      invalid.has(cell) && "in doubt",
      isSwapped && "swapped",
      value.startsWith("~") && "its value is guessed",
    ];
    const columns = label.replace(/[\u2e80-\uffff]/g, "..").length || 1; // East Asian letters are twice as wide
    withAttributes(board.children[cell], {
      class: isSwapped ? "swapped" : read ? "varies" : label ? "" : "hole",
      style: `--label-width: ${columns}; --along: ${(100 * step) / Math.max(path.length - 1, 1)}%`,
      "aria-label": label ? null : "hole",
      "aria-description": facts.filter(Boolean).join(", "),
      "aria-pressed": `${cell === chosen}`,
      "aria-invalid": invalid.has(cell) ? "true" : null,
      "data-step": step + 1 || null,
    }).replaceChildren(
      make("span", {}, label),
      value && solved?.showsValues !== false
        ? make("small", { class: value.startsWith("~") ? "value guessed" : "value" }, value)
        : "",
      premium && make("small", { class: `premium ${premium}` }, premium),
    );
  });
  drawPath(path, width, height);
}

/** @type {(path: number[], width: number, height: number) => void} */
function drawPath(path, width, height) {
  const centres = path.map((cell) => [(cell % width) + 0.5, Math.floor(cell / width) + 0.5]);
  const arrows = centres.slice(1).map(([toX, toY], step) => {
    const [x, y] = centres[step];
    const [from, to] = GAP.map((along) => /** @type {Point} */ ([x + (toX - x) * along, y + (toY - y) * along]));
    return shape("path", { d: arrow(from, to, 0.14, 1) });
  });
  withAttributes(part("trace"), { viewBox: `0 0 ${width} ${height}` }).replaceChildren(...arrows);
}

/**
 * Put the field that takes keys over a cell.
 * @type {(cursor: number, tiles: Tiles) => void}
 */
export function drawCursor(cursor, { cells, width }) {
  const cell = Math.min(cursor, cells.length - 1);
  withAttributes(part("keys"), {
    style: `left: ${(100 * (cell % width)) / width}%; top: ${(100 * Math.floor(cell / width) * width) / cells.length}%`,
    "aria-label": `${cells[cell].tile || "hole"}, ${part("board").children[cell].getAttribute("aria-description")}. Arrows move, and Enter chooses.`,
  });
}
