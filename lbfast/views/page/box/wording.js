// What the page says about a game and its answers.

import { capitals, plural } from "../common/text.js";
import { USUAL } from "./state.js";

/**
 * @import { Note } from "../common/dom.js"
 * @import { Answer, Chain, Chains, Puzzle } from "./answers.js"
 */

/** @typedef {{words: string[], text: string, marks: string}} Row */

/** Faults that a published site cannot have. */
export const MORE_FAULTS = {
  refused: "You marked {word} as refused.",
  illegalWord: "{word} does not fit this box. Undo back to it, or change the letters.",
};

/** @type {(date: string) => string} */
export const longDate = (date) => new Date(`${date}T12:00`).toLocaleDateString("en-GB", { dateStyle: "long" });

/** @type {(sides: string[]) => string} */
export function unusualShape(sides) {
  const sizes = sides.map((side) => [...side].length);
  const letters = plural([...sides.join("")].length, "letter");
  if (sizes.length === USUAL.sides && sizes.every((size) => size === USUAL.side)) return "";
  return `This box has ${letters}, in sides of ${sizes.join(", ")}. The usual one has ${USUAL.letters}.`;
}

/** @type {(puzzle: Puzzle | null, playable: number | undefined) => string} */
export function facts(puzzle, playable) {
  const words = playable === undefined ? "" : plural(playable, "playable word");
  return [
    puzzle?.printDate && longDate(puzzle.printDate),
    puzzle?.par && `par ${puzzle.par}`,
    words && (puzzle?.dictionary ? `${words} in the puzzle's own list` : words),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * What is wrong with the played words. One that the list lacks is only noted.
 * @type {(answer: Answer) => Note[]}
 */
export function verdict({ verdict: { problems }, box }) {
  return problems
    .filter(({ code }) => code !== "unused")
    .map(({ code, message, word }) => {
      const named = capitals(word ?? "", box.join(""));
      if (code === "unknown") return { text: `The word list lacks ${named}, though the game may accept it.` };
      return { text: code === "excluded" ? `You marked ${named} as refused.` : `${message}.`, isBad: true };
    });
}

/**
 * For a finished game.
 * @type {(words: number, fewestWords: number | null | undefined) => string}
 */
export function result(words, fewestWords) {
  const solved = `Solved in ${plural(words, "word")}`;
  if (!fewestWords) return `${solved}.`;
  if (words > fewestWords) return `${solved}. It can be done in ${fewestWords}.`;
  return words === fewestWords ? `${solved}, and no chain is shorter.` : `${solved}, fewer than this word list allows.`;
}

/**
 * The best chain, the safe one if that has a rare word, that of fewest letters, and the rest.
 * @param {Chains} all
 */
export function chainRows({ chains, safe, fewestLetters }) {
  const shownSafe = chains[0]?.rare.length ? safe : null;
  const listed = [chains[0], shownSafe, fewestLetters, ...chains].flatMap((chain) => chain ?? []);
  const distinct = new Map(listed.map((chain) => [`${chain.words}`, chain]));
  return [...distinct.values()].map(({ words, rare, official, perfect }) => {
    const is = (/** @type {Chain | null} */ chain) => `${chain?.words}` === `${words}`;
    const marks = [
      is(shownSafe) && "safe: only common words",
      is(fewestLetters) && `fewest letters: ${[...words.join("")].length}`,
      official && "official",
      perfect && "perfect",
    ];
    const text = words.map((word) => word + (rare.includes(word) ? "*" : "")).join(" – ");
    return { words, text, marks: marks.filter(Boolean).join(", ") };
  });
}

/** @type {(all: Chains, startsOver: boolean) => string} */
export function summary(all, startsOver) {
  return (startsOver ? "Your words cannot go on, so these start over. " : "") + chainsFound(all);
}

/** @param {Chains} all */
function chainsFound(all) {
  const { chain, count, reason, isRanked, continues } = all;
  if (!chain) return `There is no solution${continues ? " from your words" : ""}: ${reason}.`;
  const found = `${plural(count, "chain")} of ${plural(chain.length, "word")}${continues ? " going on from yours" : ""}`;
  const hasRare = chainRows(all).some(({ text }) => text.includes("*"));
  return `${found}${isRanked && count > 1 ? ", commonest first" : ""}.${hasRare ? " * marks a rare word." : ""}`;
}
