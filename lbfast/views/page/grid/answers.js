// The shapes of what lbfast/app/_grid.py answers, and of what Python puts in the page.

/** @typedef {{word: string, points: number, path: number[], distance: number, swaps?: Record<number, string>}} Entry */

/**
 * As in _doubts.py. `place` is its start and its end in the text, in code points.
 * @typedef {{kind: "odd" | "unfinished" | "short" | "slip", message: string, cells: number[], place: number[]}} Doubt
 */

/**
 * A board and its words. `through` has, for each cell, the positions in `words` of those that pass it.
 * @typedef {{
 *   board: string[][], values: number[][], premiums: (string | null)[][], labels: string[], showsValues: boolean,
 *   given: {tile: string, value: number | null}[], ignored: {cell: number, text: string}[], doubts?: Doubt[],
 *   guessed: number[], count: number, totals: string, words: Entry[], through: number[][], matches?: number, file?: string,
 * }} Solved
 */

/**
 * A path, with what any blank, either/or or swapped tile on it is read as.
 * @typedef {{path: number[], reads: Record<number, string>, swaps?: Record<number, string>}} Trace
 */

/** @typedef {{paths: (Trace & {points: number})[], count: number, more: boolean}} Paths */
/** @typedef {{steps: (Trace & {words: string[]})[], length: number, optimal: boolean}} Tour */
/** @typedef {{tile: string, value: number | null, premium: string | null}} GivenCell */
/** @typedef {{cells: GivenCell[], width: number, rules: string | null, swaps: number}} Opened */

/**
 * A live page has the first four; `sides` has the usual side of each game's board. One from `grid --html` has the rest.
 * @typedef {{
 *   sides?: Record<string, number>, hasRanks?: boolean, mostValue?: number, example?: string,
 *   rules?: string, solved?: Solved, paths?: Record<string, Paths>, tour?: Tour | null,
 *   choices?: {order: string, group: string, reverse: boolean},
 * }} Setup
 */

export {};
