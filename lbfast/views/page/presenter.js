// Turns the view's events into changes to the model, and the model into what the view draws.
const STEP_MILLISECONDS = 900;

class Presenter {
  constructor(model, view) {
    Object.assign(this, { model, view, timer: null });
    const actions = {
      word: (word) => model.chooseWord(word),
      moveWord: (by) => model.moveWord(by),
      movePath: (by) => model.movePath(by),
      moveStep: (by) => model.moveStep(by),
      cell: (cell) => model.toggleCell(cell),
      order: (order) => { model.order = order; },
      reverse: (reversed) => { model.reversed = reversed; },
      play: (_, wasPlaying) => { if (!wasPlaying) this.play(); },
    };
    view.onEvent = (name, value) => {
      const wasPlaying = this.timer !== null;
      this.pause();
      actions[name](value, wasPlaying);
      this.refresh();
    };
    this.introduce();
    this.refresh();
  }

  introduce() {
    const { tiles, width, totals, orders, order, tour } = this.model.data;
    const ignored = tiles.filter((tile) => tile.ignored !== null).map((tile) => `“${tile.ignored}”`);
    this.view.drawBoard(tiles, width);
    this.view.drawFixedParts({
      totals,
      order,
      orders: Object.keys(orders).map((name) => [name, name.replaceAll("_", " ")]),
      ignored: ignored.length ? `Not tiles, so played as holes: ${ignored.join(", ")}` : "",
      hasTour: tour !== null,
    });
  }

  play() {
    const advance = () => {
      this.model.moveStep(1);
      if (this.model.atLastStep) this.pause();
      this.refresh();
    };
    if (this.model.atLastStep) this.model.chooseWord(null);
    this.timer = setInterval(advance, STEP_MILLISECONDS);
    advance();
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
  }

  refresh() {
    const { model, view } = this;
    const { words, tiles } = model.data;
    const listed = model.listed;
    const key = [model.order, model.reversed, model.cell].join();
    if (key !== this.listKey) view.drawWords(listed.map((id) => ({ id, ...words[id] })));
    this.listKey = key;
    const through = model.cell === null ? "Choose a tile to filter them." : `Through ${tiles[model.cell].label}.`;
    view.drawChoice({
      path: model.path,
      cell: model.cell,
      word: model.word,
      caption: this.caption(),
      hasOtherPaths: model.step === null && model.word !== null && words[model.word].paths.length > 1,
      filter: `${listed.length} of ${words.length} words. ${through}`,
      tourCaption: this.tourCaption(),
      play: this.timer === null ? "Play tour" : "Pause",
    });
  }

  caption() {
    const { data, word, step, pathIndex } = this.model;
    const scored = (id) => `${data.words[id].word} (${data.words[id].points})`;
    if (step !== null) return data.tour.steps[step].words.map(scored).join(", ");
    if (word === null) return "Choose a word";
    const { pathCount } = data.words[word];
    if (pathCount === 1) return scored(word);
    return `${scored(word)} · ${pathIndex ? `path ${pathIndex + 1}` : "best"} of ${pathCount}`;
  }

  tourCaption() {
    const { data: { tour }, step } = this.model;
    if (tour === null) return "";
    if (step !== null) return `Step ${step + 1} of ${tour.steps.length}`;
    return `${tour.optimal ? "Shortest" : "Best found"}: ${tour.length.toFixed(1)} tiles long`;
  }
}
