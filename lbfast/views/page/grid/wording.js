// What the page says about a board and its words.

import { capitals, plural, sentence } from "../common/text.js";
import { hasDoubt } from "./tiles.js";
import { ORDERS, filters } from "./words.js";

/**
 * @import { Note } from "../common/dom.js"
 * @import { Entry, Solved } from "./answers.js"
 * @import { Known } from "./source.js"
 * @import { State } from "./state.js"
 */

const MOST_NOTES = 2;
/** @type {Record<string, string>} */
const OUTCOMES = {
  unfinished: " The rest are holes.",
  short: " What is missing could be anywhere, so the points may be wrong.",
};

/** @type {(cell: number, width: number) => string} */
export const place = (cell, width) => `row ${Math.floor(cell / width) + 1}, column ${(cell % width) + 1}`;

/**
 * The doubts about a board's text. A page with no text has only its invalid tiles to tell of.
 * @type {(solved: Solved) => Note[]}
 */
export function boardNotes(solved) {
  const { doubts, ignored } = solved;
  if (!doubts) return ignored.map(({ text }) => ({ text: `“${text}” is not a tile, so it is a hole.`, isBad: true }));
  const gravest = hasDoubt(solved, "slip") ? doubts.filter(({ kind }) => kind === "slip") : doubts;
  const notes = gravest.slice(0, MOST_NOTES).map(({ kind, message }) => ({
    text: sentence(message) + (OUTCOMES[kind] ?? ""),
    isBad: kind !== "unfinished",
  }));
  return gravest.length > MOST_NOTES ? [...notes, { text: `And ${gravest.length - MOST_NOTES} more.` }] : notes;
}

/** @type {(solved: Solved) => string} */
export const totals = (solved) =>
  hasDoubt(solved, "slip") ? "No words are scored until the text is mended." : solved.totals;

/** @type {(known: Known, state: State) => string} */
export function caption({ solved, entry, step, traces, paths }, state) {
  if (step) return step.words.join(", ");
  if (!solved || !entry) return "";
  const nth = state.path % traces.length || 0;
  const swapped = Object.entries(entry.swaps ?? {}).map(
    ([cell, to]) => `${solved.labels[Number(cell)]} to ${capitals(to, entry.word)}`,
  );
  const through = filters(solved, state.cell) ? state.cell : null;
  const hasMore = through === null && paths && paths.count > traces.length;
  const among = hasMore
    ? `the best ${traces.length} (there are ${paths.count}${paths.more ? "+" : ""})`
    : traces.length;
  return [
    `${entry.word} (${traces[nth]?.points ?? entry.points}${hasDoubt(solved, "short") ? "?" : ""})`,
    traces.length > 1 && `path ${nth + 1} of ${among}`,
    through !== null && !traces[nth].path.includes(through) && `this path misses ${solved.labels[through]}`,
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
  if (!solved || hasDoubt(solved, "slip")) return "";
  const guesses = solved.guessed.length;
  const through = filters(solved, cell) ? ` through ${solved.labels[cell]}` : "";
  return [
    guesses && `${plural(guesses, "value")} guessed`,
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
