// Turns the view's events into changes to the model and questions to the server, and the model into what is drawn.
const STEP_MILLISECONDS = 900;
const EMPTY_BOARD = ". . . .\n. . . .\n. . . .\n. . . .";

class GridPresenter {
  constructor(setup, model, view) {
    Object.assign(this, { setup, model, view, timer: null, error: "", isStale: false, draft: null });
    this.server = setup.solved ? null : new Server();
    this.address = new Address(() => this.restore());
    const orders = Object.entries(ORDERS).filter(([order]) => order !== "tour" || this.server || setup.tour);
    view.drawFixedParts({
      isLive: this.server !== null,
      games: (setup.games ?? []).map((game) => [game, game.replaceAll("-", " ").replace(/\b\w/g, (first) => first.toUpperCase())]),
      orders: orders.map(([order, { name }]) => [order, name]),
    });
    const actions = this.actions();
    view.onEvent = (name, value) => {
      const wasPlaying = this.timer !== null;
      this.pause();
      actions[name](value, wasPlaying);
      this.refresh();
    };
    if (setup.solved) {
      model.setBoard(setup.solved);
      model.paths = new Map(Object.entries(setup.paths));
      if (setup.tour) model.setTour(setup.tour);
    }
    this.restore();
  }

  actions() {
    const { model } = this;
    const choose = (field) => (value) => {
      model[field] = value;
      this.remember({ isStep: false });
      if (model.order === "tour") this.withTour(() => {});
    };
    return {
      word: (word) => model.chooseWord(word),
      moveWord: (by) => model.moveWord(by),
      movePath: (by) => model.movePath(by),
      cell: (cell) => model.chooseCell(cell),
      toggleCell: (cell) => model.solved && model.chooseCell(cell === model.cell ? null : cell),
      order: choose("order"), group: choose("group"), reverse: choose("reverse"), search: choose("search"),
      moveStep: (by) => this.withTour(() => model.goToStep((model.step ?? -1) + by)),
      step: (text) => Number(text) && this.withTour(() => model.goToStep(Math.round(text) - 1)),
      play: (_, wasPlaying) => wasPlaying || this.withTour(() => this.play()),
      text: (text) => this.change({ text }, { isTyping: true }),
      rules: (rules) => this.change({ rules }),
      type: ({ cell, tile }) => this.edit(cell, { tile }),
      tile: (text) => this.edit(model.cell, { tile: text.trim() || "." }),
      value: (text) => this.edit(model.cell, { value: text.trim() || null }),
      premium: (premium) => this.edit(model.cell, { premium: premium || null }),
      guess: () => this.rewrite(this.cells().map((cell) => ({ ...cell, value: null }))),
      clear: () => this.change({ text: "", cell: null }),
      open: (file) => this.open(file),
      save: () => this.view.download("board.csv", model.solved.file),
    };
  }

  restore() {
    const state = { ...this.setup.choices, ...this.address.read() };
    const { model, setup } = this;
    const isOrder = Object.hasOwn(ORDERS, state.order) && (state.order !== "tour" || this.server || model.tour);
    model.order = isOrder ? state.order : "points";
    model.group = Object.hasOwn(GROUPS, state.group) ? state.group : "";
    Object.assign(model, { reverse: [true, "1"].includes(state.reverse), search: state.search ?? "" });
    if (this.server) {
      Object.assign(model, { text: state.board ?? "", rules: setup.games.includes(state.rules) ? state.rules : setup.games[0] });
      this.draft = null;
      this.solve();
    }
    this.refresh();
  }

  remember(how) {
    const { text, rules, order, group, reverse, search } = this.model;
    this.address.write({ board: text, rules, order, group: group || "none", reverse: reverse ? "1" : "0", search }, how);
  }

  change(fields, how = {}, draft = null) {
    Object.assign(this.model, fields);
    this.draft = draft;  // the edited tiles, which later edits build on even before the server answers
    this.remember({ isStep: true, ...how });
    this.solve();
  }

  cells() {
    return this.draft ?? this.model.cells;
  }

  edit(cell, fields) {
    if (this.model.solved) this.rewrite(this.cells().map((old, at) => (at === cell ? { ...old, ...fields } : old)));
  }

  rewrite(cells) {
    this.change({ text: GridModel.written(cells, this.model.width) }, { isTyping: true }, cells);
  }

  question() {
    return { board: this.model.text.trim() ? this.model.text : EMPTY_BOARD, rules: this.model.rules };
  }

  async solve() {
    this.pause();
    this.server.cancel("grid/paths", "grid/tour");
    Object.assign(this, { isSolving: true, isTouring: false, askedWord: null });
    const answer = await this.server.ask("grid", this.question());
    if (!answer) return;
    Object.assign(this, { isSolving: false, error: answer.error ?? "", isStale: Boolean(answer.error) });
    if (!answer.error) this.model.setBoard(answer);
    if (this.model.order === "tour") this.withTour(() => {});
    this.refresh();
  }

  get isCurrent() {
    return this.model.solved !== null && !this.isSolving && !this.isStale;
  }

  async open(file) {
    const answer = await this.server.askAboutFile("grid/open", file);
    if (answer?.error) this.error = `${file.name}: ${answer.error}`;
    else if (answer) this.change({ text: GridModel.written(answer.cells, answer.width), cell: null });
    this.refresh();
  }

  async fetchPaths() {
    const { word, paths } = this.model;
    if (!this.server || !this.isCurrent || word === null || paths.has(word) || word === this.askedWord) return;
    this.askedWord = word;
    const answer = await this.server.ask("grid/paths", { ...this.question(), word });
    if (!answer || answer.error) return;
    paths.set(word, answer);
    this.refresh();
  }

  async withTour(then) {
    if (this.model.tour) return then();
    if (!this.server || !this.isCurrent || this.isTouring) return;
    this.isTouring = true;
    const answer = await this.server.ask("grid/tour", this.question());
    if (!answer) return;
    Object.assign(this, { isTouring: false, error: answer.error ?? "" });
    if (!answer.error) {
      this.model.setTour(answer);
      then();
    }
    this.refresh();
  }

  play() {
    const { model } = this;
    if (!model.tour.steps.length) return;
    const goTo = (step) => {
      model.goToStep(step);
      if (model.atLastStep) this.pause();
      this.refresh();
    };
    this.timer = setInterval(() => goTo(model.step + 1), STEP_MILLISECONDS);
    goTo(model.step === null || model.atLastStep ? 0 : model.step + 1);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
  }

  refresh() {
    const { model, view } = this;
    const { solved, cell, trace } = model;
    if (solved) {
      view.drawBoard(this.tiles(trace), model.width);
      view.drawPath(trace?.path ?? []);
    }
    const listed = model.listed;
    const key = [solved, model.tour, model.order, model.reverse, model.group, model.search, cell];
    if (key.some((part, nth) => part !== this.listKey?.[nth])) view.drawWords(this.rows(listed));
    this.listKey = key;

    const chosen = cell === null ? null : this.cells()[cell];
    const fields = { tile: chosen?.tile.replace(/^\.$/, "") ?? "", value: chosen?.value ?? "", step: model.step === null ? "" : model.step + 1 };
    const hasWords = model.entries.size > 0;
    const hasOtherPaths = !model.onTour && model.wordPaths.length > 1;
    view.drawChoices({
      values: {
        text: model.text, rules: model.rules, order: model.order, group: model.group, search: model.search, premium: chosen?.premium ?? "",
        ...Object.fromEntries(Object.entries(fields).filter(([id]) => !view.isTypingIn(id))),
      },
      texts: {
        totals: solved?.totals ?? "", message: this.message(), caption: this.caption(), filter: this.filterCaption(listed),
        "tour-caption": this.tourCaption(), play: this.timer === null ? "Play tour" : "Pause",
      },
      enabled: {
        "previous-path": hasOtherPaths, "next-path": hasOtherPaths, "previous-step": hasWords, "next-step": hasWords, play: hasWords,
        step: hasWords, tile: chosen, value: chosen, premium: chosen, guess: solved?.showsValues, save: solved && !this.isStale,
      },
      shown: { "show-all": cell !== null, tour: this.server || model.tour, "value-label": solved?.showsValues ?? true },
      reverse: model.reverse, wordId: model.entries.get(model.word)?.id, isError: Boolean(this.error || solved?.ignored.length),
      isStale: this.isStale, guessedValue: cell === null ? "" : solved.values.flat()[cell],
    });
    this.fetchPaths();
  }

  tiles(trace) {
    const { solved, cell: chosen } = this.model;
    const invalid = new Map(solved.ignored.map(({ cell, text }) => [cell, text]));
    const [values, premiums, path] = [solved.values.flat(), solved.premiums.flat(), trace?.path ?? []];
    return solved.labels.map((label, cell) => ({
      label: invalid.get(cell) ?? trace?.reads[cell] ?? (label === "." ? "" : label),
      value: solved.showsValues && label !== "." ? values[cell] : null,
      premium: premiums[cell], isHole: label === ".", isInvalid: invalid.has(cell), isChosen: cell === chosen,
      varies: trace?.reads[cell] !== undefined, step: path.indexOf(cell) + 1, along: path.indexOf(cell) / Math.max(path.length - 1, 1),
    }));
  }

  rows(listed) {
    const { figure, unit, digits = 0 } = ORDERS[this.model.order];
    const { group, solved, width } = this.model;
    const headings = listed.map((entry) => {
      const key = GROUPS[group]?.key(entry);
      if (group === "start") return `From ${solved.labels[key]} (row ${Math.floor(key / width) + 1}, column ${(key % width) + 1})`;
      return key?.toUpperCase();
    });
    return listed.map((entry, nth) => ({
      ...entry,
      heading: headings[nth] === headings[nth - 1] ? "" : headings[nth],
      figure: unit ? `${figure(entry).toFixed(digits).replace("Infinity", "∞")} ${unit}` : "",
    }));
  }

  message() {
    const { solved } = this.model;
    if (this.error) return this.error;
    if (solved?.ignored.length) return `Not tiles, so played as holes: ${solved.ignored.map(({ text }) => `“${text}”`).join(", ")}`;
    return solved?.unfinished ? "The board is unfinished, so the rest of it is holes." : "";
  }

  filterCaption(listed) {
    const { solved, cell, entries } = this.model;
    if (!solved) return "";
    const all = entries.size < solved.count ? `the best ${plural(entries.size, "word")}` : plural(entries.size, "word");
    return `${listed.length.toLocaleString("en")} of ${all}. ${cell === null ? "Choose a tile to filter them." : `Through ${solved.labels[cell]}.`}`;
  }

  caption() {
    const { word, trace, onTour, entries, pathIndex, paths, cell, wordPaths } = this.model;
    if (onTour) return trace.words.map((each) => `${each} (${entries.get(each)?.points ?? "…"})`).join(", ");
    if (word === null) return entries.size ? "Choose a word" : "";
    if (!trace) return word;
    const { count = 1, more } = paths.get(word) ?? {};
    const among = cell === null ? `${count}${more ? "+" : ""}` : `${wordPaths.length} through the tile`;
    return `${word} (${trace.points})${count > 1 ? ` · path ${pathIndex + 1} of ${among}` : ""}`;
  }

  tourCaption() {
    const { tour } = this.model;
    if (!tour) return this.isTouring ? "Finding the tour…" : "";
    return `of ${tour.steps.length} · ${tour.length.toFixed(1)} tiles${tour.optimal ? "" : " (best found)"}`;
  }
}
