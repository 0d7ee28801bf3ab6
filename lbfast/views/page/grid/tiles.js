// A board as tiles that can be edited, and how those are written back as text.

/** @import { Doubt, Opened, Solved } from "./answers.js" */

/**
 * Each is as the user gave it, with "" for a hole, a value to guess or a plain square.
 * @typedef {{tile: string, value: string, premium: string}} Cell
 */

/** @typedef {{cells: Cell[], width: number}} Tiles */

const HOLE = { tile: "", value: "", premium: "" };
/** @type {(side: number) => Tiles} */
export const emptyTiles = (side) => ({ cells: Array(side * side).fill(HOLE), width: side });

/** @type {(opened: Pick<Opened, "cells" | "width">) => Tiles} */
export function openedTiles({ cells, width }) {
  const edited = cells.map(({ tile, value, premium }) => ({
    tile: tile === "." ? "" : tile,
    value: `${value ?? ""}`,
    premium: premium ?? "",
  }));
  return { cells: edited, width };
}

/** @type {(solved: Solved | null, kind: Doubt["kind"]) => boolean} */
export const hasDoubt = (solved, kind) => Boolean(solved?.doubts?.some((doubt) => doubt.kind === kind));

/**
 * Only then can the board be edited or saved, since either would write it anew and lose the doubt.
 * @type {(solved: Solved) => boolean}
 */
export const isWhole = ({ doubts = [] }) => doubts.every(({ kind }) => kind === "odd");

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
 * The board's text, with a line for each grid: as short as people type it, or in quotes where that could be read
 * another way.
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
  const isUsual = (/** @type {Cell} */ { tile }) =>
    /^([?.]|-?\p{L}{1,3}(\/\p{L}{1,3})*|\p{L}+-)$/u.test(tile) && !/^[dt][lw]$/i.test(tile);
  const isPlain = width > 1 && cells.length > width && cells.every(isUsual);
  /** @type {(field: (cell: Cell) => string, fitsRun: RegExp) => string} */
  const line = (field, fitsRun) => {
    if (!isPlain) return `${grid((cell) => `"${field(cell).replaceAll('"', '""')}"`, ",", "\n")}\n`;
    return cells.every((cell) => fitsRun.test(field(cell))) ? grid(field, "", " ") : grid(field, " ", " / ");
  };
  return [
    line(({ tile }) => tile, /^[\p{L}?.]$/u),
    (hasValues || !isPlain) && line(({ value }) => value || "?", /^\d$/),
    hasPremiums && line(({ premium }) => premium || "-", /^$/),
  ]
    .filter(Boolean)
    .join("\n")
    .trim();
}
