// Joins the page's controls to the state, the address and the server.

import { Address, typingStep } from "../common/address.js";
import { field, keepingFocus, part, readSetup } from "../common/dom.js";
import {
  closeMenuWhenDone,
  ignoreRepeats,
  onClicks,
  onFile,
  onInputs,
  onItem,
  onKeys,
  onSubmit,
} from "../common/events.js";
import { Question, fileQuestion } from "../common/question.js";
import { clamp } from "../common/text.js";
import { cheer } from "../play/cheering.js";
import { listenToPlay } from "../play/controls.js";
import * as moves from "../play/moves.js";
import { speaker } from "../play/phrases.js";
import { asListed, faultOfList, isWon } from "../play/rules.js";
import { labelPage } from "../play/view.js";
import * as memory from "./memory.js";
import * as game from "./state.js";
import { draw, hintsShown } from "./view.js";
import { MORE_FAULTS } from "./wording.js";

/**
 * @import { Step } from "../common/address.js"
 * @import { Box, Fault } from "../play/rules.js"
 * @import { Answer, Asked, File, Opened } from "./answers.js"
 */

const EXAMPLE = "ico mre gns apl";

class BoxPage {
  colours = readSetup().colours;
  say = speaker({ ...readSetup().wording, ...MORE_FAULTS });
  address = new Address(() => this.restore());
  /** @type {Question<Asked, Answer>} */
  question = new Question("box", () => this.update());
  /** @type {Question<File, Opened>} */
  opening = new Question("box/open", () => this.opened());
  /**
   * The days of the archive that the address names, which the server has kept.
   * @type {Question<File, Opened>}
   */
  listing = new Question("box/open", () => this.update());
  state = game.EMPTY;
  /** @type {Fault} */
  fault = null;
  /** What was in the field when Enter was pressed, if the server had yet to read the box. */
  enteredEarly = "";

  constructor() {
    this.listenToSetting();
    listenToPlay(this);
    labelPage(this.say);
    this.listenToHelp();
    closeMenuWhenDone();
    addEventListener("storage", () => this.change({}, false));
    this.restore();
  }

  get puzzle() {
    return game.isTheDay(this.state) ? memory.puzzleFor(this.state.day, this.state.puzzle) : null;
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
    this.change(game.fromAddress(this.address.read()), false);
  }

  /** @type {(changes: Partial<game.State>, step?: Step, fault?: Fault) => void} */
  change(changes, step = true, fault = null) {
    this.state = { ...this.state, ...changes };
    this.fault = fault;
    if (this.opening.failure) this.opening.ask(null);
    this.address.write(game.toAddress(this.state), step);
    this.update();
  }

  /** @type {(played: moves.Game, step?: Step, fault?: Fault) => void} */
  move(played, step, fault) {
    if (this.state.puzzle && this.puzzle) memory.keepGame(this.state.puzzle, played);
    this.change(game.withGame(this.state, played), step, fault);
  }

  /** @returns {void} */
  update() {
    const { puzzle, question, box, fault, colours, say } = this;
    const state = game.asShown(this.state);
    if (this.enteredEarly && box) return this.enter(this.enteredEarly);
    // A word that the lists rule out goes back to the field, however it came to be played.
    const faults = box ? state.played.map((word) => faultOfList(box, asListed(box, word))) : [];
    const at = faults.findIndex(Boolean);
    if (at >= 0) return this.move(moves.takeBack(this.state, at), false, faults[at]);
    this.listing.ask(state.archive ? { archive: state.archive } : null);
    const [{ played, hints, chains, fromStart }, refused] = [state, memory.refusedWords()];
    question.ask(
      state.box.trim() ? { box: state.box, puzzle, played, exclude: refused, hints, chains, fromStart } : null,
    );
    const scene = {
      state,
      box,
      puzzle,
      answer: this.answer,
      isStale: !question.answer,
      failure: question.failure,
      fileFailure: this.opening.failure,
      isOpening: this.opening.isPending,
      days: this.listing.answer?.days ?? [],
      fault,
      refused,
      colours,
      say,
    };
    keepingFocus(() => draw(scene), ["letters", "word", "result"]);
  }

  /** @param {string} text the start of what is in the field, or all of it */
  enter(text) {
    const [{ box }, { word }] = [this, this.state];
    this.enteredEarly = box ? "" : text;
    if (!box) return this.change({ word: `${word} ` }); // so that the next word does not run on from it
    if (!word.startsWith(text)) return this.update();
    const entered = moves.enter({ ...this.state, word: text }, box);
    const rest = (entered.game.word + word.slice(text.length)).trimStart();
    const hadWon = isWon(box, this.state.played);
    this.move({ ...entered.game, word: rest }, true, entered.fault);
    if (!hadWon && isWon(box, this.state.played)) cheer(this.state.played.length, this.colours);
  }

  /** @param {File} asked */
  open(asked) {
    this.opening.last = null;
    this.opening.ask(null);
    this.opening.ask(asked);
    this.update();
  }

  opened() {
    const { answer, last } = this.opening;
    if (!answer || !last) return this.update();
    const [{ puzzle, archive }, { asked }] = [answer, last];
    if (!puzzle) {
      this.listing.know({ archive }, answer);
      this.change({ archive, nth: 0 });
      return field("days").focus();
    }
    const state = this.puzzle ? this.state : { ...this.state, puzzle: "" }; // any will do for one that is not here
    memory.keepPuzzle(puzzle);
    const nth = "day" in asked ? (asked.day ?? 0) + 1 : 0;
    this.change({ ...game.openDay(state, puzzle, memory.gameOf(puzzle.id)), archive, nth });
  }

  listenToSetting() {
    onInputs({
      letters: (box) => {
        this.enteredEarly = "";
        this.change({ box, isPlaying: false }, typingStep("letters", this.state.box, box));
      },
    });
    part("letters").addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (!text.includes('"sides"')) return;
      event.preventDefault();
      this.open({ text });
    });
    onItem("pegs", () => this.state.isPlaying || field("letters").focus());
    onSubmit("setting", () => this.state.box.trim() && this.change({ isPlaying: true }));
    onFile(["open", "choose", "find"], async (file) => this.open(await fileQuestion(file)));
    onClicks({
      example: () => this.change({ ...game.EMPTY, box: EXAMPLE, isPlaying: true }),
      "open-day": () => this.open({ archive: this.state.archive, day: Number(field("days").value) }),
      restart: () => {
        this.state = { ...this.state, ...game.NOTHING_SHOWN };
        this.move(moves.NEW_GAME);
      },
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
      },
    });
  }

  listenToHelp() {
    const choose = (/** @type {number} */ chain) =>
      this.change({ chain: clamp(chain - 1, part("chains").children.length) + 1 }, false);
    const help = (/** @type {Partial<game.State>} */ wish) => this.change(game.withHelp(this.state, wish));
    const shown = () => game.asShown(this.state);
    ignoreRepeats(["hint", "reveal", "refusable", "refused"]);
    onClicks({
      hint: () => {
        if (part("hint").ariaDisabled) return;
        help({ hints: hintsShown(shown(), this.answer).length + 1 }); // so presses that got no answer do not add up
        this.question.retry();
      },
      reveal: () => help(shown().chains ? { chains: 0, chain: 0 } : { chains: game.CHAINS_AT_ONCE, chain: 1 }),
      more: () => help({ chains: shown().chains + game.CHAINS_AT_ONCE }),
    });
    onInputs({ "from-start": () => help({ fromStart: field("from-start").checked, chain: 1 }) });
    onItem("chains", (nth) => choose(Number(nth)));
    onKeys("chains", {
      ArrowDown: () => choose(this.state.chain + 1),
      ArrowUp: () => choose(this.state.chain - 1),
      Home: () => choose(1),
      End: () => choose(Infinity),
    });
    for (const [id, isRefused] of Object.entries({ refusable: true, refused: false })) {
      onItem(id, (word) => {
        memory.markWord(word, isRefused);
        this.change({}, false);
      });
    }
  }
}

new BoxPage();
