// The solved board and what the user has chosen in it. It knows nothing of the page.
class Model {
  constructor(data) {
    this.data = data;
    this.order = data.order;
    this.reversed = false;
    this.cell = null;  // the tile that filters the list
    this.word = null;  // an index into data.words
    this.pathIndex = 0;
    this.step = null;  // of the tour
  }

  get listed() {
    const { orders, words } = this.data;
    const kept = orders[this.order].filter((word) => this.cell === null || words[word].cells.includes(this.cell));
    return this.reversed ? kept.reverse() : kept;
  }

  get path() {
    if (this.step !== null) return this.data.tour.steps[this.step].path;
    return this.word === null ? [] : this.data.words[this.word].paths[this.pathIndex];
  }

  get atLastStep() {
    return this.step === this.data.tour.steps.length - 1;
  }

  chooseWord(word) {
    Object.assign(this, { word, pathIndex: 0, step: null });
  }

  moveWord(by) {
    const listed = this.listed;
    if (listed.length) this.chooseWord(listed[clamp(listed.indexOf(this.word) + by, listed.length)]);
  }

  movePath(by) {
    if (this.word === null || this.step !== null) return;
    const count = this.data.words[this.word].paths.length;
    this.pathIndex = (this.pathIndex + by + count) % count;
  }

  // Choosing the chosen tile again, or null, lifts the filter.
  toggleCell(cell) {
    this.cell = cell === this.cell ? null : cell;
    if (this.word !== null && !this.listed.includes(this.word)) this.chooseWord(null);
  }

  moveStep(by) {
    const { steps } = this.data.tour;
    this.step = clamp((this.step ?? -1) + by, steps.length);
    Object.assign(this, { word: steps[this.step].words[0], pathIndex: 0, cell: null });
  }
}

function clamp(index, length) {
  return Math.max(0, Math.min(index, length - 1));
}
