// The shapes of what lbfast/app/_box.py is asked, and answers.

/** @import { Spelling } from "../play/spelling.js" */

/**
 * A saved puzzle. Those stored by release 0.2.0 have only the first three, and before 0.5.0 none had an `id`.
 * @typedef {{
 *   sides: string[], dictionary?: string[] | null, ourSolution?: string[] | null,
 *   par?: number | null, printDate?: string | null, id?: string,
 * } & Spelling} Puzzle
 */

/**
 * @typedef {{
 *   box: string, puzzle: Puzzle | null, played: string[], exclude: string[],
 *   hints: number, chains: number, fromStart: boolean,
 * }} Asked
 */

/** @typedef {{file: string} | {text: string} | {archive: string, day?: number}} File or one that the server has kept */

/** @typedef {{puzzle: Puzzle | null, archive: string, days: {date: string | null, line: number}[]}} Opened */

/** @typedef {{words: string[], rare: string[], official: boolean, perfect: boolean}} Chain */

/**
 * @typedef {{
 *   chain: string[] | null, count: number, reason: string | null, chains: Chain[], safe: Chain | null,
 *   fewestLetters: Chain | null, hasMore: boolean, isRanked: boolean, continues: boolean,
 * }} Chains
 */

/**
 * @typedef {{
 *   box: string[], playable: number, played: string[], canGoOn: boolean, fewestWords: number | null,
 *   verdict: {problems: {code: string, message: string, word: string | null}[]},
 *   warning: string | null, hints: string[], hinted?: string[], hasMoreHints?: boolean, answers?: Chains | null,
 * } & Spelling} Answer
 */

export {};
