// The shapes of what lbfast/app/_box.py is asked, and answers.

/** @import { Spelling } from "../play/rules.js" */

/**
 * A saved puzzle. Those stored by release 0.2.0 have only the first three.
 * @typedef {{
 *   sides: string[], dictionary?: string[] | null, ourSolution?: string[] | null,
 *   par?: number | null, printDate?: string | null,
 * } & Spelling} Puzzle
 */

/**
 * @typedef {{
 *   box: string, puzzle: Puzzle | null, played: string[], exclude: string[],
 *   hints: number, chains: number, fromStart: boolean,
 * }} Asked
 */

/** @typedef {({file: string} | {text: string}) & {day?: number}} File of which `day` is a position in an archive */

/** @typedef {{puzzle: Puzzle | null, days: {date: string | null, line: number}[]}} Opened */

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
 *   hints: string[], hinted?: string[], hasMoreHints?: boolean, answers?: Chains | null,
 * } & Spelling} Answer
 */

export {};
