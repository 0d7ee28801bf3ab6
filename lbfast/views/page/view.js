// Draws what it is given and raises events. It holds no choices, and sets users' text only as text.
const WORD_KEYS = {
  ArrowDown: ["moveWord", 1], ArrowUp: ["moveWord", -1], PageDown: ["moveWord", 10], PageUp: ["moveWord", -10],
  End: ["moveWord", Infinity], Home: ["moveWord", -Infinity], ArrowRight: ["movePath", 1], ArrowLeft: ["movePath", -1],
};
const BUTTONS = {
  "previous-path": ["movePath", -1], "next-path": ["movePath", 1],
  "previous-step": ["moveStep", -1], "next-step": ["moveStep", 1], play: ["play"], clear: ["cell", null],
};

class View {
  constructor(page) {
    this.page = page;
    this.onEvent = () => {};
    for (const [id, event] of Object.entries(BUTTONS)) this.part(id).onclick = () => this.onEvent(...event);
    this.part("order").onchange = ({ target }) => this.onEvent("order", target.value);
    this.part("reverse").onchange = ({ target }) => this.onEvent("reverse", target.checked);
    this.part("words").onkeydown = (event) => {
      if (!Object.hasOwn(WORD_KEYS, event.key)) return;
      event.preventDefault();
      this.onEvent(...WORD_KEYS[event.key]);
    };
    page.onkeydown = ({ key }) => { if (key === "Escape") this.onEvent("cell", null); };
  }

  part(id) {
    return this.page.getElementById(id);
  }

  make(tag, properties) {
    return Object.assign(this.page.createElement(tag), properties);
  }

  drawFixedParts({ totals, orders, order, ignored, hasTour }) {
    this.part("totals").textContent = totals;
    this.part("order").append(...orders.map(([value, textContent]) => this.make("option", { value, textContent })));
    this.part("order").value = order;
    Object.assign(this.part("ignored"), { textContent: ignored, hidden: !ignored });
    this.part("tour").hidden = !hasTour;
  }

  drawBoard(tiles, width) {
    this.width = width;
    this.part("frame").style.cssText = `--columns: ${width}; --rows: ${tiles.length / width}`;
    this.part("trace").setAttribute("viewBox", `0 0 ${width} ${tiles.length / width}`);
    this.tiles = tiles.map(({ label, value, hole }, cell) => {
      const tile = this.make("button", {
        className: hole ? "tile hole" : "tile",
        textContent: label,
        tabIndex: cell ? -1 : 0,
        ariaLabel: hole ? "hole" : `${label}, worth ${value}`,
        onclick: () => { if (!hole) this.onEvent("cell", cell); },
        onkeydown: (event) => this.moveFocus(event, cell),
      });
      tile.dataset.value = value;
      tile.style.setProperty("--label-width", label.replace(/[\u2e80-\uffff]/g, "..").length);
      return tile;
    });
    this.part("board").append(...this.tiles);
  }

  // The board is one tab stop, and the arrow keys move within it.
  moveFocus(event, cell) {
    const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -this.width, ArrowDown: this.width }[event.key];
    const next = this.tiles[cell + by];
    if (!next) return;
    event.preventDefault();
    this.tiles[cell].tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
  }

  drawWords(words) {
    const items = this.page.createDocumentFragment();
    for (const { id, word, points } of words) {
      const item = this.make("li", { id: `word-${id}`, role: "option", onclick: () => this.onEvent("word", id) });
      item.append(this.make("span", { textContent: word }), this.make("span", { textContent: points }));
      items.append(item);
    }
    this.part("words").replaceChildren(items);
    this.part("words").scrollTop = 0;
  }

  drawChoice({ path, cell, word, caption, hasOtherPaths, filter, tourCaption, play }) {
    this.drawPath(path);
    this.tiles.forEach((tile, at) => { tile.ariaPressed = at === cell; });
    this.part("words").querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    const item = this.part(`word-${word}`);
    item?.setAttribute("aria-selected", "true");
    item?.scrollIntoView({ block: "nearest" });
    this.part("words").setAttribute("aria-activedescendant", item?.id ?? "");
    this.part("previous-path").disabled = this.part("next-path").disabled = !hasOtherPaths;
    this.part("clear").hidden = cell === null;
    for (const [id, text] of Object.entries({ caption, filter, play, "tour-caption": tourCaption })) {
      this.part(id).textContent = text;
    }
  }

  drawPath(path) {
    for (const tile of this.tiles) delete tile.dataset.step;
    path.forEach((cell, step) => {
      this.tiles[cell].dataset.step = step + 1;
      this.tiles[cell].style.setProperty("--along", `${(100 * step) / Math.max(path.length - 1, 1)}%`);
    });
    // Each stroke stops short of the two centres, to leave the letters clear.
    const centres = path.map((cell) => [(cell % this.width) + 0.5, Math.floor(cell / this.width) + 0.5]);
    const strokes = centres.slice(1).map(([x, y], step) => {
      const [fromX, fromY] = centres[step];
      const gap = 0.38 / Math.hypot(x - fromX, y - fromY);
      const [dx, dy] = [(x - fromX) * gap, (y - fromY) * gap];
      return `M${fromX + dx} ${fromY + dy}L${x - dx} ${y - dy}`;
    });
    this.part("trace").firstElementChild.setAttribute("d", strokes.join(""));
  }
}
