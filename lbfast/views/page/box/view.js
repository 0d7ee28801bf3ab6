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
import { capitals, sentence, today } from "../common/text.js";
import { isWon } from "../play/rules.js";
import { drawGame } from "../play/view.js";
import { isTheDay, sidesSoFar } from "./state.js";
import { chainRows, facts, longDate, result, summary, unusualShape, verdict } from "./wording.js";

/**
 * @import { Note } from "../common/dom.js"
 * @import { Failure } from "../common/question.js"
 * @import { Say } from "../play/phrases.js"
 * @import { Box, Fault } from "../play/rules.js"
 * @import { Answer, Opened, Puzzle } from "./answers.js"
 * @import { State } from "./state.js"
 */

/**
 * @typedef {object} Scene
 * @property {State} state
 * @property {Box | null} box once the server has read the typed letters
 * @property {Puzzle | null} puzzle if it applies to the box
 * @property {Answer | null} answer the latest about this box
 * @property {boolean} isStale whether that answers an earlier question
 * @property {Failure | null} failure of the question about the box
 * @property {Failure | null} fileFailure
 * @property {boolean} isOpening
 * @property {Opened["days"]} days of the archive that was opened
 * @property {Fault} fault why the last move was refused
 * @property {string[]} refused
 * @property {string[]} colours
 * @property {Say} say
 */

/** @param {Scene} scene */
export function draw(scene) {
  const { state, box, puzzle, answer, failure, fileFailure } = scene;
  const isRejected = Boolean(failure && !failure.canRetry && !box);
  const isPlaying = state.isPlaying && !isRejected;
  const isFinished = Boolean(isPlaying && box && isWon(box, state.played));
  const chain = drawAnswers(scene, isPlaying, isFinished);
  const soFar = sidesSoFar(state.box);
  const sides = box && (isPlaying || !soFar.toCome) ? box.sides : soFar.sides;
  const faults = drawGame({ ...scene, game: state, box: isPlaying ? box : null, sides, chain });

  const isEarly = !state.isPlaying && soFar.toCome > 0 && !failure?.canRetry;
  const failures = [fileFailure, isEarly ? null : failure].flatMap((one) => one ?? []);
  const shape = isPlaying && box && !puzzle ? unusualShape(box.sides) : "";
  setNotes("notes", [
    ...faults,
    ...[...new Set(failures.map(({ message }) => message))].map((text) => ({ text, isBad: true })),
    ...(isEarly && state.box ? [{ text: `${soFar.toCome} more for the usual box.` }] : []),
    ...(scene.isOpening ? [{ text: "Opening…" }] : []),
    ...(answer?.warning && !isEarly ? [{ text: sentence(answer.warning), isBad: true }] : []),
    ...(shape ? [{ text: shape }] : []),
    ...(isPlaying && answer && !scene.isStale ? verdict(answer) : []),
    ...dayNotes(scene),
  ]);
  setValues({ letters: state.box });
  withAttributes(field("letters"), { "aria-invalid": isRejected && !isEarly ? "true" : null });
  setTexts({
    result: isFinished ? result(state.played.length, scene.isStale ? null : answer?.fewestWords) : "",
    facts: box && !isEarly ? facts(puzzle, answer?.playable) : "",
  });
  show({
    archive: scene.days.length,
    setting: !isPlaying,
    start: state.box.trim(),
    welcome: !isPlaying && !state.box.trim(),
    entry: isPlaying && (!isFinished || state.word),
    undo: isPlaying && state.played.length,
    retry: failures.some(({ canRetry }) => canRetry),
    find: isTheDay(state) && !puzzle,
    edit: isPlaying,
    restart: state.played.length || state.word || state.hints || state.chains,
    clear: state.box,
  });
  drawDays(scene.days, state.nth);
  const hinted = isPlaying && state.hints && !scene.isStale ? (answer?.hinted ?? []) : [];
  drawRefusals(isPlaying ? [...(chain ?? state.played), ...hinted] : [], isPlaying ? scene.refused : []);
}

/**
 * The list shows the day that is played. With none, it opens on today, or else on the latest day before it.
 * @param {Opened["days"]} days
 * @param {number} played from 1
 */
function drawDays(days, played) {
  const option = (/** @type {Opened["days"][0]} */ { date, line }, /** @type {number} */ nth) =>
    make("option", { value: nth }, date ? longDate(date) : `Puzzle ${nth + 1}, at line ${line}`);
  if (!fill("days", days, option) && field("days").dataset.played === `${played}`) return;
  field("days").dataset.played = `${played}`;
  const dates = days.map(({ date }) => date ?? "");
  const latest = dates
    .filter((date) => date <= today())
    .sort()
    .at(-1);
  field("days").value = `${played ? played - 1 : Math.max(dates.indexOf(latest ?? ""), 0)}`;
}

/**
 * Those that are shown, of the ones that were asked for. An answer for other words has none.
 * @type {(state: State, answer: Answer | null) => string[]}
 */
export function hintsShown({ hints, played }, answer) {
  return answer && answer.played.length === played.length ? answer.hints.slice(0, hints) : [];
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
  const hints = hintsShown(state, answer);
  const hasHint = !hints.length || answer?.hasMoreHints !== false;
  withAttributes(field("hint"), { "aria-disabled": hasHint ? null : "true" });
  setTexts({
    hint: canGoOn ? (hasHint ? (hints.length ? "Next hint" : "Hint") : "No more hints") : "",
    reveal: state.chains ? "Hide answers" : "Show answers",
    summary: chains ? summary(chains, state.played.length > 0 && !canGoOn && !isFinished && !isStale) : "",
  });
  show({
    help: isPlaying,
    told: isPlaying,
    scope: state.chains && state.played.length && canGoOn,
    more: chains?.hasMore,
  });
  field("from-start").checked = state.fromStart;
  fill("hints", hints, (hint) => make("li", {}, hint));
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
