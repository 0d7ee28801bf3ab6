// A game in progress, and how each move changes it. It knows no page and no server.

import { judgeTyping, link, play, spelled } from "./rules.js";

/** @import { Box, Fault } from "./rules.js" */

/** @typedef {{played: string[], word: string}} Game the second is as typed so far */
/** @typedef {{game: Game, fault: Fault}} Move */

/** @type {Game} */
export const NEW_GAME = { played: [], word: "" };

/**
 * What cannot be played stays in the field.
 * @type {(game: Game, box: Box) => Move}
 */
export function enter(game, box) {
  const { played, rest, fault } = play(box, game.played, game.word);
  return { game: { played, word: played.length > game.played.length ? rest.join(" ") : game.word }, fault };
}

/**
 * The start of a word, with the last letter of the one before in front if it was left out.
 * @type {(played: string[], box: Box, start: string) => string}
 */
export function linked(played, box, start) {
  const isLetter = /^\p{L}/u.test(start);
  return isLetter && !spelled(box, start).startsWith(link(played)) ? link(played) + start : start;
}

/**
 * A letter that was tapped. One that cannot come next changes nothing.
 * @type {(game: Game, box: Box, letter: string) => Move}
 */
export function addLetter({ played, word }, box, letter) {
  const longer = word ? word + letter : linked(played, box, letter);
  const { fault } = judgeTyping(box, played, longer);
  return { game: { played, word: fault ? word : longer }, fault };
}

/**
 * Put the played words from the `nth` on back in the field.
 * @type {(game: Game, nth: number) => Game}
 */
export function takeBack({ played, word }, nth) {
  return { played: played.slice(0, nth), word: [...played.slice(nth), word].join(" ").trim() };
}

/**
 * With no letter to delete, it takes back the last word.
 * @type {(game: Game) => Game}
 */
export function deleteLetter(game) {
  return game.word ? { played: game.played, word: [...game.word].slice(0, -1).join("") } : takeBack(game, -1);
}
