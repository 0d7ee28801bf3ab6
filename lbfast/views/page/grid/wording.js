// What the page says about a board and its words.

import { capitals, plural } from "../common/text.js";
import { ORDERS, filters } from "./words.js";

/**
 * @import { Note } from "../common/dom.js"
 * @import { Entry, Solved } from "./answers.js"
 * @import { Known } from "./source.js"
 * @import { State } from "./state.js"
 */

/** @type {(cell: number, width: number) => string} */
export const place = (cell, width) => `row ${Math.floor(cell / width) + 1}, column ${(cell % width) + 1}`;

/**
 * The cells that were left out of a row, when a later row has been typed.
 * @type {(solved: Solved) => number[]}
 */
export function gaps({ missing = [], labels, board }) {
  const lastTyped = labels.findLastIndex((_, cell) => !missing.includes(cell));
  return missing.filter((cell) => cell < lastTyped && board[0].length > 1);
}

/**
 * What is amiss with a board that could still be solved.
 * @type {(solved: Solved) => Note[]}
 */
export function boardNotes(solved) {
  const short = [...new Set(gaps(solved).map((cell) => Math.floor(cell / solved.board[0].length) + 1))];
  const invalid = solved.ignored.map(({ text }) => `“${text}”`).join(", ");
  return [
    ...short.map((row) => `Row ${row} is short, so it ends in a hole.`),
    ...(invalid ? [`Not tiles, so played as holes: ${invalid}`] : []),
  ].map((text) => ({ text, isBad: true }));
}

/** @type {(known: Known, state: State) => string} */
export function caption({ solved, entry, step, traces, paths }, state) {
  if (step) return step.words.join(", ");
  if (!solved || !entry) return "";
  const nth = state.path % traces.length || 0;
  const swapped = Object.entries(entry.swaps ?? {}).map(
    ([cell, to]) => `${solved.labels[Number(cell)]} to ${capitals(to, entry.word)}`,
  );
  const among = filters(solved, state.cell) ? traces.length : `${paths?.count}${paths?.more ? "+" : ""}`;
  return [
    `${entry.word} (${traces[nth]?.points ?? entry.points})`,
    traces.length > 1 && `path ${nth + 1} of ${among}`,
    swapped.length && `swap ${swapped.join(", ")}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * How the list differs from all the words.
 * @type {(known: Known, state: State) => string}
 */
export function filterCaption({ solved, entries, matches }, { cell, search, common }) {
  if (!solved) return "";
  const through = filters(solved, cell) ? ` through ${solved.labels[cell]}` : "";
  return [
    common && "common words only",
    (through || search.trim()) && `${matches.toLocaleString("en")}${search.trim() ? " found" : ""}${through}`,
    entries.length < matches && `the best ${entries.length.toLocaleString("en")} are listed`,
  ]
    .filter(Boolean)
    .map((text) => `· ${text}`)
    .join(" ");
}

/** @type {(known: Known) => string} */
export function tourCaption({ tour, failure }) {
  if (!tour) return failure ? "" : "Finding the tour…";
  return `of ${tour.steps.length} · ${plural(Math.round(tour.length), "tile")}${tour.optimal ? "" : ", the best found"}`;
}

/**
 * @param {Solved} solved
 * @param {Entry[]} entries
 * @param {State} state
 */
export function rows({ labels, board }, entries, { order, group }) {
  const { figure, unit } = ORDERS[order];
  const headings = entries.map(({ word, path: [start] }) => {
    if (group === "start") return `From ${labels[start]} (${place(start, board[0].length)})`;
    return group === "letter" ? capitals([...word][0], labels.join()) : "";
  });
  return entries.map((entry, nth) => {
    const swaps = Object.keys(entry.swaps ?? {}).length;
    const measure = figure(entry, 0)
      .toFixed(unit === "letters" ? 0 : 2)
      .replace("Infinity", "∞");
    return {
      heading: headings[nth] === headings[nth - 1] ? "" : headings[nth],
      word: entry.word,
      figure: [swaps && plural(swaps, "swap"), unit && `${measure} ${unit}`].filter(Boolean).join(" · "),
      points: entry.points,
    };
  });
}
