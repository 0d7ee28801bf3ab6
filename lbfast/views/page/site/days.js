// Which day to play, and what a player is told of it. It knows no page.

/**
 * @import { Say } from "../play/phrases.js"
 * @import { Spelling } from "../play/rules.js"
 * @import { Result } from "./progress.js"
 */

/**
 * A file in days/.
 * @typedef {{sides: string[], dictionary: string[], ourSolution: string[], par: number, printDate: string} & Spelling} Day
 */

/**
 * The day that the address names, if it has come; or else the latest that has, if any.
 * @type {(dates: string[], today: string, wanted: string) => string | undefined}
 */
export function dayToPlay(dates, today, wanted) {
  const offered = dates.filter((date) => date <= today);
  return offered.includes(wanted) ? wanted : offered.at(-1);
}

/** @type {Intl.DateTimeFormatOptions} */
const LONG = { dateStyle: "long" };

/** @type {(date: string, say: Say, form?: Intl.DateTimeFormatOptions) => string} */
export function written(date, say, form = LONG) {
  return new Date(date).toLocaleDateString(say("language"), { ...form, timeZone: "UTC" });
}

/**
 * Hints end when half of the longest word is shown.
 * @type {(answer: string[]) => number}
 */
export const mostHints = (answer) => 1 + Math.ceil(Math.max(...answer.map((word) => [...word].length)) / 2);

/**
 * Each word's letters, with "" for those still hidden. The first hint shows the lengths, and each after it one
 * more letter of every word. A word's first letter is also the last of the one before.
 * @type {(answer: string[], hints: number) => string[][]}
 */
export function hinted(answer, hints) {
  return answer.map((word, nth) =>
    [...word].map((letter, at, { length }) => {
      const isLink = hints > 1 && at === length - 1 && nth < answer.length - 1;
      return at < Math.min(hints, length) - 1 || isLink ? letter : "";
    }),
  );
}

/** @type {(result: Result, par: number) => string} the name of a phrase */
export const praise = ({ words }, par) => (words < par ? "underPar" : words === par ? "atPar" : "overPar");

/**
 * It has no letter or length of any word: only a square for each, against the par.
 * @type {(day: Day, result: Result, say: Say) => string}
 */
export function resultText({ par, printDate }, { words, hints, sawAnswer }, say) {
  const length = Math.max(words, Math.min(par, 12));
  const squares = Array.from({ length }, (_, nth) => (nth >= words ? "⬜" : nth < par ? "🟩" : "🟨"));
  const help = [hints && say("hintsTaken", { count: hints }), sawAnswer && say("sawAnswer")];
  const facts = [say("solved", { count: words }), say("par", { count: par }), ...help].filter(Boolean);
  return [`${say("title")} · ${written(printDate, say)}`, squares.join(""), facts.join(" · ")].join("\n");
}
