// The rules of play, so that a move is judged as it is made. The server judges the played words again.

import { capitals, normalised, withoutAccents } from "../common/text.js";

/** @import { Spelling } from "./answers.js" */

/**
 * `dictionary` has the only words that may be played, if the puzzle came with its own.
 * @typedef {{sides: string[], spelling: Spelling, dictionary: string[] | null, refused: string[]}} Box
 */

const SHORTEST = 3;

/** @type {(text: string) => string[]} */
export const wordsIn = (text) => text.split(/[\s,–—-]+/).filter(Boolean);

/**
 * A typed word, as the word list spells it.
 * @type {(box: Box, typed: string) => string}
 */
export function spelled({ sides, spelling: { foldAccents = false, respell = {} } }, typed) {
  const respelled = (/** @type {string} */ text) =>
    Object.entries(respell).reduce((result, [old, letters]) => result.replaceAll(old, letters), text);
  const word = respelled(normalised(respelled(typed), sides.join("")));
  if (foldAccents === false) return word;
  const kept = foldAccents === true ? "" : foldAccents;
  return [...word].map((letter) => (kept.includes(letter) ? letter : withoutAccents(letter))).join("");
}

/** @type {(box: Box, played: string[]) => string[]} */
export const unused = ({ sides }, played) => [...sides.join("")].filter((letter) => !played.join("").includes(letter));

/**
 * The letter that the next word must start with, or "".
 * @type {(played: string[]) => string}
 */
export const link = (played) => [...(played.at(-1) ?? "")].at(-1) ?? "";

/**
 * How much of a word keeps to the box and follows on, and why the rest does not.
 * @type {(box: Box, played: string[], word: string) => {legal: string, fault: string}}
 */
export function judgeMoves(box, played, word) {
  const [letters, first] = [[...word], link(played)];
  const named = (/** @type {string} */ letter) => capitals(letter, box.sides.join(""));
  /** @type {(letter: string, before: string | undefined) => string} */
  const faultOf = (letter, before) => {
    const side = box.sides.find((some) => some.includes(letter));
    if (!unused(box, played).length) return "Every letter is already used.";
    if (!side) return `The box has no ${named(letter)}.`;
    if (!before) return first && letter !== first ? `The next word must start with ${named(first)}.` : "";
    if (before === letter) return `${named(letter)} cannot follow itself.`;
    return side.includes(before) ? `${named(before)} and ${named(letter)} are on the same side.` : "";
  };
  const faults = letters.map((letter, at) => faultOf(letter, letters[at - 1]));
  const at = faults.findIndex(Boolean);
  return at < 0 ? { legal: word, fault: "" } : { legal: letters.slice(0, at).join(""), fault: faults[at] };
}

/**
 * Why a whole word cannot be played, or "". Only a puzzle's own list rules out a word, since the game may
 * accept one that another list lacks.
 * @type {(box: Box, played: string[], word: string) => string}
 */
export function faultOfWord(box, played, word) {
  const [{ fault }, named] = [judgeMoves(box, played, word), capitals(word, box.sides.join(""))];
  if (fault) return fault;
  if ([...word].length < SHORTEST) return `A word needs ${SHORTEST} letters or more.`;
  if (box.refused.includes(word)) return `You marked ${named} as refused.`;
  return box.dictionary && !box.dictionary.includes(word) ? `${named} is not in this puzzle's word list.` : "";
}

/**
 * Play the words of `text` in turn, up to the first that cannot be. `rest` is that word and any after it.
 * @type {(box: Box, played: string[], text: string) => {played: string[], rest: string[], fault: string}}
 */
export function play(box, played, text) {
  const [chain, rest] = [[...played], wordsIn(text)];
  for (; rest.length; rest.shift()) {
    const fault = faultOfWord(box, chain, spelled(box, rest[0]));
    if (fault) return { played: chain, rest, fault };
    chain.push(spelled(box, rest[0]));
  }
  return { played: chain, rest, fault: "" };
}

/**
 * What is being typed: the chain with its finished words, the legal start of the next, and any fault so far.
 * @type {(box: Box, played: string[], text: string) => {played: string[], growing: string, fault: string}}
 */
export function judgeTyping(box, played, text) {
  const words = wordsIn(text);
  const earlier = play(box, played, words.slice(0, -1).join(" "));
  const { legal, fault } = judgeMoves(box, earlier.played, spelled(box, earlier.rest[0] ?? words.at(-1) ?? ""));
  return { played: earlier.played, growing: legal, fault: earlier.fault || fault };
}
