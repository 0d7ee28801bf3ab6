// The rules of play, so that a move is judged as it is made.

import { capitals, normalised } from "../common/text.js";
import { spelled } from "./spelling.js";

/** @import { Spelling } from "./spelling.js" */

/**
 * Why a move is refused: the name of a phrase, and its values. It is null if nothing is wrong.
 * @typedef {[string, Record<string, string | number>?] | null} Fault
 */

/**
 * `dictionary` has the only words that may be played, if the puzzle came with its own.
 * @typedef {{sides: string[], spelling: Spelling, dictionary: string[] | null, refused: string[]}} Box
 */

const SHORTEST = 3;

/** @type {(text: string) => string[]} */
export const wordsIn = (text) => text.split(/[\s,–—-]+/).filter(Boolean);

/**
 * The same text for a box in any order of its sides, and of the letters on each.
 * @type {(sides: string[]) => string}
 */
export const boxKey = (sides) =>
  sides
    .map((side) => [...side].sort().join(""))
    .sort()
    .join(" ");

/**
 * A typed word, as the word list spells it. One that was tapped or taken back is spelled so already, and it stays
 * as it is if the list has it, or if only that fits the box.
 * @type {(box: Box, typed: string) => string}
 */
export function asListed(box, typed) {
  const alphabet = box.sides.join("");
  const [plain, word] = [normalised(typed, alphabet), spelled(box.spelling, typed, alphabet)];
  const fits = (/** @type {string} */ text) => !judgeMoves(box, [], text).fault;
  return box.dictionary?.includes(plain) || (fits(plain) && !fits(word)) ? plain : word;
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
 * @type {(box: Box, played: string[], word: string) => {legal: string, fault: Fault}}
 */
function judgeMoves(box, played, word) {
  const [letters, first] = [[...word], link(played)];
  const named = (/** @type {string} */ letter) => capitals(letter, box.sides.join(""));
  /** @type {(letter: string, before: string | undefined) => Fault} */
  const faultOf = (letter, before) => {
    const side = box.sides.find((some) => some.includes(letter));
    if (!unused(box, played).length) return ["allUsed"];
    if (!side) return ["notInBox", { letter: named(letter) }];
    if (!before) return first && letter !== first ? ["wrongStart", { letter: named(first) }] : null;
    if (before === letter) return ["sameLetter", { letter: named(letter) }];
    return side.includes(before) ? ["sameSide", { before: named(before), letter: named(letter) }] : null;
  };
  const faults = letters.map((letter, at) => faultOf(letter, letters[at - 1]));
  const at = faults.findIndex(Boolean);
  return at < 0 ? { legal: word, fault: null } : { legal: letters.slice(0, at).join(""), fault: faults[at] };
}

/**
 * A change to the box can make a played word illegal. Until that is mended, the game cannot go on.
 * @type {(box: Box, played: string[]) => Fault}
 */
export function faultOfChain(box, played) {
  const illegal = played.find((word, nth) => judgeMoves(box, played.slice(0, nth), word).fault);
  return illegal ? ["illegalWord", { word: capitals(illegal, box.sides.join("")) }] : null;
}

/** @type {(box: Box, played: string[]) => boolean} */
export const isWon = (box, played) => !unused(box, played).length && !faultOfChain(box, played);

/** @type {(box: Box, played: string[], word: string) => Fault} */
export function faultOfWord(box, played, word) {
  const fault = faultOfChain(box, played) ?? judgeMoves(box, played, word).fault;
  const isShort = [...word].length < SHORTEST && !box.dictionary?.includes(word);
  return fault ?? (isShort ? ["tooShort", { count: SHORTEST }] : faultOfList(box, word));
}

/**
 * Only a puzzle's own list rules out a word, since the game may accept one that another list lacks.
 * @type {(box: Box, word: string) => Fault}
 */
export function faultOfList(box, word) {
  const named = { word: capitals(word, box.sides.join("")) };
  if (box.refused.includes(word)) return ["refused", named];
  return box.dictionary && !box.dictionary.includes(word) ? ["notInList", named] : null;
}

/**
 * Play the words of `text` in turn, up to the first that cannot be. `rest` is that word and any after it.
 * @type {(box: Box, played: string[], text: string) => {played: string[], rest: string[], fault: Fault}}
 */
export function play(box, played, text) {
  const [chain, rest] = [[...played], wordsIn(text)];
  for (; rest.length; rest.shift()) {
    const fault = faultOfWord(box, chain, asListed(box, rest[0]));
    if (fault) return { played: chain, rest, fault };
    chain.push(asListed(box, rest[0]));
  }
  return { played: chain, rest, fault: null };
}

/**
 * What is being typed: the chain with its finished words, the legal start of the next, and any fault so far.
 * @type {(box: Box, played: string[], text: string) => {played: string[], growing: string, fault: Fault}}
 */
export function judgeTyping(box, played, text) {
  const words = wordsIn(text);
  const earlier = play(box, played, words.slice(0, -1).join(" "));
  const { legal, fault } = judgeMoves(box, earlier.played, asListed(box, earlier.rest[0] ?? words.at(-1) ?? ""));
  return { played: earlier.played, growing: legal, fault: faultOfChain(box, played) ?? earlier.fault ?? fault };
}
