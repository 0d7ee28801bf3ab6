// Draws the site: a day's game, its hints and its result, and the archive.

import { fill, make, part, setNotes, setTexts, show, withAttributes } from "../common/dom.js";
import { capitals } from "../common/text.js";
import { isWon } from "../play/rules.js";
import { drawGame } from "../play/view.js";
import { hinted, mostHints, praise, written } from "./days.js";

/**
 * @import { Note } from "../common/dom.js"
 * @import { Say } from "../play/phrases.js"
 * @import { Box, Fault } from "../play/rules.js"
 * @import { Day } from "./days.js"
 * @import { Progress } from "./progress.js"
 */

/**
 * @typedef {object} Scene
 * @property {Day} day
 * @property {Box} box
 * @property {Progress} state
 * @property {Fault} fault
 * @property {boolean} showsAnswer
 * @property {string | undefined} nextDate
 * @property {string} shared the best result as text, or ""
 * @property {Note[]} notes
 * @property {string[]} colours
 * @property {Say} say
 */

/**
 * In place of a game that has not loaded, or has not come.
 * @type {(text: string, canRetry: boolean) => void}
 */
export function drawNoGame(text, canRetry) {
  setNotes("notes", [{ text, isBad: canRetry }]);
  show({
    entry: false,
    frame: false,
    side: false,
    result: false,
    facts: false,
    progress: false,
    restart: false,
    today: false,
    retry: canRetry,
  });
}

/** @param {Scene} scene */
export function drawDay(scene) {
  const { day, box, state, nextDate, shared, say } = scene;
  const [isFinished, count] = [isWon(box, state.played), state.played.length];
  const faults = drawGame({ ...scene, game: state, sides: day.sides });
  const praised = isFinished && !scene.notes.length ? [{ text: say(praise(count, day)) }] : [];
  setNotes("notes", [...faults, ...praised, ...scene.notes]);
  setTexts({
    facts: `${written(day.printDate, say, { dateStyle: "medium" })} · ${say("par", { count: day.par })}`,
    result: isFinished ? say("solved", { count }) : "",
    shared,
    next: shared && nextDate ? say("nextPuzzle", { date: written(nextDate, say) }) : "",
  });
  const letters = day.sides.join("");
  part("word").classList.toggle("capitals", capitals(letters, letters) === letters.toUpperCase());
  show({ entry: !isFinished, frame: true, side: true, retry: false, ending: shared, restart: true });
  show({ best: !isFinished || count !== state.result?.words });
  part("ending").style.order = isFinished ? "" : "1"; // during a replay, the hints come first
  drawHelp(scene, isFinished);
}

/** @type {(scene: Scene, isFinished: boolean) => void} */
function drawHelp({ day, state: { hints }, showsAnswer, say }, isFinished) {
  const answer = day.ourSolution.map((word) => capitals(word, day.sides.join("")));
  const hasHint = hints < mostHints(answer) && !showsAnswer;
  withAttributes(part("hint"), { "aria-disabled": hasHint ? null : "true" });
  setTexts({
    hint: isFinished ? "" : say(hasHint ? (hints ? "nextHint" : "hint") : "noMoreHints"),
    reveal: say(showsAnswer ? "hideAnswer" : "showAnswer"),
    "told-title": say(showsAnswer ? "answerTitle" : "hintsTitle"),
  });
  const words = showsAnswer ? answer.map((word) => [...word]) : hints && !isFinished ? hinted(answer, hints) : [];
  fill("hints", words, (letters) => {
    const label = say("hintedWord", { count: letters.length, letters: letters.map((one) => one || "_").join(" ") });
    const slots = letters.map((letter) => make("span", {}, letter));
    return make("li", {}, make("span", { role: "img", "aria-label": label, dir: "auto" }, ...slots));
  });
  show({ told: words.length });
}

/**
 * The latest month comes first.
 * @type {(days: {date: string, progress: Progress}[], current: string | undefined, say: Say) => void}
 */
export function drawArchive(days, current, say) {
  /** @type {Map<string, HTMLElement[]>} */
  const months = new Map();
  for (const { date, progress } of days) {
    const mark = progress.result ? "solved" : progress.played.length || progress.hints ? "started" : "";
    const label = mark ? say(`${mark}Day`, { date: written(date, say) }) : written(date, say);
    const link = {
      href: `#${date}`,
      class: mark,
      "aria-label": label,
      "aria-current": date === current ? "date" : null,
    };
    const month = written(date, say, { month: "long", year: "numeric" });
    months.set(month, [...(months.get(month) ?? []), make("a", link, written(date, say, { day: "numeric" }))]);
  }
  const headed = [...months].reverse().flatMap(([month, links]) => [make("h3", {}, month), make("div", {}, ...links)]);
  part("months").replaceChildren(...headed);
  const count = days.filter(({ progress }) => progress.result).length;
  setTexts({ tally: say("solvedDays", { count, total: days.length }) });
}
