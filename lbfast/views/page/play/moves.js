// A game in progress, and how each move changes it. It knows no page and no server.

import { normalised } from "../common/text.js";
import { judgeTyping, link, play } from "./rules.js";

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
 * A letter that was tapped. A new word goes on from the last letter, as its line does. That letter itself changes
 * nothing, so a drag can start there; nor does one that cannot come next.
 * @type {(game: Game, box: Box, letter: string) => Move}
 */
export function addLetter({ played, word }, box, letter) {
  const start = word || link(played);
  const longer = normalised(start, box.sides.join("")).endsWith(letter) ? start : start + letter;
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
