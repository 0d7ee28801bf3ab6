// Joins a published site's controls to its days and to the player's progress. It needs no server but for files.

import { keepingFocus, part, readSetup } from "../common/dom.js";
import { ignoreRepeats, onClicks } from "../common/events.js";
import { today } from "../common/text.js";
import { listenToPlay } from "../play/controls.js";
import { NEW_GAME, enter } from "../play/moves.js";
import { speaker } from "../play/phrases.js";
import { isWon } from "../play/rules.js";
import { labelPage } from "../play/view.js";
import { dayToPlay, resultText, written } from "./days.js";
import { Memory } from "./progress.js";
import { drawArchive, drawDay, drawNoGame } from "./view.js";

/**
 * @import { Step } from "../common/address.js"
 * @import { Game } from "../play/moves.js"
 * @import { Box, Fault } from "../play/rules.js"
 * @import { Day } from "./days.js"
 * @import { Progress } from "./progress.js"
 */

const { colours, wording, boxes } = readSetup();
const [say, dates] = [speaker(wording), Object.keys(boxes)];
const dialog = (/** @type {string} */ id) => /** @type {HTMLDialogElement} */ (part(id));

class Site {
  memory = new Memory(new URL(".", location.href).pathname, boxes);
  /** The day that is open or loading, or "" before the first has come. */
  date = "";
  /** @type {Day | null} */
  day = null;
  /** @type {Fault} */
  fault = null;
  showsAnswer = false;
  /** Whether the address names a day that is not offered. */
  isElsewhere = false;

  constructor() {
    labelPage(say);
    listenToPlay(this);
    this.listenToHelp();
    this.listenToDialogs();
    addEventListener("hashchange", () => this.open());
    addEventListener("storage", () => this.update());
    // A phone keeps a tab for days. One that shows no game in progress moves on to the new day.
    document.addEventListener("visibilitychange", () => {
      const isIdle = !this.box || isWon(this.box, this.state.played) || !(this.state.played.length || this.state.word);
      if (isIdle && !location.hash && dayToPlay(dates, today(), "") !== this.date) this.open();
    });
    this.open();
  }

  get state() {
    return this.memory.read(this.date);
  }

  /** @returns {Box | null} */
  get box() {
    const { day } = this;
    return day && { sides: day.sides, spelling: day, dictionary: day.dictionary, refused: [] };
  }

  async open() {
    const wanted = location.hash.slice(1);
    const date = dayToPlay(dates, today(), wanted) ?? "";
    Object.assign(this, { date, day: null, fault: null, showsAnswer: false, isElsewhere: wanted && wanted !== date });
    if (!date) return drawNoGame(say("firstPuzzle", { date: written(dates[0], say) }), false);
    drawNoGame(say("loading"), false);
    const day = await fetch(`days/${date}.json`, { cache: "no-cache" })
      .then((response) => response.json())
      .catch(() => null);
    if (date !== this.date) return;
    if (day?.printDate !== date) return drawNoGame(say("notLoaded"), true);
    boxes[date] = day.sides.join(" "); // this page may be from before the site was last published
    this.day = day;
    this.update();
  }

  /** @type {(changes: Partial<Progress>, fault?: Fault) => void} */
  change(changes, fault = null) {
    this.memory.write(this.date, { ...this.state, ...changes });
    this.fault = fault;
    this.isElsewhere = false;
    part("sharing").textContent = "";
    this.update();
  }

  /** @type {(game: Game, step?: Step, fault?: Fault) => void} */
  move({ played, word }, _step, fault) {
    const { box, state } = this;
    const wins = box && isWon(box, played) && !isWon(box, state.played);
    const result = wins ? { words: played.length, hints: state.hints, sawAnswer: state.sawAnswer } : state.result;
    this.change({ played, word, result }, fault);
  }

  enter() {
    if (!this.box) return;
    const { game, fault } = enter(this.state, this.box);
    this.move(game, true, fault);
  }

  update() {
    const { day, box, state, fault, showsAnswer } = this;
    if (!day || !box) return;
    const notes = [
      ...(this.isElsewhere ? [{ text: say("noSuchDay") }] : []),
      ...(this.memory.unsaved.size ? [{ text: say("notSaved"), isBad: true }] : []),
    ];
    const nextDate = dates.find((date) => date > today());
    const scene = { day, box, state, fault, showsAnswer, nextDate, notes, colours, say };
    // On a touch screen the field would raise the keyboard over the letters.
    keepingFocus(() => drawDay(scene), matchMedia("(pointer: coarse)").matches ? ["result"] : ["word", "result"]);
  }

  /** @param {boolean} showsAnswer */
  showAnswer(showsAnswer) {
    this.showsAnswer = showsAnswer;
    this.change({ sawAnswer: true });
    part("told").scrollIntoView({ block: "nearest" });
  }

  listenToHelp() {
    ignoreRepeats(["hint", "reveal", "confirm", "restart", "undo", "share"]);
    onClicks({
      retry: () => this.open(),
      hint: () => {
        if (!part("hint").ariaDisabled) this.change({ hints: this.state.hints + 1 });
        part("told").scrollIntoView({ block: "nearest" });
      },
      reveal: () => {
        if (this.state.sawAnswer || this.state.result) this.showAnswer(!this.showsAnswer);
        else dialog("confirming").showModal();
      },
      confirm: () => this.showAnswer(true),
      restart: () => {
        this.showsAnswer = false;
        this.move(NEW_GAME);
      },
      share: () => this.share(),
    });
  }

  listenToDialogs() {
    onClicks({
      "open-rules": () => dialog("rules").showModal(),
      "open-archive": () => {
        const days = dates
          .filter((date) => date <= today())
          .map((date) => ({ date, progress: this.memory.read(date) }));
        drawArchive(days, this.date, say);
        dialog("archive").showModal();
      },
    });
    part("months").addEventListener("click", ({ target }) => {
      if (target instanceof HTMLAnchorElement) dialog("archive").close();
    });
  }

  async share() {
    const [{ day }, { result }] = [this, this.state];
    if (!day || !result) return;
    const text = `${resultText(day, result, say)}\n${new URL(`#${this.date}`, location.href)}`;
    try {
      if (matchMedia("(pointer: coarse)").matches && navigator.share) return await navigator.share({ text });
      await navigator.clipboard.writeText(text);
      part("sharing").textContent = say("copied");
    } catch (error) {
      const wasCancelled = error instanceof DOMException && error.name === "AbortError";
      part("sharing").textContent = wasCancelled ? "" : say("notCopied");
    }
  }
}

new Site();
