// Typing on the tiles. The keys go to one real field that lies over them, so that composing keyboards work.

import { field } from "../common/dom.js";
import { onKeys } from "../common/events.js";
import { backspace, follow, withCell } from "./tiles.js";

/**
 * @import { Edit } from "./editor.js"
 * @import { Tiles, Typing } from "./tiles.js"
 */

/**
 * @typedef {object} Page
 * @property {(edit: Edit, step: string) => void} edit
 * @property {(cell: number) => void} choose
 * @property {() => Tiles} tiles
 * @property {() => void} update
 */

export class Keys {
  /** The cell that the next key goes to. */
  cursor = 0;
  /** The field's text, and the cell where that began. */
  #run = { text: "", start: 0 };

  /** @param {Page} page */
  constructor(page) {
    const input = field("keys");
    /** @type {(typed: (typing: Typing) => Typing, step: string) => void} */
    const type = (typed, step) =>
      page.edit((tiles) => {
        const { cursor, ...edited } = typed({ ...tiles, cursor: Math.min(this.cursor, tiles.cells.length) });
        this.cursor = cursor;
        if (!input.value) this.#run.start = cursor;
        return edited;
      }, step);
    input.addEventListener("input", () => {
      const [{ text: before, start }, after] = [this.#run, input.value];
      this.#run.text = after;
      type(
        (typing) => follow(typing, start, before, after),
        after.length < before.length ? "tiles deleted" : "tiles typed",
      );
    });
    input.addEventListener("keydown", ({ key }) => {
      if (key === "Backspace" && !input.value && !input.readOnly) type(backspace, "tiles deleted");
    });
    input.addEventListener("blur", () => this.moveTo(this.cursor));

    const cell = () => Math.min(this.cursor, page.tiles().cells.length - 1);
    const move = (/** @type {number} */ by) => {
      if (page.tiles().cells[cell() + by]) this.moveTo(cell() + by);
      page.update();
    };
    onKeys("keys", {
      ArrowLeft: () => move(-1),
      ArrowRight: () => move(1),
      ArrowUp: () => move(-page.tiles().width),
      ArrowDown: () => move(page.tiles().width),
      Home: () => move(-cell()),
      End: () => move(page.tiles().cells.length - 1 - cell()),
      Enter: () => input.value || page.choose(cell()), // after typing, it only ends a row
      Delete: () => input.readOnly || page.edit((tiles) => withCell(tiles, cell(), { tile: "" }), "tiles deleted"),
    });
  }

  /** @param {number} cell */
  moveTo(cell) {
    this.cursor = cell;
    this.#run = { text: "", start: cell };
    field("keys").value = "";
  }
}
