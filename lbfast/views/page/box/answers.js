// The shapes of what lbfast/app/_box.py is asked, and answers.

/**
 * How a word list spells what is typed.
 * @typedef {{foldAccents?: boolean | string, respell?: Record<string, string>}} Spelling
 */

/**
 * A saved puzzle. Those stored by release 0.2.0 have only the first three.
 * @typedef {{
 *   sides: string[], dictionary: string[] | null, ourSolution: string[] | null,
 *   par?: number | null, printDate?: string | null,
 * } & Spelling} Puzzle
 */

/**
 * @typedef {{
 *   box: string, puzzle: Puzzle | null, played: string[], exclude: string[],
 *   hints: number, chains: number, fromStart: boolean,
 * }} Asked
 */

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
 *   hints: string[], hasMoreHints?: boolean, answers?: Chains | null,
 * } & Spelling} Answer
 */

export {};
