// All that the user has typed and chosen, and its form in the address.

import { wholeNumber } from "../common/text.js";
import { GROUPS, ORDERS } from "./words.js";

/**
 * @import { Fields } from "../common/address.js"
 * @import { Setup } from "./answers.js"
 */

/**
 * @typedef {object} State
 * @property {string} board as typed
 * @property {string} rules
 * @property {number} swaps
 * @property {boolean} common whether only common words count
 * @property {string} order
 * @property {string} group
 * @property {boolean} reverse
 * @property {string} search
 * @property {string} word the chosen one, or "" for the first in the list
 * @property {number} path which of its paths is traced
 * @property {number | null} cell the one that filters the list
 * @property {number | null} editing the one that the editor shows. Choosing a tile sets both, and an edit lifts the first
 * @property {string} badValue what was typed as that cell's value, if it is not one
 * @property {boolean} touring whether the tour's controls are shown
 * @property {string} step of the tour, as typed
 */

export const MOST_SWAPS = 3;
export const GAME_WITH_SWAPS = "spellcast";
/** What a new board does not keep. */
export const NOTHING_CHOSEN = {
  search: "",
  word: "",
  path: 0,
  cell: null,
  editing: null,
  badValue: "",
  touring: false,
  step: "",
};

/** @type {(fields: Fields, setup: Setup) => State} */
export function fromAddress(fields, { sides = { "": 0 }, hasRanks, solved, tour, choices }) {
  const games = Object.keys(sides);
  const { board = "", rules = "", search = "", word = "", badValue = "", step = "" } = fields;
  const { order = choices?.order ?? "", group = choices?.group ?? "" } = fields;
  const swaps = rules === GAME_WITH_SWAPS ? Math.min(wholeNumber(fields.swaps), MOST_SWAPS) : 0;
  const hasTour = solved ? Boolean(tour) : !swaps;
  return {
    board,
    rules: games.includes(rules) ? rules : games[0],
    swaps,
    common: Boolean(hasRanks) && fields.common === "1",
    order: Object.hasOwn(ORDERS, order) && (order !== "tour" || hasTour) ? order : "points",
    group: Object.hasOwn(GROUPS, group) ? group : "none",
    reverse: fields.reverse ? fields.reverse === "1" : Boolean(choices?.reverse),
    search,
    word,
    path: wholeNumber(fields.path),
    cell: fields.cell ? wholeNumber(fields.cell) : null,
    editing: fields.editing || fields.cell ? wholeNumber(fields.editing ?? fields.cell) : null,
    badValue,
    touring: hasTour && fields.touring === "1",
    step,
  };
}

/**
 * Order, group and reverse are always written, since a saved page has defaults of its own.
 * @param {State} state
 */
export const toAddress = (state) => ({
  ...state,
  reverse: state.reverse ? "1" : "0",
  cell: `${state.cell ?? ""}`,
  editing: `${state.editing ?? ""}`,
});

/**
 * Only one game has swaps, and with swaps there is no tour.
 * @type {(state: State, rules: string, swaps: number) => State}
 */
export function withGame(state, rules, swaps) {
  const allowed = rules === GAME_WITH_SWAPS ? swaps : 0;
  const noTour = allowed ? { touring: false, order: state.order === "tour" ? "points" : state.order } : {};
  return { ...state, rules, swaps: allowed, word: "", path: 0, ...noTour };
}
