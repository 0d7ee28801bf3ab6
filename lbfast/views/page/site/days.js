// Which day to play, and what a player is told of it. It knows no page.

/**
 * @import { Say } from "../play/phrases.js"
 * @import { Spelling } from "../play/spelling.js"
 * @import { Result } from "./progress.js"
 */

/**
 * A file in days/.
 * @typedef {{sides: string[], dictionary: string[], ourSolution: string[], par: number, printDate: string} & Spelling} Day
 */

/**
 * The file days.json: each published day's box by date, and the dates that are still to be published.
 * @typedef {{boxes: Record<string, string>, withheld: string[]}} Calendar
 */

/** @type {(calendar: Calendar, today: string) => string[]} */
export const offered = ({ boxes }, today) =>
  Object.keys(boxes)
    .filter((date) => date <= today)
    .sort();

/** @type {(calendar: Calendar) => string[]} */
const planned = ({ boxes, withheld }) => [...Object.keys(boxes), ...withheld].sort();

/** @type {(calendar: Calendar, today: string) => string | undefined} */
export const nextDate = (calendar, today) => planned(calendar).find((date) => date > today);

/**
 * The day that the address names, if it has come; or else the latest that has, if any.
 * @type {(calendar: Calendar, today: string, wanted: string) => string | undefined}
 */
export function dayToPlay(calendar, today, wanted) {
  const dates = offered(calendar, today);
  return dates.includes(wanted) ? wanted : dates.at(-1);
}

/**
 * Why the day that is `shown` is not the one that was wanted, or today's; or "".
 * @type {(calendar: Calendar, today: string, wanted: string, shown: string, say: Say) => string}
 */
export function newsOf(calendar, today, wanted, shown, say) {
  const [date, dates] = [wanted || today, planned(calendar)];
  if (date === shown || shown !== offered(calendar, today).at(-1)) return "";
  if (!dates.includes(date)) return dates.some((one) => one >= today) ? wanted && say("noSuchDay") : say("ended");
  if (date <= today) return say("notOutYet");
  const isTomorrow = Date.parse(date) - Date.parse(today) === 24 * 60 * 60 * 1000;
  return isTomorrow ? say("comesTomorrow") : say("comesOn", { date: written(date, say) });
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
 * more letter of every word, up to half of it. A word's first letter is also the last of the one before. No word
 * is ever shown whole.
 * @type {(answer: string[], hints: number) => string[][]}
 */
export function hinted(answer, hints) {
  return answer.map((word, nth) => {
    const letters = [...word];
    const showsLast = hints > 1 && nth < answer.length - 1 && letters.length > 2;
    const first = Math.min(hints - 1, Math.ceil(letters.length / 2), letters.length - 1 - Number(showsLast));
    return letters.map((letter, at) => (at < first || (showsLast && at === letters.length - 1) ? letter : ""));
  });
}

/** @type {(words: number, day: Day) => string} the name of a phrase */
export function praise(words, { par, ourSolution }) {
  if (words <= ourSolution.length) return "fewestWords";
  return words < par ? "underPar" : words === par ? "atPar" : "overPar";
}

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
