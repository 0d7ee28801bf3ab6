// A board as tiles that can be edited, and how those are written back as text.

/** @import { Opened, Solved } from "./answers.js" */

/**
 * Each is as the user gave it, with "" for a hole, a value to guess or a plain square.
 * @typedef {{tile: string, value: string, premium: string}} Cell
 */

/** @typedef {{cells: Cell[], width: number}} Tiles */
/**
 * The tiles, and the cell that the next key goes to, which may be one past the last.
 * @typedef {Tiles & {cursor: number}} Typing
 */

const HOLE = { tile: "", value: "", premium: "" };
/**
 * The usual side of each game's board, where it is not 4.
 * @type {Record<string, number>}
 */
const SIDES = { "big-boggle": 5, "super-big-boggle": 6, spellcast: 5 };

/** @type {(rules: string) => Tiles} */
export function emptyTiles(rules) {
  const width = SIDES[rules] ?? 4;
  return { cells: Array(width * width).fill(HOLE), width };
}

/** @type {(opened: Pick<Opened, "cells" | "width">) => Tiles} */
export function openedTiles({ cells, width }) {
  const edited = cells.map(({ tile, value, premium }) => ({
    tile: tile === "." ? "" : tile,
    value: `${value ?? ""}`,
    premium: premium ?? "",
  }));
  return { cells: edited, width };
}

/** @type {(solved: Solved) => Tiles} */
export function solvedTiles({ given, premiums, ignored, board }) {
  const [marks, width] = [premiums.flat(), board[0].length];
  const cells = given.map((cell, at) => ({ ...cell, premium: marks[at] }));
  for (const { cell, text } of ignored) cells[cell].tile = text;
  return openedTiles({ cells, width });
}

/** @type {(tiles: Tiles, at: number, changes: Partial<Cell>) => Tiles} */
export function withCell({ cells, width }, at, changes) {
  return { cells: cells.map((cell, nth) => (nth === at ? { ...cell, ...changes } : cell)), width };
}

/**
 * A digit is the value of the tile, and after the last tile it goes to the first. A letter replaces the tile,
 * and after the last it starts a row. Gaps, as between rows, are passed over.
 * @type {(typing: Typing, key: string) => Typing}
 */
function typeKey({ cells, width, cursor }, key) {
  if (isGap(key)) return { cells, width, cursor };
  if (/\d/.test(key)) {
    const at = cursor % cells.length;
    return { ...withCell({ cells, width }, at, { value: key }), cursor: at + 1 };
  }
  const enough = cursor < cells.length ? cells : [...cells, ...Array(width).fill(HOLE)];
  return { ...withCell({ cells: enough, width }, cursor, { tile: key === "." ? "" : key }), cursor: cursor + 1 };
}

/**
 * Undo a `key`, which is any letter if it is not known.
 * @type {(typing: Typing, key?: string) => Typing}
 */
export function backspace({ cells, width, cursor }, key = "a") {
  const isValue = /\d/.test(key);
  if (isGap(key) || (!cursor && !isValue)) return { cells, width, cursor };
  const at = (cursor || cells.length) - 1;
  return { ...withCell({ cells, width }, at, isValue ? { value: "" } : { tile: "" }), cursor: at };
}

/** @type {(key: string) => boolean} */
const isGap = (key) => /[\s,;/|]/.test(key);

/**
 * Follow a field whose text went from `before` to `after`. A composing keyboard may rewrite several letters at
 * once, so what it took back is undone and what it wrote is typed. `before` began at the cell `start`.
 * @type {(typing: Typing, start: number, before: string, after: string) => Typing}
 */
export function follow(typing, start, before, after) {
  const [old, now] = [[...before.normalize()], [...after.normalize()]];
  let same = 0;
  while (same < old.length && old[same] === now[same]) same += 1;
  const undone = old.slice(same).reduceRight((state, key) => backspace(state, key), typing);
  // The cursor is found afresh, as digits may have taken it round to the first tile.
  const { cursor } = now.slice(0, same).reduce(typeKey, { ...undone, cursor: start });
  return now.slice(same).reduce(typeKey, { ...undone, cursor });
}

/**
 * The board's text: as short as people type it, or in quotes where that could be read another way.
 * @param {Tiles} tiles
 */
export function written({ cells: given, width }) {
  const cells = given.map((cell) => ({ ...cell, tile: cell.tile.trim() || ".", value: cell.value.trim() }));
  const [hasValues, hasPremiums] = [cells.some(({ value }) => value), cells.some(({ premium }) => premium)];
  /** @type {(field: (cell: Cell) => string, betweenCells: string, betweenRows: string) => string} */
  const grid = (field, betweenCells, betweenRows) =>
    Array.from({ length: cells.length / width }, (_, row) => cells.slice(row * width, (row + 1) * width))
      .map((row) => row.map(field).join(betweenCells))
      .join(betweenRows);
  const isPlain = width > 1 && cells.length > width && cells.every(({ tile }) => /^[\p{L}\p{M}?./-]+$/u.test(tile));
  const areSingle = cells.every(({ tile, value }) => /^[\p{L}?.]$/u.test(tile) && value.length === Number(hasValues));
  if (isPlain && areSingle && !hasPremiums) {
    return `${grid(({ tile }) => tile, "", " ")}\n${grid(({ value }) => value, "", " ")}`.trim();
  }
  /** @type {(field: (cell: Cell) => string) => string} */
  const spaced = (field) =>
    isPlain ? grid(field, " ", "\n") : grid((cell) => `"${field(cell).replaceAll('"', '""')}"`, ",", "\n");
  return [
    spaced(({ tile }) => tile),
    (hasValues || !isPlain) && spaced(({ value }) => value || "?"),
    hasPremiums && spaced(({ premium }) => premium || "-"),
  ]
    .filter(Boolean)
    .join("\n\n");
}
