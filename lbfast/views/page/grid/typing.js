// What keys do to the tiles. A *run* is all that has been typed since a tile was chosen. It is always applied to
// the tiles as they were before it, so taking a key back brings back what was there.

import { HOLE, withCell } from "./tiles.js";

/** @import { Tiles } from "./tiles.js" */

/**
 * `cursor` is the cell that the next key goes to, and `fault` says what was left out.
 * @typedef {{tiles: Tiles, cursor: number, fault: string}} Typed
 */

const GAPS = /[\s,;|]+/;
const TILE_IN_A_RUN = /[^\d\s,;|]\p{M}*(\/[^\d\s,;|]?\p{M}*)*/gu;
const MOST_DIGITS = 6;

/** @type {(tiles: Tiles, start: number, run: string) => Typed} */
export function typed(tiles, start, run) {
  const rest = tiles.cells.slice(start);
  const isFilling = rest.length > 1 && rest.every(({ tile }) => !tile) && !/^\s*\d/.test(run);
  return (isFilling ? filled : corrected)(tiles, start, run.normalize().trimStart());
}

/**
 * On a board that is there, a run is one tile, its value, or both: e, a/e, 10, qu10. Only a gap moves on.
 * @type {(tiles: Tiles, start: number, run: string) => Typed}
 */
function corrected(tiles, start, run) {
  const [parts, last] = [run.split(GAPS), tiles.cells.length - 1];
  let fault = parts.slice(last - start + 1).some(Boolean) ? "There is no tile after the last." : "";
  const edited = parts.reduce((before, part, nth) => {
    const [tile, value] = [part.replace(/\d/g, ""), part.replace(/\D/g, "")];
    if (value.length > MOST_DIGITS) fault = "Put a space after each tile's value.";
    const changes = {
      ...(tile && { tile: tile === "." ? "" : tile }),
      ...(value && { value: value.slice(0, MOST_DIGITS) }),
    };
    return withCell(before, start + nth, changes);
  }, tiles);
  return { tiles: edited, cursor: Math.min(start + parts.length - 1, last), fault };
}

/**
 * Where only holes follow, each letter fills the next, and past the last it starts a row. Then each digit is the
 * value of one tile, from the first.
 * @type {(tiles: Tiles, start: number, run: string) => Typed}
 */
function filled({ cells: before, width }, start, run) {
  const [letters, digits] = [run.match(TILE_IN_A_RUN) ?? [], run.match(/\d/g) ?? []];
  const length = Math.max(before.length, Math.ceil((start + letters.length) / width) * width);
  const cells = Array.from({ length }, (_, at) => {
    const [cell, letter] = [before[at] ?? HOLE, letters[at - start]];
    return { ...cell, tile: letter === "." ? "" : (letter ?? cell.tile), value: digits[at] ?? cell.value };
  });
  const fault = digits.length > length ? `There are ${length} tiles and ${digits.length} values.` : "";
  const cursor = /\d\s*$/.test(run) ? digits.length : start + letters.length;
  return { tiles: { cells, width }, cursor: Math.min(cursor, length - 1), fault };
}
