// Joins the page's controls to the state, the address and the server.

import { Address, typingStep } from "../common/address.js";
import { field, keepingFocus, make, readSetup } from "../common/dom.js";
import { closeMenuWhenDone, onClicks, onFile, onInputs, onItem, onKeys, selectOnFocus } from "../common/events.js";
import { Question, fileQuestion } from "../common/question.js";
import { clamp } from "../common/text.js";
import { Editor } from "./editor.js";
import { Keys } from "./keys.js";
import { Source } from "./source.js";
import { MOST_SWAPS, NOTHING_CHOSEN, fromAddress, toAddress, withGame } from "./state.js";
import { emptyTiles, isWhole, openedTiles, solvedTiles, withCell, written } from "./tiles.js";
import { draw } from "./view.js";
import { stepOf } from "./words.js";

/**
 * @import { Step } from "../common/address.js"
 * @import { Opened, Setup } from "./answers.js"
 * @import { Edit } from "./editor.js"
 * @import { State } from "./state.js"
 * @import { Cell } from "./tiles.js"
 */

const STEP_MILLISECONDS = 900;
const PAGE_OF_WORDS = 10;

class GridPage {
  /** @type {Setup} */
  setup = readSetup();
  address = new Address(() => this.restore());
  source = new Source(this.setup, () => this.update());
  /** @type {Question<{file: string, name: string}, Opened>} */
  opening = new Question("grid/open", () => this.opened());
  editor = new Editor();
  keys = new Keys({
    edit: (edit, step) => this.edit(edit, step, NOTHING_CHOSEN),
    choose: (cell) => this.toggleCell(cell),
    tiles: () => this.tiles,
    update: () => this.update(),
  });
  state = fromAddress({}, this.setup);
  known = this.source.about(this.state);
  /** Why the last action was refused. */
  fault = "";
  /**
   * That plays the tour.
   * @type {ReturnType<typeof setTimeout> | undefined}
   */
  timer;

  constructor() {
    this.listenToBoard();
    this.listenToList();
    this.listenToTour();
    closeMenuWhenDone();
    this.restore();
  }

  get side() {
    return this.setup.sides?.[this.state.rules] ?? 0;
  }

  /** The tiles of the typed text, or null unless it is known to be a whole board. */
  get typedTiles() {
    return this.editor.tilesOf(this.state.board, this.known.isCurrent ? this.known.solved : null);
  }

  get tiles() {
    return this.typedTiles ?? (this.known.solved ? solvedTiles(this.known.solved) : emptyTiles(this.side));
  }

  restore() {
    this.keys.moveTo(0);
    this.editor.waiting = [];
    this.change(fromAddress(this.address.read(), this.setup), false);
  }

  /** @type {(changes: Partial<State>, step?: Step) => void} */
  change(changes, step = true) {
    clearTimeout(this.timer);
    [this.state, this.fault, this.timer] = [{ ...this.state, ...changes }, "", undefined];
    this.opening.ask(null);
    this.address.write(toAddress(this.state), step);
    this.update();
  }

  update() {
    const { setup, state, editor, opening } = this;
    this.known = this.source.about(state);
    const [typed, steps] = [this.typedTiles, this.known.tour?.steps.length ?? Infinity];
    if (Number(state.step) > steps) return this.change({ step: `${steps}` }, false);
    if (editor.waiting.length && typed) return this.change({ board: editor.apply(typed), ...NOTHING_CHOSEN });
    const { failure, solved, isCurrent } = this.known;
    if (editor.waiting.length && (failure || (isCurrent && solved && !isWhole(solved)))) {
      editor.waiting = [];
      this.keys.moveTo(this.keys.cursor);
      this.fault = "The tiles cannot be edited until the text is mended.";
    }
    const known = { ...this.known, failure: opening.failure ?? failure };
    const looks = {
      tiles: this.tiles,
      areTyped: Boolean(typed),
      cursor: this.keys.cursor,
      isPlaying: this.timer !== undefined,
    };
    const homes = setup.solved ? ["search", "keys"] : ["text", "words"];
    keepingFocus(() => draw({ setup, state, known, fault: this.fault || this.keys.fault, ...looks }), homes);
  }

  /** @type {(edit: Edit, step: Step, changes: Partial<State>) => void} */
  edit(edit, step, changes) {
    const typed = this.typedTiles;
    this.editor.waiting.push(edit);
    if (typed) this.change({ ...changes, board: this.editor.apply(typed) }, step);
    else this.update();
  }

  /** @type {(changes: Partial<Cell>, step: Step) => void} */
  editChosen(changes, step) {
    const { editing, badValue } = this.state;
    const kept = { ...NOTHING_CHOSEN, editing, badValue: "value" in changes ? "" : badValue };
    this.edit((tiles) => withCell(tiles, editing ?? -1, changes), step, kept);
  }

  /** @param {number | null} cell */
  toggleCell(cell) {
    const chosen = cell === this.state.cell ? null : cell;
    this.change({ cell: chosen, editing: chosen, badValue: "", path: 0 }, Boolean(this.state.badValue));
  }

  /**
   * A board is typed and mended in its text. So a tile that is marked, or not there yet, leads to its place in that.
   * @param {number} cell
   * @returns {boolean} whether it did
   */
  goToText(cell) {
    const [{ solved }, letters] = [this.known, [...this.state.board]];
    const doubt = solved?.doubts?.find(({ kind, cells }) => kind !== "odd" && cells.includes(cell));
    if (this.typedTiles || (this.tiles.cells[cell].tile && !doubt) || this.setup.solved) return false;
    const place = doubt && doubt.kind !== "unfinished" ? doubt.place : [letters.length, letters.length];
    const [start, stop] = place.map((at) => letters.slice(0, at).join("").length);
    field("text").focus();
    field("text").setSelectionRange(start, stop);
    return true;
  }

  opened() {
    const file = this.opening.answer;
    if (!file) return this.update();
    const game = file.rules ? withGame(this.state, file.rules, file.swaps) : this.state;
    if (file.swaps && (game.swaps !== file.swaps || file.swaps > MOST_SWAPS)) {
      this.fault = `The file was not opened, as this page has up to ${MOST_SWAPS} swaps. Use lbfast grid --file.`;
      return this.update();
    }
    this.change({ ...game, ...NOTHING_CHOSEN, board: written(openedTiles(file)) });
  }

  save() {
    const href = URL.createObjectURL(new Blob([this.known.solved?.file ?? ""], { type: "text/csv" }));
    make("a", { href, download: "board.csv" }).click();
    URL.revokeObjectURL(href);
  }

  listenToBoard() {
    const chosen = () => this.tiles.cells[this.state.editing ?? 0];
    onInputs({
      text: (board) => this.change({ board, ...NOTHING_CHOSEN }, typingStep("text", this.state.board, board)),
      rules: (rules) => this.change(withGame(this.state, rules, this.state.swaps)),
      swaps: (swaps) => this.change(withGame(this.state, this.state.rules, Number(swaps))),
      common: () => this.change({ common: field("common").checked }),
      tile: (tile) => this.editChosen({ tile }, typingStep(`tile ${this.state.editing}`, chosen().tile, tile)),
      premium: (premium) => this.editChosen({ premium }, true),
      value: (value) => {
        const step = typingStep(`value ${this.state.editing}`, this.state.badValue || chosen().value, value);
        if (/^\s*\d{0,7}\s*$/.test(value) && Number(value) <= (this.setup.mostValue ?? 0))
          this.editChosen({ value }, step);
        else this.change({ badValue: value }, step);
      },
    });
    for (const id of ["tile", "value"]) selectOnFocus(id);
    onItem("board", (item, { pointerType }) => {
      if (this.goToText(Number(item))) return;
      // A tap on a tile is to see its words, so only one on a hole raises a phone's keyboard.
      field("keys").inputMode = pointerType === "touch" && this.tiles.cells[Number(item)].tile ? "none" : "text";
      this.keys.moveTo(Number(item));
      field("keys").focus({ preventScroll: true });
      this.toggleCell(Number(item));
    });
    onFile(["open"], async (file) => {
      this.opening.last = null;
      this.opening.ask(await fileQuestion(file));
    });
    const guessed = (/** @type {Cell} */ cell) => ({ ...cell, value: "" });
    onClicks({
      example: () => this.change({ board: this.setup.example, ...NOTHING_CHOSEN }),
      guess: () => this.edit(({ cells, width }) => ({ cells: cells.map(guessed), width }), true, NOTHING_CHOSEN),
      save: () => this.save(),
      clear: () => {
        this.change({ board: "", ...NOTHING_CHOSEN });
        this.keys.moveTo(0);
        field("text").focus();
      },
      retry: () => {
        this.opening.retry();
        this.source.retry();
      },
      "show-all": () => this.toggleCell(null),
    });
    onKeys("main", { Escape: () => this.toggleCell(null) });
  }

  listenToList() {
    const fromTop = { word: "", path: 0 };
    onInputs({
      order: (order) => this.change({ order, ...fromTop }),
      group: (group) => this.change({ group, ...fromTop }),
      reverse: () => this.change({ reverse: field("reverse").checked, ...fromTop }),
      search: (search) => this.change({ search, ...fromTop }, typingStep("search", this.state.search, search)),
    });
    const moveWord = (/** @type {number} */ by) => () => {
      const { entries, entry, step } = this.known;
      if (step) return this.moveStep(by);
      const at = clamp(entries.findIndex((other) => other === entry) + by, entries.length);
      this.change({ word: entries[at]?.word ?? "", path: 0 }, false);
    };
    const moveTrace = (/** @type {number} */ by) => () => {
      const count = this.known.traces.length || 1;
      if (this.known.step) this.moveStep(by);
      else this.change({ path: clamp(this.state.path + by, count) }, false);
    };
    onItem("words", (word) => {
      const at = this.known.step ? this.known.tour?.steps.findIndex(({ words }) => words.includes(word)) : undefined;
      this.change(at === undefined ? { word, path: 0 } : { step: `${at + 1}` }, false);
    });
    onClicks({ previous: moveTrace(-1), next: moveTrace(1) });
    onKeys("search", { ArrowDown: moveWord(1), ArrowUp: moveWord(-1) });
    onKeys("words", {
      ArrowDown: moveWord(1),
      ArrowUp: moveWord(-1),
      PageDown: moveWord(PAGE_OF_WORDS),
      PageUp: moveWord(-PAGE_OF_WORDS),
      End: moveWord(Infinity),
      Home: moveWord(-Infinity),
      ArrowRight: moveTrace(1),
      ArrowLeft: moveTrace(-1),
    });
  }

  listenToTour() {
    onInputs({ step: (step) => this.change({ step }, typingStep("step", this.state.step, step)) });
    const [back, on] = [-1, 1].map((by) => () => this.moveStep(by));
    onKeys("step", { ArrowLeft: back, ArrowUp: back, ArrowRight: on, ArrowDown: on });
    onClicks({
      "start-tour": () => {
        this.change({ ...NOTHING_CHOSEN, touring: true, step: "1" });
        field("step").focus();
        field("step").select();
      },
      "end-tour": () => this.change({ touring: false }),
      play: () => {
        this.timer === undefined ? this.play(this.stepsLeft ? 0 : -Infinity) : this.change({}, false);
      },
    });
  }

  get stepsLeft() {
    const { tour } = this.known;
    return tour ? tour.steps.length - 1 - stepOf(tour, this.state.step) : 0;
  }

  /** @param {number} by */
  moveStep(by) {
    const { tour } = this.known;
    if (tour) this.change({ step: `${clamp(stepOf(tour, this.state.step) + by, tour.steps.length) + 1}` }, false);
  }

  /**
   * Move, and then go on a step at a time.
   * @param {number} by
   */
  play(by) {
    this.moveStep(by);
    if (this.stepsLeft > 0) this.timer = setTimeout(() => this.play(1), STEP_MILLISECONDS);
    this.update();
  }
}

new GridPage();
