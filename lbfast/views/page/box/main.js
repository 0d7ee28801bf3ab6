// Joins the page's controls to the state, the address and the server.

import { Address, typingStep } from "../common/address.js";
import { field, isField, keepingFocus, part, readSetup } from "../common/dom.js";
import { closeMenuWhenDone, isRepeat, onClicks, onFile, onInputs, onItem, onKeys, onSubmit } from "../common/events.js";
import { Question, fileQuestion } from "../common/question.js";
import { clamp } from "../common/text.js";
import * as memory from "./memory.js";
import * as game from "./state.js";
import { draw } from "./view.js";

/**
 * @import { Step } from "../common/address.js"
 * @import { Answer, Asked, Puzzle } from "./answers.js"
 * @import { Box } from "./rules.js"
 */

const EXAMPLE = "ico mre gns apl";

class BoxPage {
  colours = readSetup().colours;
  address = new Address(() => this.restore());
  /** @type {Question<Asked, Answer>} */
  question = new Question("box", () => this.update());
  /** @type {Question<{file: string} | {text: string}, Puzzle>} */
  opening = new Question("box/open", () => this.opened());
  state = game.EMPTY;
  /**
   * This tab's, so that Back can undo them.
   * @type {memory.Ruling[]}
   */
  rulings = history.state ?? [];
  /** Why the last move was refused. */
  fault = "";
  /** What was in the field when Enter was pressed, if the server had yet to read the box. */
  enteredEarly = "";

  constructor() {
    this.listenToSetting();
    this.listenToPlay();
    this.listenToHelp();
    closeMenuWhenDone();
    addEventListener("storage", () => this.update());
    this.restore();
  }

  get puzzle() {
    return game.isTheDay(this.state) ? memory.puzzleFor(this.state.day) : null;
  }

  /** The latest answer about this box, which may be to an earlier question. */
  get answer() {
    return this.question.last?.asked.box === this.state.box ? this.question.last.answer : null;
  }

  /** @returns {Box | null} */
  get box() {
    const { answer, puzzle } = this;
    const lists = { dictionary: puzzle?.dictionary ?? null, refused: memory.refusedWords() };
    return answer && { sides: answer.box, spelling: answer, ...lists };
  }

  restore() {
    if (history.state) memory.moveRulings(this.rulings, history.state);
    this.rulings = history.state ?? this.rulings;
    this.change(game.fromAddress(this.address.read()), false);
  }

  /** @type {(changes: Partial<game.State>, step?: Step, fault?: string) => void} */
  change(changes, step = true, fault = "") {
    this.state = { ...this.state, ...changes };
    this.fault = fault;
    this.opening.ask(null);
    this.address.write(game.toAddress(this.state), step, this.rulings);
    this.update();
  }

  /** @returns {void} */
  update() {
    const { state, puzzle, question, box, fault, colours } = this;
    if (this.enteredEarly && box) return this.enter(this.enteredEarly);
    const [{ played, hints, chains, fromStart }, refused] = [state, memory.refusedWords()];
    question.ask(
      state.box.trim() ? { box: state.box, puzzle, played, exclude: refused, hints, chains, fromStart } : null,
    );
    const failure = this.opening.failure ?? question.failure;
    const scene = {
      state,
      box,
      puzzle,
      answer: this.answer,
      isStale: !question.answer,
      failure,
      fault,
      refused,
      colours,
    };
    keepingFocus(() => draw(scene), ["letters", "word", "reveal"]);
  }

  /** @param {string} text the start of what is in the field, or all of it */
  enter(text) {
    const [{ box }, { word }] = [this, this.state];
    this.enteredEarly = box ? "" : text;
    if (!box) return this.change({ word: `${word} ` }); // so that the next word does not run on from it
    if (!word.startsWith(text)) return this.update();
    const { state, fault } = game.enter({ ...this.state, word: text }, box);
    this.change({ ...state, word: (state.word + word.slice(text.length)).trimStart() }, true, fault);
  }

  /** @param {{file: string} | {text: string}} asked */
  open(asked) {
    this.opening.last = null;
    this.opening.ask(asked);
  }

  opened() {
    const puzzle = this.opening.answer;
    if (!puzzle) return this.update();
    memory.keepPuzzle(puzzle);
    this.change(game.openDay(this.state, puzzle.sides));
  }

  listenToSetting() {
    onInputs({
      letters: (box) => {
        this.enteredEarly = "";
        this.change({ box, isPlaying: false, ...game.NOTHING_SHOWN }, typingStep("letters", this.state.box, box));
      },
    });
    part("letters").addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (!text.includes('"sides"')) return;
      event.preventDefault();
      this.open({ text });
    });
    onSubmit("setting", () => this.state.box.trim() && this.change({ isPlaying: true }));
    onFile(["open", "choose", "find"], async (file) => this.open(await fileQuestion(file)));
    onClicks({
      example: () => this.change({ ...game.EMPTY, box: EXAMPLE, isPlaying: true }),
      edit: () => {
        this.change({ isPlaying: false });
        field("letters").focus();
      },
      clear: () => {
        this.change(game.EMPTY);
        field("letters").focus();
      },
      retry: () => {
        this.opening.retry();
        this.question.retry();
        this.update();
      },
    });
  }

  listenToPlay() {
    const takeBack = () => this.change(game.takeBack(this.state, -1));
    onInputs({ word: (word) => this.change({ word, chain: 0 }, typingStep("word", this.state.word, word)) });
    onSubmit("entry", () => this.enter(this.state.word));
    part("word").addEventListener("keydown", (event) => {
      if (event.key !== "Backspace" || this.state.word || event.repeat) return;
      event.preventDefault();
      takeBack();
    });
    onItem("pegs", (letter, { pointerType }) => {
      if (!this.box || part("entry").hidden) return part("letters").focus();
      const { state, fault } = game.addLetter(this.state, this.box, letter);
      this.change(state, "word typed", fault);
      if (pointerType !== "touch") field("word").focus();
    });
    onClicks({
      delete: () => this.change(game.deleteLetter(this.state), "word deleted"),
      undo: takeBack,
      restart: () => this.change(game.withPlay(this.state, [], "")),
    });
    // A letter typed while a button has the focus goes to the field.
    document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
      if (!/^(\p{L}|Dead|Process)$/u.test(key) || isField(target) || ctrlKey || metaKey) return;
      field(part("setting").hidden ? "word" : "letters").focus();
    });
  }

  listenToHelp() {
    const choose = (/** @type {number} */ chain) =>
      this.change({ chain: clamp(chain - 1, part("chains").children.length) + 1 }, false);
    onClicks({
      hint: () => this.change({ hints: this.state.hints + 1 }),
      reveal: () =>
        this.change(this.state.chains ? { chains: 0, chain: 0 } : { chains: game.CHAINS_AT_ONCE, chain: 1 }),
      more: () => this.change({ chains: this.state.chains + game.CHAINS_AT_ONCE }),
    });
    onInputs({ "from-start": () => this.change({ fromStart: field("from-start").checked, chain: 1 }) });
    onItem("chains", (nth) => choose(Number(nth)));
    onKeys("chains", {
      ArrowDown: () => choose(this.state.chain + 1),
      ArrowUp: () => choose(this.state.chain - 1),
      Home: () => choose(1),
      End: () => choose(Infinity),
    });
    onItem("refusable", (word, event) => isRepeat(event) || this.rule([word, true]));
    onItem("refused", (word, event) => isRepeat(event) || this.rule([word, false]));
  }

  /**
   * A refused word that was played goes back to the field, with those after it.
   * @param {memory.Ruling} ruling
   */
  rule(ruling) {
    const at = ruling[1] ? this.state.played.indexOf(ruling[0]) : -1;
    memory.rule(ruling);
    this.rulings = [...this.rulings, ruling];
    this.change(at < 0 ? {} : game.takeBack(this.state, at));
  }
}

new BoxPage();
