// What the browser remembers for every tab: the refused words, and the puzzles that were opened.

/** @import { Puzzle } from "./answers.js" */

const KEPT_PUZZLES = 30;
/**
 * For as long as the page is open, where storage is full or forbidden.
 * @type {Map<string, any[]>}
 */
const unstored = new Map();

/** @type {(name: string) => any[]} */
function read(name) {
  try {
    const list = unstored.get(name) ?? JSON.parse(localStorage.getItem(`lbfast.${name}`) ?? "[]");
    return Array.isArray(list) ? list : [];
  } catch {
    return [];
  }
}

/** @type {(name: string, list: unknown[]) => void} */
function write(name, list) {
  try {
    localStorage.setItem(`lbfast.${name}`, JSON.stringify(list));
    unstored.delete(name);
  } catch {
    unstored.set(name, list);
  }
}

/** @type {() => string[]} */
export const refusedWords = () => read("refused").filter((word) => typeof word === "string");

/** @type {(word: string, isRefused: boolean) => void} */
export function markWord(word, isRefused) {
  write("refused", [...refusedWords().filter((other) => other !== word), ...(isRefused ? [word] : [])]);
}

/** @type {(sides: string) => Puzzle | null} */
export const puzzleFor = (sides) => read("puzzles").find((puzzle) => puzzle?.sides?.join?.(" ") === sides) ?? null;

/** @param {Puzzle} puzzle */
export function keepPuzzle(puzzle) {
  const others = read("puzzles").filter((other) => `${other?.sides}` !== `${puzzle.sides}`);
  write("puzzles", [puzzle, ...others].slice(0, KEPT_PUZZLES));
}
