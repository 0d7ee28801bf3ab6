// Editing a board by its tiles. Each edit rewrites the text, so it must start from tiles that match the text.

import { emptyTiles, isWhole, solvedTiles, written } from "./tiles.js";

/**
 * @import { Solved } from "./answers.js"
 * @import { Tiles } from "./tiles.js"
 */

/** @typedef {(tiles: Tiles) => Tiles} Edit */

export class Editor {
  /** The tiles as last edited, which later edits build on even before the server answers. */
  #draft = { text: "", tiles: emptyTiles(0) };
  /**
   * Edits made while the server was still reading the text.
   * @type {Edit[]}
   */
  waiting = [];

  /**
   * The tiles of `text`, or null unless it is known to be a whole board.
   * @type {(text: string, solved: Solved | null) => Tiles | null}
   */
  tilesOf(text, solved) {
    if (text && text === this.#draft.text) return this.#draft.tiles;
    return solved && isWhole(solved) ? solvedTiles(solved) : null;
  }

  /**
   * Make the waiting edits, and return the new text.
   * @param {Tiles} tiles
   */
  apply(tiles) {
    const edited = this.waiting.splice(0).reduce((before, edit) => edit(before), tiles);
    this.#draft = { text: written(edited), tiles: edited };
    return this.#draft.text;
  }
}
