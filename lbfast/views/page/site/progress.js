// What the browser keeps of each day. It is a stored format, which docs/publishing.md describes.

import { NEW_GAME } from "../play/moves.js";
import { boxKey } from "../play/rules.js";

/** @import { Game } from "../play/moves.js" */

/** @typedef {{words: number, hints: number, sawAnswer: boolean}} Result as things stood at the last word */
/** @typedef {Game & {hints: number, sawAnswer: boolean, result: Result | null}} Progress */

const VERSION = 1;
/** @type {Progress} */
const UNTOUCHED = { ...NEW_GAME, hints: 0, sawAnswer: false, result: null };

/**
 * Less help counts for more than fewer words.
 * @type {(kept: Result | null, latest: Result) => Result}
 */
export function better(kept, latest) {
  if (!kept) return latest;
  const costs = (/** @type {Result} */ one) => [Number(one.sawAnswer), Math.sign(one.hints), one.words, one.hints];
  const gain = costs(kept)
    .map((cost, nth) => cost - costs(latest)[nth])
    .find(Boolean);
  return gain && gain > 0 ? latest : kept;
}

export class Memory {
  /**
   * For as long as the page is open, where storage is full or forbidden.
   * @type {Map<string, Progress>}
   */
  unsaved = new Map();
  #hasAskedToPersist = false;

  /**
   * @param {string} folder of the site, which keeps it apart from others on the host
   * @param {(date: string) => string} boxOn a day that gets another box starts afresh
   */
  constructor(folder, boxOn) {
    this.keyOf = (/** @type {string} */ date) =>
      `lbfast.site.${VERSION} ${folder} ${date} ${boxKey(boxOn(date).split(" "))}`;
  }

  /** @type {(date: string) => Progress} */
  read(date) {
    try {
      const kept = this.unsaved.get(date) ?? { ...UNTOUCHED, ...JSON.parse(localStorage[this.keyOf(date)] ?? "{}") };
      const isText = (/** @type {unknown} */ word) => typeof word === "string";
      return [...kept.played, kept.word].every(isText) && Array.isArray(kept.played) ? kept : UNTOUCHED;
    } catch {
      return UNTOUCHED;
    }
  }

  /** @type {(date: string, progress: Progress) => void} */
  write(date, progress) {
    try {
      localStorage.setItem(this.keyOf(date), JSON.stringify(progress));
      this.unsaved.delete(date);
    } catch {
      this.unsaved.set(date, progress);
    }
    if (this.#hasAskedToPersist || !progress.played.length) return;
    this.#hasAskedToPersist = true;
    navigator.storage?.persist?.().catch(() => false);
  }
}
