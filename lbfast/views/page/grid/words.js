// Which words are listed, in what order, and which path is traced. A test ties the orders to Python's.

import { capitals, clamp, normalised, wholeNumber, withoutAccents } from "../common/text.js";

/**
 * @import { Entry, Paths, Solved, Tour } from "./answers.js"
 * @import { State } from "./state.js"
 */

const alphabetical = new Intl.Collator().compare;
const letters = (/** @type {Entry} */ entry) => [...entry.word].length;

/**
 * An order has a figure for each word, given its turn in the tour. The most comes first, unless it `rises`.
 * @typedef {{name: string, figure: (entry: Entry, turn: number) => number, rises?: boolean, unit?: string}} Order
 */

/** @type {Record<string, Order>} */
export const ORDERS = {
  points: { name: "Most points", figure: (entry) => entry.points },
  alphabet: { name: "Alphabetical", figure: () => 0 },
  length: { name: "Longest", figure: letters, unit: "letters" },
  shortest: { name: "Shortest", figure: letters, unit: "letters", rises: true },
  distance: { name: "Distance", figure: (entry) => entry.distance, unit: "tiles" },
  points_per_letter: { name: "Points per letter", figure: (entry) => entry.points / letters(entry), unit: "a letter" },
  points_per_distance: {
    name: "Points per distance",
    figure: (entry) => (entry.distance ? Math.round((1e6 * entry.points) / entry.distance) / 1e6 : Infinity),
    unit: "a tile",
  },
  tour: { name: "Tour order", figure: (_, turn) => turn, rises: true },
};

/** @type {Record<string, (a: Entry, b: Entry) => number>} */
export const GROUPS = {
  none: () => 0,
  start: (a, b) => a.path[0] - b.path[0],
  letter: (a, b) => alphabetical([...a.word][0], [...b.word][0]),
};

/**
 * The words to list. Those that a search spells whole come first.
 * @type {(solved: Solved, tour: Tour | null, state: State) => Entry[]}
 */
export function listed(solved, tour, { order, group, reverse, search, cell }) {
  const { figure, rises } = ORDERS[order];
  const turns = new Map(tour?.steps.flatMap((step) => step.words).map((word, turn) => [word, turn]));
  const rank = (/** @type {Entry} */ entry) => figure(entry, turns.get(entry.word) ?? 0) * (rises ? 1 : -1);
  const typed = normalised(search.trim(), solved.board.join());
  const sought = withoutAccents(typed);
  const passing = filters(solved, cell) ? solved.through[cell].map((at) => solved.words[at]) : solved.words;
  const kept = passing.filter(({ word }) => !sought || withoutAccents(word).includes(sought));
  kept.sort((a, b) => GROUPS[group](a, b) || rank(a) - rank(b) || alphabetical(a.word, b.word));
  if (reverse) kept.reverse();
  const likeness = (/** @type {Entry} */ { word }) => Number(word === typed) + Number(withoutAccents(word) === sought);
  return sought ? kept.sort((a, b) => likeness(b) - likeness(a)) : kept;
}

/**
 * Whether a chosen cell filters the list. A hole does not.
 * @param {Solved} solved
 * @param {number | null} cell
 * @returns {cell is number}
 */
export const filters = (solved, cell) => cell !== null && (solved.labels[cell] ?? ".") !== ".";

/**
 * A word's paths, best first. A cell keeps those that pass it; but the first always has the points that are listed,
 * and if the word `isUnderItsStart` in the list, it starts there.
 * @type {(entry: Entry, all: Paths | null, cell: number | null, isUnderItsStart: boolean) => Paths["paths"]}
 */
export function pathsOf(entry, all, cell, isUnderItsStart) {
  const reads = Object.fromEntries(
    Object.entries(entry.swaps ?? {}).map(([at, letter]) => [at, capitals(letter, entry.word)]),
  );
  const paths = all?.paths ?? [{ ...entry, reads }];
  const passing = paths.filter(({ path }) => cell === null || path.includes(cell));
  const first = passing.find(
    ({ path, points }) => points === entry.points && (!isUnderItsStart || path[0] === entry.path[0]),
  );
  return [first ?? paths[0], ...passing.filter((other) => other !== first)];
}

/**
 * The index of the step that the typed number names, or of the nearest.
 * @type {(tour: Tour, typed: string) => number}
 */
export const stepOf = (tour, typed) => clamp(wholeNumber(typed.trim()) - 1, tour.steps.length);
