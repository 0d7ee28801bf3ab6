// What the browser remembers for every tab: the refused words, and the puzzles that were opened, with their games.

/**
 * @import { Game } from "../play/moves.js"
 * @import { Puzzle } from "./answers.js"
 */

const KEPT_PUZZLES = 30;
const KEPT_GAMES = 1000;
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

/** @type {(sides: string, id: string) => Puzzle | null} with no id, the latest that has those sides */
export const puzzleFor = (sides, id) =>
  read("puzzles").find((puzzle) => puzzle?.sides?.join?.(" ") === sides && (!id || id === puzzle.id)) ?? null;

/** @param {Puzzle} puzzle */
export function keepPuzzle(puzzle) {
  write("puzzles", [puzzle, ...read("puzzles").filter((other) => other?.id !== puzzle.id)].slice(0, KEPT_PUZZLES));
}

/** @type {(id: string | undefined) => Game} */
export function gameOf(id) {
  const { played = [], word = "" } = read("games").find((game) => game?.id === id) ?? {};
  return { played: [played].flat().map(String), word: `${word}` };
}

/** @type {(id: string, game: Game) => void} */
export function keepGame(id, { played, word }) {
  write("games", [{ id, played, word }, ...read("games").filter((other) => other?.id !== id)].slice(0, KEPT_GAMES));
}
