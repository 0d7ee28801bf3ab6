// Draws the whole page from what the user has typed and what the server has said.

import {
  field,
  fill,
  make,
  markStale,
  select,
  setNotes,
  setTexts,
  setValues,
  show,
  withAttributes,
} from "../common/dom.js";
import { capitals } from "../common/text.js";
import { drawBox } from "./drawing.js";
import { judgeMoves, judgeTyping, link, unused } from "./rules.js";
import { isTheDay, sidesSoFar } from "./state.js";
import { chainRows, facts, result, summary, verdict } from "./wording.js";

/**
 * @import { Note } from "../common/dom.js"
 * @import { Failure } from "../common/question.js"
 * @import { Answer, Puzzle } from "./answers.js"
 * @import { Box } from "./rules.js"
 * @import { State } from "./state.js"
 */

/**
 * @typedef {object} Scene
 * @property {State} state
 * @property {Box | null} box once the server has read the typed letters
 * @property {Puzzle | null} puzzle if it applies to the box
 * @property {Answer | null} answer the latest about this box
 * @property {boolean} isStale whether that answers an earlier question
 * @property {Failure | null} failure
 * @property {string} fault why the last move was refused
 * @property {string[]} refused
 * @property {string[]} colours
 */

/** @param {Scene} scene */
export function draw(scene) {
  const { state, box, puzzle, answer, failure, colours } = scene;
  const isRejected = Boolean(failure && !failure.canRetry && !box);
  const isPlaying = state.isPlaying && !isRejected;
  const isLegal = box && state.played.every((word, nth) => !judgeMoves(box, state.played.slice(0, nth), word).fault);
  const isFinished = Boolean(isPlaying && isLegal && !unused(box, state.played).length);
  const colour = (/** @type {number} */ nth) => colours[nth % colours.length];
  const typing = box && isPlaying ? judgeTyping(box, state.played, state.word) : null;
  const chosen = drawAnswers(scene, isPlaying, isFinished);

  const soFar = sidesSoFar(state.box);
  const sides = box && (isPlaying || !soFar.toCome) ? box.sides : soFar.sides;
  drawBox(sides, chosen ?? typing?.played ?? [], chosen ? "" : (typing?.growing ?? ""), colour);
  const named = (/** @type {string} */ text) => capitals(text, sides.join(""));
  fill("played", state.played.map(named), (word, nth) => [
    document.createTextNode(nth ? " – " : ""),
    make("span", { style: `--colour: ${colour(nth)}` }, word),
  ]);

  const fault = scene.fault || typing?.fault || "";
  const isEarly = !state.isPlaying && soFar.toCome > 0 && !failure?.canRetry;
  const notes = [
    ...(fault ? [{ text: fault, isBad: true }] : []),
    ...(failure && !isEarly ? [{ text: failure.message, isBad: true }] : []),
    ...(isEarly && state.box ? [{ text: `${soFar.toCome} more for the usual box.` }] : []),
    ...(isPlaying && answer && !scene.isStale ? verdict(answer) : []),
    ...dayNotes(scene),
  ];
  setNotes("notes", notes);
  setValues({ letters: state.box, word: state.word });
  withAttributes(field("letters"), { "aria-invalid": isRejected && !isEarly ? "true" : null });
  withAttributes(field("word"), {
    "aria-invalid": fault ? "true" : null,
    placeholder: state.played.length ? `Next word, from ${named(link(state.played))}` : "Type a word, or tap letters",
  });
  setTexts({
    result: isFinished ? result(state.played.length, scene.isStale ? null : answer?.fewestWords) : "",
    facts: box && !isEarly ? facts(puzzle, answer?.playable) : "",
  });
  show({
    setting: !isPlaying,
    start: state.box.trim(),
    welcome: !isPlaying && !state.box.trim(),
    entry: isPlaying && (!isFinished || state.word),
    delete: state.word,
    enter: state.word.trim(),
    progress: state.played.length,
    undo: isPlaying,
    retry: failure?.canRetry,
    find: isTheDay(state) && !puzzle,
    edit: isPlaying,
    restart: state.played.length || state.word,
    clear: state.box,
  });
  drawRefusals(isPlaying ? (chosen ?? state.played) : [], isPlaying ? scene.refused : []);
}

/** @type {(scene: Scene) => Note[]} */
function dayNotes({ state, puzzle }) {
  if (!state.day || puzzle) return [];
  if (!isTheDay(state))
    return [{ text: `The saved puzzle is kept, and applies when the box is ${capitals(state.day)}.` }];
  return [{ text: "This puzzle's own word list is not in this browser, so other words are used.", isBad: true }];
}

/** @type {(scene: Scene, isPlaying: boolean, isFinished: boolean) => string[] | undefined} the chosen chain */
function drawAnswers({ state, answer, isStale }, isPlaying, isFinished) {
  const chains = isPlaying && state.chains ? answer?.answers : null;
  const [rows, canGoOn] = [chains ? chainRows(chains) : [], Boolean(answer?.canGoOn) && !isFinished];
  const hasHint = canGoOn && (!state.hints || answer?.hasMoreHints !== false);
  setTexts({
    hint: hasHint ? (state.hints ? "Next hint" : "Hint") : "",
    reveal: state.chains ? "Hide answers" : "Show answers",
    summary: chains ? summary(chains) : "",
  });
  show({
    help: isPlaying,
    told: isPlaying,
    scope: state.chains && state.played.length && canGoOn,
    more: chains?.hasMore,
  });
  field("from-start").checked = state.fromStart;
  fill("hints", answer?.hints.slice(0, state.hints) ?? [], (hint) => make("li", {}, hint));
  fill("chains", rows, ({ text, marks }, nth) => {
    const attributes = { id: `chain-${nth + 1}`, role: "option", "data-item": nth + 1 };
    return make("li", attributes, make("span", {}, text), make("span", { class: "faint" }, marks));
  });
  select("chains", `chain-${state.chain}`);
  markStale("told", isStale);
  return rows[state.chain - 1]?.words;
}

/** @type {(drawn: string[], refused: string[]) => void} */
function drawRefusals(drawn, refused) {
  const refusable = [...new Set(drawn)].filter((word) => !refused.includes(word));
  /** @type {(verb: string) => (word: string) => HTMLElement} */
  const button = (verb) => (word) => make("button", { class: "minor", "data-item": word }, `${verb} “${word}”`);
  fill("refusable", refusable, button("Refuse"));
  fill("refused", refused, button("Allow"));
  show({ refusing: refusable.length, refusals: refused.length });
}
