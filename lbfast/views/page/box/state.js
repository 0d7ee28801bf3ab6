// All that the user has typed and chosen, and how each action changes it. It knows no page and no server.

import { normalised, wholeNumber } from "../common/text.js";
import { judgeTyping, link, play, wordsIn } from "./rules.js";

/**
 * @import { Fields } from "../common/address.js"
 * @import { Box } from "./rules.js"
 */

/**
 * @typedef {object} State
 * @property {boolean} isPlaying or else the box is being set
 * @property {string} box its letters, as typed
 * @property {string} day the sides of the saved puzzle that was opened, or ""
 * @property {string[]} played
 * @property {string} word as typed so far
 * @property {number} hints how many are shown
 * @property {number} chains how many are shown
 * @property {boolean} fromStart whether those ignore the played words
 * @property {number} chain the one that is drawn, from 1; or 0 for the user's own
 */

export const CHAINS_AT_ONCE = 20;
export const NOTHING_SHOWN = { hints: 0, chains: 0, fromStart: false, chain: 0 };
/** @type {State} */
export const EMPTY = { isPlaying: false, box: "", day: "", played: [], word: "", ...NOTHING_SHOWN };
const USUAL = { sides: 4, side: 3, letters: 12 };

/** @type {(fields: Fields) => State} */
export function fromAddress({ box = "", mode, day = "", played = "", word = "", hints, chains, fromStart, chain }) {
  // Release 0.2.0 wrote no mode, "_" for a letter not yet typed, and day=1.
  const hasGaps = !mode && box.includes("_");
  return {
    isPlaying: mode ? mode === "play" : Boolean(box) && !hasGaps,
    box: hasGaps ? box.replace(/[_ ]+$/, "").replaceAll("_", "?") : box,
    day: day === "1" ? box : day,
    played: wordsIn(played),
    word,
    hints: wholeNumber(hints),
    chains: wholeNumber(chains),
    fromStart: fromStart === "1",
    chain: wholeNumber(chain),
  };
}

/** @param {State} state */
export function toAddress({ isPlaying, box, played, ...rest }) {
  return { box, mode: box && (isPlaying ? "play" : "set"), played: played.join(" "), ...rest };
}

/**
 * The groups of letters in a typed box.
 * @type {(text: string) => string[]}
 */
const groupsIn = (text) => normalised(text, /[İı]/.test(text) ? "ı" : "").match(/[\p{L}\p{M}]+/gu) ?? [];

/**
 * Whether the saved puzzle's letters are still the box's.
 * @type {(state: State) => boolean}
 */
export const isTheDay = ({ box, day }) => Boolean(day) && groupsIn(box).join("") === groupsIn(day).join("");

/**
 * The sides to show while a box is typed, with " " for a letter to come. `toCome` is how many of those there
 * are, if nothing is wrong so far.
 * @type {(text: string) => {sides: string[], toCome: number}}
 */
export function sidesSoFar(text) {
  const groups = groupsIn(text);
  const [letters, sizes] = [[...groups.join("")], groups.map((group) => [...group].length)];
  const fitsUsual = sizes.every((size, nth) => size === USUAL.side || (size < USUAL.side && nth === sizes.length - 1));
  const isUngrouped = groups.length < 2 || groups.length === letters.length;
  if (letters.length > 2 * USUAL.letters) return { sides: sidesSoFar("").sides, toCome: 0 };
  if (!isUngrouped && !(fitsUsual && groups.length <= USUAL.sides)) return { sides: groups, toCome: 0 };
  const padded = [...letters, ..." ".repeat(USUAL.letters)];
  const sides = Array.from({ length: USUAL.sides }, (_, nth) => padded.slice(nth * USUAL.side, (nth + 1) * USUAL.side));
  const isClean = new Set(letters).size === letters.length && !/[\p{N}\p{S}?]/u.test(text.replaceAll("|", ""));
  return {
    sides: sides.map((side) => side.join("")),
    toCome: isClean ? Math.max(USUAL.letters - letters.length, 0) : 0,
  };
}

/**
 * Hints follow from the played words, so new ones hide them.
 * @type {(state: State, played: string[], word: string) => State}
 */
export function withPlay(state, played, word) {
  return { ...state, played, word, chain: 0, hints: played.length === state.played.length ? state.hints : 0 };
}

/**
 * What cannot be played stays in the field.
 * @type {(state: State, box: Box) => {state: State, fault: string}}
 */
export function enter(state, box) {
  const { played, rest, fault } = play(box, state.played, state.word);
  return { state: withPlay(state, played, played.length > state.played.length ? rest.join(" ") : state.word), fault };
}

/**
 * A letter that was clicked. As in the game, a word starts on the last letter of the one before by itself.
 * @type {(state: State, box: Box, letter: string) => {state: State, fault: string}}
 */
export function addLetter(state, box, letter) {
  const first = link(state.played);
  const word = (state.word || (letter === first ? "" : first)) + letter;
  const { fault } = judgeTyping(box, state.played, word);
  return { state: fault ? state : withPlay(state, state.played, word), fault };
}

/**
 * Put the played words from the `nth` on back in the field.
 * @type {(state: State, nth: number) => State}
 */
export function takeBack(state, nth) {
  return withPlay(state, state.played.slice(0, nth), [...state.played.slice(nth), state.word].join(" ").trim());
}

/**
 * With no letter to delete, it takes back the last word.
 * @type {(state: State) => State}
 */
export function deleteLetter(state) {
  return state.word ? withPlay(state, state.played, [...state.word].slice(0, -1).join("")) : takeBack(state, -1);
}

/**
 * A game in progress goes on if its puzzle is opened.
 * @type {(state: State, sides: string[]) => State}
 */
export function openDay(state, sides) {
  const day = sides.join(" ");
  return { ...(isTheDay({ ...state, day }) ? state : EMPTY), isPlaying: true, box: day, day };
}
