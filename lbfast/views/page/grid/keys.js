// Typing on a tile, to correct it. The keys go to one real field that lies over them, so that composing keyboards work.

import { field } from "../common/dom.js";
import { onKeys } from "../common/events.js";
import { withCell } from "./tiles.js";
import { typed } from "./typing.js";

/**
 * @import { Edit } from "./editor.js"
 * @import { Tiles } from "./tiles.js"
 */

/**
 * @typedef {object} Page
 * @property {(edit: Edit, step: string) => void} edit
 * @property {(cell: number) => void} choose
 * @property {() => Tiles} tiles
 * @property {() => void} update
 */

const PAUSE = 900; // milliseconds, after which a key starts afresh

export class Keys {
  /** The cell that the next key goes to. */
  cursor = 0;
  /** What was wrong with the run. */
  fault = "";
  /**
   * The tiles as they were before the field's text began.
   * @type {{before?: Tiles}}
   */
  #run = {};
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #pause;

  /** @param {Page} page */
  constructor(page) {
    const input = field("keys");
    input.addEventListener("input", (event) => {
      const [run, at, { changes, fault }] = [this.#run, cell(), typed(input.value)];
      if (!input.value.trim() && !run.before) return;
      const isDeleting = /** @type {InputEvent} */ (event).inputType?.startsWith("delete");
      this.fault = fault;
      clearTimeout(this.#pause);
      this.#pause = setTimeout(() => this.#endRun(), PAUSE);
      page.edit((tiles) => withCell((run.before ??= tiles), at, changes), isDeleting ? "tiles deleted" : "tiles typed");
    });
    const erase = () => {
      const at = cell();
      this.moveTo(at);
      if (!input.readOnly) page.edit((tiles) => withCell(tiles, at, { tile: "" }), "tiles deleted");
    };
    input.addEventListener("keydown", ({ key, repeat }) => {
      if (key === "Backspace" && !input.value && !repeat) erase();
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
      Enter: () => {
        const endsRun = /\S$/.test(input.value);
        this.moveTo(cell());
        if (!endsRun) page.choose(cell());
      },
      Delete: erase,
    });
  }

  /** @param {number} cell */
  moveTo(cell) {
    [this.cursor, this.fault] = [cell, ""];
    this.#endRun();
  }

  #endRun() {
    clearTimeout(this.#pause);
    this.#run = {};
    field("keys").value = "";
  }
}
