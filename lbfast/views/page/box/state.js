// All that the user has typed and chosen, and how each action changes it. It knows no page and no server.

import { normalised, wholeNumber } from "../common/text.js";
import { NEW_GAME } from "../play/moves.js";
import { boxKey, wordsIn } from "../play/rules.js";

/**
 * @import { Fields } from "../common/address.js"
 * @import { Game } from "../play/moves.js"
 * @import { Puzzle } from "./answers.js"
 */

/**
 * @typedef {object} State
 * @property {boolean} isPlaying or else the box is being set
 * @property {string} box its letters, as typed
 * @property {string} day the sides of the saved puzzle that was opened, or ""
 * @property {string} puzzle its id, which tells it from others with those sides
 * @property {string} archive the id of the one that was opened, or ""
 * @property {number} nth the puzzle's place in that, from 1; or 0
 * @property {string[]} played
 * @property {string} word as typed so far
 * @property {string} helped the key of the box that hints and answers were asked for. No other box shows them
 * @property {number} hints how many are shown
 * @property {number} chains how many are shown
 * @property {boolean} fromStart whether those ignore the played words
 * @property {number} chain the one that is drawn, from 1; or 0 for the user's own
 */

export const CHAINS_AT_ONCE = 20;
export const NOTHING_SHOWN = { helped: "", hints: 0, chains: 0, fromStart: false, chain: 0 };
/** @type {State} */
export const EMPTY = {
  isPlaying: false,
  box: "",
  day: "",
  puzzle: "",
  archive: "",
  nth: 0,
  ...NEW_GAME,
  ...NOTHING_SHOWN,
};
export const USUAL = { sides: 4, side: 3, letters: 12 };

/** @type {(fields: Fields) => State} */
export function fromAddress(fields) {
  const { box = "", mode, day = "", played = "", word = "", helped, hints, chains, fromStart, chain } = fields;
  // Release 0.2.0 wrote no mode, "_" for a letter not yet typed, and day=1.
  const hasGaps = !mode && box.includes("_");
  return {
    isPlaying: mode ? mode === "play" : Boolean(box) && !hasGaps,
    box: hasGaps ? box.replace(/[_ ]+$/, "").replaceAll("_", "?") : box,
    day: day === "1" ? box : day,
    puzzle: fields.puzzle ?? "",
    archive: fields.archive ?? "",
    nth: wholeNumber(fields.nth),
    played: wordsIn(played),
    word,
    helped: helped ?? (hints || chains ? keyOf(box) : ""),
    hints: wholeNumber(hints),
    chains: wholeNumber(chains),
    fromStart: fromStart === "1",
    chain: wholeNumber(chain),
  };
}

/** @param {State} state */
export function toAddress({ isPlaying, box, played, helped, ...rest }) {
  const mode = box && (isPlaying ? "play" : "set");
  return { box, mode, played: played.join(" "), helped: helped === keyOf(box) ? "" : helped, ...rest };
}

/**
 * The groups of letters in a typed box.
 * @type {(text: string) => string[]}
 */
const groupsIn = (text) => normalised(text, /[İı]/.test(text) ? "ı" : "").match(/[\p{L}\p{M}]+/gu) ?? [];

/** @type {(text: string) => string} */
function keyOf(text) {
  const [groups, { sides }] = [groupsIn(text), sidesSoFar(text)];
  return boxKey(sides.join("").trim() === groups.join("") ? sides : groups);
}

/**
 * Whether the box is the saved puzzle's, in whatever order it was typed.
 * @type {(state: State) => boolean}
 */
export const isTheDay = ({ box, day }) => Boolean(day) && keyOf(box) === keyOf(day);

/**
 * The state without any help that was asked for another box.
 * @type {(state: State) => State}
 */
export const asShown = (state) => (state.helped === keyOf(state.box) ? state : { ...state, ...NOTHING_SHOWN });

/** @type {(state: State, help: Partial<State>) => State} */
export const withHelp = (state, help) => ({ ...asShown(state), ...help, helped: keyOf(state.box) });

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
 * @type {(state: State, game: Game) => State}
 */
export function withGame(state, { played, word }) {
  return { ...state, played, word, chain: 0, hints: played.length === state.played.length ? state.hints : 0 };
}

/**
 * A game in progress goes on if its puzzle is opened. Otherwise that puzzle's `kept` game does.
 * @type {(state: State, puzzle: Puzzle, kept: Game) => State}
 */
export function openDay(state, { sides, id = "" }, kept) {
  const day = sides.join(" ");
  const goesOn = isTheDay({ ...state, day }) && [id, ""].includes(state.puzzle) && (state.played.length || state.word);
  return { ...(goesOn ? state : { ...EMPTY, ...kept }), isPlaying: true, box: day, day, puzzle: id };
}
