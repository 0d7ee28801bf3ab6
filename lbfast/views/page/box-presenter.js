// Turns the view's events into changes to the model and questions to the server, and the model into what is drawn.

// What the browser remembers. Where it may not, the page works on without.
const memory = {
  read(name) {
    try { return JSON.parse(localStorage.getItem(`lbfast.${name}`)); } catch { return null; }
  },
  write(name, value) {
    try { localStorage.setItem(`lbfast.${name}`, JSON.stringify(value)); } catch { /* it is full or forbidden */ }
  },
};
const KEPT_PUZZLES = 30;

class BoxPresenter {
  constructor(setup, model, view) {
    Object.assign(this, { colours: setup.colours, model, view, error: "", server: new Server() });
    this.address = new Address(() => this.restore());
    const step = (change, how) => (value) => {
      change(value);
      this.remember(how);
      this.ask();
    };
    const looking = { isStep: false };
    const actions = {
      letter: step(({ at, letter }) => model.setLetter(at, letter), { isTyping: true }),
      clear: step(() => model.setBox(EMPTY_SIDES)),
      play: step((text) => model.setPlayed([...model.played, ...text.split(/[\s,]+/).filter((word) => word && word !== "-")])),
      undo: step(() => model.setPlayed(model.played.slice(0, -1))),
      hint: step(() => { model.hints += 1; }, looking),
      more: step(() => { model.limit += CHAINS_AT_ONCE; }, looking),
      reveal: step(() => Object.assign(model, { isRevealed: !model.isRevealed, chosen: null }), looking),
      refuse: step((word) => this.changeRefused(() => model.refuse(word))),
      restore: step((word) => this.changeRefused(() => model.restore(word))),
      chain: (nth) => { model.chosen = nth; },
      moveChain: (by) => model.moveChain(by),
      paste: (text) => this.adopt(this.server.ask("box/open", { text })),
      open: (file) => this.adopt(this.server.askAboutFile("box/open", file)),
    };
    view.onEvent = (name, value) => {
      actions[name](value);
      this.refresh();
    };
    this.restore();
  }

  restore() {
    const { box, played = "", day } = this.address.read();
    const puzzle = day ? memory.read("puzzles")?.find(({ sides }) => sides.join(" ") === box) : null;
    this.model.setBox(/^\s*\S+(\s+\S+){1,19}\s*$/.test(box ?? "") ? box : EMPTY_SIDES, puzzle);
    this.model.setPlayed(played.split(" ").filter(Boolean));
    this.model.refused = memory.read("refused") ?? [];
    this.ask();
    this.refresh();
  }

  remember(how) {
    const { text, played, puzzle } = this.model;
    this.address.write({ box: text === EMPTY_SIDES ? "" : text, played: played.join(" "), day: puzzle && "1" }, { isStep: true, ...how });
  }

  changeRefused(change) {
    this.model.refused = memory.read("refused") ?? this.model.refused;  // another tab may have added some
    change();
    memory.write("refused", this.model.refused);
  }

  async adopt(request) {
    const answer = await request;
    if (!answer) return;
    this.error = answer.error ?? "";
    if (!answer.error) {
      const text = answer.sides.join(" ");
      const others = (memory.read("puzzles") ?? []).filter(({ sides }) => sides.join(" ") !== text);
      if (answer.dictionary) memory.write("puzzles", [answer, ...others].slice(0, KEPT_PUZZLES));
      this.model.setBox(text, answer.dictionary ? answer : null);
      this.remember();
      this.ask();
    }
    this.refresh();
  }

  async ask() {
    const { model } = this;
    this.server.cancel("box");
    this.error = "";
    if (!model.isComplete) return;
    const answer = await this.server.ask("box", {
      box: model.text, puzzle: model.puzzle, played: model.played, exclude: model.refused,
      hints: model.hints, chains: model.isRevealed ? model.limit : 0,
    });
    if (!answer) return;
    this.error = answer.error ?? "";
    model.answer = answer.error ? null : answer;
    if (model.chosen === null) model.moveChain(1);
    this.refresh();
  }

  refresh() {
    const { model, view } = this;
    const { answer, chains, drawn } = model;
    const colour = (nth) => this.colours[nth % this.colours.length];
    const letters = [...(answer?.box.join("") ?? "")];
    const capital = (letter) => (letter === GAP ? "" : [...letter.toUpperCase()].length === 1 ? letter.toUpperCase() : letter);
    view.drawBox(
      answer?.capitals.map((side) => [...side]) ?? model.sides.map((side) => side.map(capital)),
      drawn.map((word, nth) => ({ colour: colour(nth), positions: [...word].map((letter) => letters.indexOf(letter)).filter((at) => at >= 0) })),
    );
    const canGoOn = Boolean(answer?.canGoOn);
    const last = answer?.played.at(-1);
    view.drawGame({
      played: (answer?.played ?? model.played).map((word, nth) => ({ word, colour: colour(nth) })),
      verdict: this.verdict(),
      hints: answer?.hints.slice(0, model.hints) ?? [],
      prompt: last && canGoOn ? `A word that starts with ${capital([...last].at(-1))}` : "A word that you played",
      isError: Boolean(this.error),
      texts: {
        totals: answer ? `${plural(answer.playable, "word")} can be played` : "", message: this.message(), summary: this.summary(),
        hint: model.hints ? "Next hint" : "Hint", reveal: model.isRevealed ? "Hide answers" : "Show answers",
      },
      enabled: {
        enter: model.isComplete, undo: model.played.length, reveal: canGoOn || model.isRevealed,
        hint: canGoOn && (!model.hints || answer.hasMoreHints),
      },
      shown: {
        answers: model.isRevealed && answer?.answers, more: answer?.answers?.hasMore, refusing: drawn.length, refusals: model.refused.length,
      },
    });
    view.drawChains(chains.map((chain) => this.chainRow(chain)), model.chosen);
    view.drawWordButtons("refusable", "refuse", "Refuse", [...new Set(drawn)]);
    view.drawWordButtons("refused", "restore", "Allow", model.refused);
  }

  message() {
    const { model } = this;
    if (this.error) return this.error;
    if (!model.isComplete) return "Type the letters on the box, paste them, or open a saved puzzle.";
    return model.puzzle ? "Using the puzzle's own words." : "";
  }

  verdict() {
    const { answer } = this.model;
    if (!answer?.played.length) return [];
    const faults = answer.verdict.problems.filter(({ code }) => code !== "unused");
    if (faults.length) return faults.map(({ message }) => ({ text: message, isBad: true }));
    if (!answer.verdict.valid) return [{ text: `Still to use: ${[...answer.unused].join(" ")}` }];
    const solved = `Solved in ${plural(answer.played.length, "word")}`;
    return [{ text: answer.verdict.minimal ? `${solved}, and none is shorter.` : `${solved}. A shorter chain exists.` }];
  }

  summary() {
    const answers = this.model.answer?.answers;
    if (!answers) return "";
    if (!answers.chain) return `There is no solution: ${answers.reason}.`;
    const rare = answers.chains.some((chain) => chain.rare.length) ? " * marks a rare word." : "";
    return `${plural(answers.count, "chain")} of ${plural(answers.chain.length, "word")}, commonest first.${rare}`;
  }

  chainRow({ words, rare, official, perfect, isSafe }) {
    const marks = [isSafe && "safe: only common words", official && "official", perfect && "perfect"].filter(Boolean).join(", ");
    return { text: words.map((word) => word + (rare.includes(word) ? "*" : "")).join(" – "), marks };
  }
}
