// A solved board and what the user has chosen in it. It knows nothing of the page or the server.
const alphabetical = new Intl.Collator().compare;

// Each order's figure for a word. The most comes first, unless `sign` turns that round.
const ORDERS = {
  points: { name: "points", figure: (entry) => entry.points },
  alphabet: { name: "alphabet", figure: () => 0 },
  length: { name: "longest", figure: (entry) => [...entry.word].length, unit: "letters" },
  shortest: { name: "shortest", figure: (entry) => [...entry.word].length, unit: "letters", sign: -1 },
  distance: { name: "distance", figure: (entry) => entry.distance, unit: "tiles", digits: 2 },
  points_per_letter: {
    name: "points per letter", figure: (entry) => entry.points / [...entry.word].length, unit: "a letter", digits: 2,
  },
  points_per_distance: {
    name: "points per distance", unit: "a tile", digits: 2,
    figure: (entry) => (entry.distance ? Math.round((1e6 * entry.points) / entry.distance) / 1e6 : Infinity),
  },
  tour: { name: "tour", figure: (entry) => entry.turn ?? 0, sign: -1 },
};
const GROUPS = {
  start: { key: (entry) => entry.path[0], compare: (a, b) => a - b },
  letter: { key: (entry) => [...entry.word][0], compare: alphabetical },
};

class GridModel {
  constructor() {
    Object.assign(this, { text: "", rules: "", order: "points", group: "", reverse: false, search: "" });
    this.cell = null;  // the chosen tile, which filters the list
    this.setBoard(null);
  }

  // `solved` is what views.grid_data gives.
  setBoard(solved) {
    const word = this.word;
    Object.assign(this, { solved, paths: new Map(), tour: null, step: null, onTour: false, pathIndex: 0 });
    this.entries = new Map((solved?.words ?? []).map((entry, id) => [entry.word, { ...entry, id }]));
    this.width = solved?.board[0].length ?? 0;
    if (this.cell >= (solved?.given.length ?? 0)) this.cell = null;
    this.word = this.isListed(word) ? word : null;
  }

  setTour(tour) {
    this.tour = tour;
    tour.steps.flatMap((step) => step.words).forEach((word, turn) => {
      if (this.entries.has(word)) this.entries.get(word).turn = turn;
    });
  }

  get listed() {
    const { figure, sign = 1 } = ORDERS[this.order];
    const through = this.cell === null ? null : new Set(this.solved.through[this.cell]);
    const search = this.search.trim().toLowerCase().normalize();
    const kept = [...this.entries.values()].filter((entry) => (through?.has(entry.id) ?? true) && entry.word.includes(search));
    kept.sort((a, b) => sign * (figure(b) - figure(a)) || alphabetical(a.word, b.word));
    if (this.reverse) kept.reverse();
    const group = GROUPS[this.group];
    return group ? kept.sort((a, b) => group.compare(group.key(a), group.key(b))) : kept;
  }

  isListed(word) {
    return this.listed.some((entry) => entry.word === word);
  }

  // The chosen word's paths, best first, that go through any chosen tile.
  get wordPaths() {
    const entry = this.entries.get(this.word);
    const all = this.paths.get(this.word)?.paths ?? (entry ? [{ ...entry, reads: {} }] : []);
    return all.filter(({ path }) => this.cell === null || path.includes(this.cell));
  }

  get trace() {
    return this.onTour ? this.tour.steps[this.step] : this.wordPaths[this.pathIndex];
  }

  chooseWord(word) {
    Object.assign(this, { word, pathIndex: 0, onTour: false });
  }

  moveWord(by) {
    const words = this.listed.map((entry) => entry.word);
    if (words.length) this.chooseWord(words[clamp(words.indexOf(this.word) + by, words.length)]);
  }

  movePath(by) {
    const count = this.wordPaths.length;
    if (count && !this.onTour) this.pathIndex = (this.pathIndex + by + count) % count;
  }

  chooseCell(cell) {
    this.cell = cell;
    this.chooseWord(this.isListed(this.word) ? this.word : null);
  }

  // The place in the tour is kept while words are looked at.
  goToStep(step) {
    if (!this.tour?.steps.length) return;
    this.step = clamp(step, this.tour.steps.length);
    Object.assign(this, { word: this.tour.steps[this.step].words[0], pathIndex: 0, cell: null, onTour: true });
  }

  get atLastStep() {
    return this.step === this.tour.steps.length - 1;
  }

  // The tiles as the user gave them: {tile, value, premium}, with null for a value to guess.
  get cells() {
    const premiums = this.solved.premiums.flat();
    const cells = this.solved.given.map((given, cell) => ({ ...given, premium: premiums[cell] }));
    for (const { cell, text } of this.solved.ignored) cells[cell].tile = text;
    return cells;
  }

  // The board's text, in quotes wherever the plain form could be read another way.
  static written(cells, width) {
    const isPlain = width > 1 && cells.length > width && cells.every(({ tile }) => /^[\p{L}\p{M}?./-]+$/u.test(tile));
    const grid = (field) => {
      const texts = cells.map(field).map((text) => (isPlain ? text : `"${String(text).replaceAll('"', '""')}"`));
      const rows = Array.from({ length: cells.length / width }, (_, row) => texts.slice(row * width, (row + 1) * width));
      return rows.map((row) => row.join(isPlain ? " " : ",")).join("\n");
    };
    const grids = [grid(({ tile }) => tile)];
    if (!isPlain || cells.some(({ value }) => value !== null)) grids.push(grid(({ value }) => value ?? "?"));
    if (cells.some(({ premium }) => premium)) grids.push(grid(({ premium }) => premium ?? "-"));
    return grids.join("\n\n");
  }
}
