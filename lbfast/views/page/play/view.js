// Draws a game: the box, the played words and the word field.

import { field, fill, make, part, setTexts, setValues, show, withAttributes } from "../common/dom.js";
import { capitals } from "../common/text.js";
import { drawBox } from "./drawing.js";
import { isWon, judgeTyping, link } from "./rules.js";

/**
 * @import { Note } from "../common/dom.js"
 * @import { Game } from "./moves.js"
 * @import { Say } from "./phrases.js"
 * @import { Box, Fault } from "./rules.js"
 */

/**
 * @typedef {object} Table
 * @property {Game} game
 * @property {Box | null} box if the game can be judged
 * @property {string[]} sides to draw
 * @property {string[]} [chain] to draw in place of the game
 * @property {Fault} fault of the last move
 * @property {string[]} colours
 * @property {Say} say
 */

/**
 * Give each element that has `data-say` its phrase, and each that has `data-label` its label.
 * @param {Say} say
 */
export function labelPage(say) {
  for (const element of document.querySelectorAll("[data-say], [data-label]")) {
    const { say: text, label } = /** @type {HTMLElement} */ (element).dataset;
    if (text) element.textContent = say(text);
    if (label) element.setAttribute("aria-label", say(label));
  }
}

/**
 * It returns what is wrong with the last move, or with what is typed.
 * @type {(table: Table) => Note[]}
 */
export function drawGame({ game: { played, word }, box, sides, chain, fault: refusal, colours, say }) {
  const colour = (/** @type {number} */ nth) => colours[nth % colours.length];
  const named = (/** @type {string} */ text) => capitals(text, sides.join(""));
  const typing = box && judgeTyping(box, played, word);
  const fault = refusal ?? typing?.fault;
  drawBox(sides, chain ?? typing?.played ?? [], chain ? "" : (typing?.growing ?? ""), colour, say);
  const hasNewWords = fill("played", played.map(named), (text, nth) => [
    document.createTextNode(nth ? " – " : ""),
    make("span", { style: `--colour: ${colour(nth)}` }, text),
  ]);
  if (hasNewWords) part("played").scrollTop = part("played").scrollHeight;
  setValues({ word });
  withAttributes(field("word"), {
    "aria-invalid": fault ? "true" : null,
    placeholder: played.length ? say("nextPrompt", { letter: named(link(played)) }) : say("firstPrompt"),
  });
  setTexts({ count: played.length ? say("playedWords", { count: played.length }) : "" });
  show({ progress: box || played.length });
  part("frame").classList.toggle("won", Boolean(box && isWon(box, played)));
  return fault ? [{ text: say(...fault), isBad: true }] : [];
}
