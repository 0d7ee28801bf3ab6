// Joins a published site's controls to its days and to the player's progress. It needs no server but for files.

import { keepingFocus, part, readSetup, show } from "../common/dom.js";
import { ignoreRepeats, onClicks } from "../common/events.js";
import { today } from "../common/text.js";
import { cheer } from "../play/cheering.js";
import { listenToPlay } from "../play/controls.js";
import { NEW_GAME, enter } from "../play/moves.js";
import { speaker } from "../play/phrases.js";
import { isWon } from "../play/rules.js";
import { labelPage } from "../play/view.js";
import { dayToPlay, newsOf, nextDate, offered, resultText, written } from "./days.js";
import { addressOf, folderOf, loadCalendar, loadDay } from "./loading.js";
import { Memory, better } from "./progress.js";
import { drawArchive, drawDay, drawNoGame } from "./view.js";

/**
 * @import { Step } from "../common/address.js"
 * @import { Game } from "../play/moves.js"
 * @import { Box, Fault } from "../play/rules.js"
 * @import { Calendar, Day } from "./days.js"
 * @import { Progress } from "./progress.js"
 */

const SLOW = 6000; // milliseconds of loading, after which the player may try again
const LOOK_EVERY = 60_000;

const { colours, wording } = readSetup();
const say = speaker(wording);
const dialog = (/** @type {string} */ id) => /** @type {HTMLDialogElement} */ (part(id));

class Site {
  /** @type {Calendar} */
  calendar = { boxes: {}, withheld: [] };
  memory = new Memory(folderOf(location.pathname), (date) => this.calendar.boxes[date]);
  /** @type {Day | null} */
  day = null;
  /** @type {Fault} */
  fault = null;
  showsAnswer = false;
  /** Whether the player has yet to move, so that there is room for news of the calendar. */
  hasJustCome = true;
  /** Only the latest load counts. */
  loads = 0;

  constructor() {
    labelPage(say);
    listenToPlay(this);
    this.listenToHelp();
    this.listenToDialogs();
    addEventListener("hashchange", () => this.open());
    addEventListener("storage", () => this.update());
    // A phone keeps a tab for days.
    document.addEventListener("visibilitychange", () => this.lookForANewDay(true));
    setInterval(() => this.lookForANewDay(false), LOOK_EVERY);
    this.open();
  }

  get date() {
    return this.day?.printDate ?? "";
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
    const load = ++this.loads;
    Object.assign(this, { day: null, fault: null, showsAnswer: false, hasJustCome: true });
    drawNoGame(say("loading"), false);
    const slow = setTimeout(() => load === this.loads && drawNoGame(say("slow"), true), SLOW);
    const calendar = await loadCalendar();
    const date = calendar && dayToPlay(calendar, today(), location.hash.slice(1));
    const day = date ? await loadDay(date) : null;
    clearTimeout(slow);
    if (load !== this.loads) return;
    if (!calendar || (date && !day)) return drawNoGame(say("notLoaded"), true);
    Object.assign(this, { calendar, day });
    if (!day) return drawNoGame(say("firstPuzzle", { date: written(nextDate(calendar, today()) ?? "", say) }), false);
    calendar.boxes[day.printDate] = day.sides.join(" "); // the site may have been published between the two
    this.update();
  }

  /** @param {boolean} mayMoveOn if no game is in progress, and the address names no day */
  async lookForANewDay(mayMoveOn) {
    if (document.hidden) return;
    const [load, last] = [this.loads, offered(this.calendar, today()).at(-1)];
    const hasNoMore = last !== today() && !this.calendar.withheld.length && !mayMoveOn;
    const calendar = last === today() || hasNoMore ? this.calendar : await loadCalendar();
    if (!calendar || load !== this.loads) return;
    const { box, state, date } = this;
    this.calendar = { ...calendar, boxes: { ...calendar.boxes, ...(box && { [date]: box.sides.join(" ") }) } };
    const isIdle = !box || (mayMoveOn && (isWon(box, state.played) || !(state.played.length || state.word)));
    const isAtItsDay = (dayToPlay(calendar, today(), location.hash.slice(1)) ?? "") === date;
    if (isIdle && !isAtItsDay) this.open();
    else this.update();
  }

  /** @type {(changes: Partial<Progress>, fault?: Fault) => void} */
  change(changes, fault = null) {
    this.memory.write(this.date, { ...this.state, ...changes });
    Object.assign(this, { fault, hasJustCome: false });
    part("sharing").textContent = "";
    this.update();
  }

  /** @type {(game: Game, step?: Step, fault?: Fault) => void} */
  move({ played, word }, _step, fault) {
    const { box, state } = this;
    const wins = box && isWon(box, played) && !isWon(box, state.played);
    const result = { words: played.length, hints: state.hints, sawAnswer: state.sawAnswer };
    this.change(
      wins ? { played, word: "", result: better(state.result, result) } : { played, word },
      wins ? null : fault,
    );
    if (wins) cheer(played.length, colours);
  }

  enter() {
    if (!this.box) return;
    const { game, fault } = enter(this.state, this.box);
    this.move(game, true, fault);
  }

  update() {
    const { day, box, state, fault, showsAnswer, calendar, date } = this;
    if (!day || !box) return;
    const news = this.hasJustCome && newsOf(calendar, today(), location.hash.slice(1), date, say);
    const notes = [
      ...(news ? [{ text: news }] : []),
      ...(this.memory.unsaved.size ? [{ text: say("notSaved"), isBad: true }] : []),
    ];
    const isLatest = date === offered(calendar, today()).at(-1);
    const next = isLatest ? nextDate(calendar, today()) : undefined;
    const shared = state.result ? `${resultText(day, state.result, say)}\n${addressOf(`#${date}`)}` : "";
    const scene = { day, box, state, fault, showsAnswer, nextDate: next, shared, notes, colours, say };
    show({ today: !isLatest });
    // On a touch screen the field would raise the keyboard over the letters.
    keepingFocus(() => drawDay(scene), matchMedia("(pointer: coarse)").matches ? ["result"] : ["word", "result"]);
  }

  /** @param {boolean} showsAnswer */
  showAnswer(showsAnswer) {
    this.showsAnswer = showsAnswer;
    this.change(showsAnswer ? { sawAnswer: true } : {});
    part("told").scrollIntoView({ block: "nearest" });
  }

  listenToHelp() {
    ignoreRepeats(["hint", "confirm"]);
    onClicks({
      retry: () => this.open(),
      today: () => (location.hash ? (location.hash = "") : this.open()),
      hint: () => {
        if (!part("hint").ariaDisabled) this.change({ hints: this.state.hints + 1 });
        part("told").scrollIntoView({ block: "nearest" });
      },
      reveal: () => {
        if (this.showsAnswer) return this.showAnswer(false);
        part("question").textContent = say(this.state.result ? "confirmAfterWin" : "confirmAnswer");
        dialog("confirming").showModal();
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
        const days = offered(this.calendar, today()).map((date) => ({ date, progress: this.memory.read(date) }));
        drawArchive(days, this.date, say);
        dialog("archive").showModal();
      },
    });
    part("months").addEventListener("click", ({ target }) => {
      if (target instanceof HTMLAnchorElement) dialog("archive").close();
    });
  }

  async share() {
    const text = part("shared").textContent;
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
