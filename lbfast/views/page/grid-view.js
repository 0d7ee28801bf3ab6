const CROWDED = 7;  // columns, from which a phone gives the board its whole width

class GridView extends View {
  constructor() {
    super();
    this.tiles = [];
    this.onClicks({
      "previous-path": ["movePath", -1], "next-path": ["movePath", 1], "previous-step": ["moveStep", -1],
      "next-step": ["moveStep", 1], play: ["play"], "show-all": ["cell", null], guess: ["guess"], clear: ["clear"], save: ["save"],
    });
    this.onKeys("words", {
      ArrowDown: ["moveWord", 1], ArrowUp: ["moveWord", -1], PageDown: ["moveWord", 10], PageUp: ["moveWord", -10],
      End: ["moveWord", Infinity], Home: ["moveWord", -Infinity], ArrowRight: ["movePath", 1], ArrowLeft: ["movePath", -1],
    });
    for (const id of ["text", "rules", "order", "group", "search", "step", "tile", "value", "premium"]) {
      this.part(id).oninput = ({ target }) => this.onEvent(id, target.value);
    }
    this.part("reverse").onchange = ({ target }) => this.onEvent("reverse", target.checked);
    this.part("words").onclick = ({ target }) => {
      const { word } = target.closest("li")?.dataset ?? {};
      if (word) this.onEvent("word", word);
    };
    this.onFile("open", "open");
    document.onkeydown = ({ key }) => { if (key === "Escape") this.onEvent("cell", null); };
  }

  drawFixedParts({ isLive, games, orders }) {
    this.isLive = isLive;
    if (!isLive) for (const part of document.querySelectorAll("[data-live]")) part.hidden = true;
    const options = (pairs) => pairs.map(([value, name]) => this.make("option", { value }, name));
    this.part("rules").append(...options(games));
    this.part("order").append(...options(orders));
  }

  // The buttons stay while the size does, so that the focus is not lost as the user types.
  drawBoard(tiles, width) {
    const height = tiles.length / width;
    this.width = width;
    this.part("frame").style.cssText = `--columns: ${width}; --rows: ${height}`;
    this.part("frame").classList.toggle("crowded", width >= CROWDED);
    this.part("trace").setAttribute("viewBox", `0 0 ${width} ${height}`);
    if (tiles.length !== this.tiles.length) {
      this.tiles = tiles.map((_, cell) => this.make("button", {
        tabIndex: cell ? -1 : 0,
        onclick: () => this.onEvent("toggleCell", cell),
        onkeydown: (event) => this.onTileKey(event, cell),
      }));
      this.part("board").replaceChildren(...this.tiles);
    }
    tiles.forEach((tile, cell) => this.drawTile(this.tiles[cell], tile));
  }

  drawTile(button, { label, value, premium, isHole, isInvalid, isChosen, varies, step, along }) {
    button.className = ["tile", isHole && "hole", varies && "varies"].filter(Boolean).join(" ");
    const facts = [isInvalid ? `${label}, not a tile` : isHole ? "hole" : label, value !== null && `worth ${value}`, premium];
    button.setAttribute("aria-label", facts.filter(Boolean).join(", "));
    button.setAttribute("aria-pressed", isChosen);
    if (isInvalid) button.setAttribute("aria-invalid", "true"); else button.removeAttribute("aria-invalid");
    if (step) button.dataset.step = step; else delete button.dataset.step;
    button.style.cssText = `--label-width: ${label.replace(/[\u2e80-\uffff]/g, "..").length || 1}; --along: ${100 * along}%`;
    button.replaceChildren(this.make("span", {}, label));
    if (value !== null) button.append(this.make("small", { className: "value" }, value));
    if (premium) button.append(this.make("small", { className: `premium ${premium}` }, premium));
  }

  // The board is one tab stop. Arrow keys move within it, and on a live page a letter replaces the tile.
  onTileKey(event, cell) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    let by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -this.width, ArrowDown: this.width }[event.key];
    if (this.isLive && /^([\p{L}?.]|Backspace|Delete)$/u.test(event.key)) {
      by = { Backspace: -1, Delete: 0 }[event.key] ?? 1;
      this.onEvent("type", { cell, tile: by === 1 ? event.key : "." });
    }
    if (by === undefined) return;
    event.preventDefault();
    const next = this.tiles[cell + by] ?? this.tiles[cell];
    for (const tile of this.tiles) tile.tabIndex = tile === next ? 0 : -1;
    next.focus();
  }

  drawPath(path) {
    const centres = path.map((cell) => [(cell % this.width) + 0.5, Math.floor(cell / this.width) + 0.5]);
    const style = { gap: 0.33, head: 0.16, along: 1 };
    this.part("trace").replaceChildren(...centres.slice(1).map((centre, step) => this.arrow(centres[step], centre, style)));
  }

  drawWords(rows) {
    const items = document.createDocumentFragment();
    for (const { heading, id, word, figure, points } of rows) {
      if (heading) items.append(this.make("li", { className: "heading", role: "presentation" }, heading));
      const item = this.make(
        "li", { id: `word-${id}`, role: "option" },
        this.make("span", { className: "word grows" }, word), this.make("span", { className: "faint" }, figure), this.make("span", {}, points),
      );
      item.dataset.word = word;
      items.append(item);
    }
    this.part("words").replaceChildren(items);
    this.part("words").scrollTop = 0;
  }

  drawChoices({ values, texts, reverse, wordId, enabled, shown, isError, isStale, guessedValue }) {
    this.setValues(values);
    this.setTexts(texts);
    this.part("reverse").checked = reverse;
    this.part("value").placeholder = guessedValue;
    this.part("message").classList.toggle("bad", isError);
    this.part("frame").classList.toggle("stale", isStale);
    this.select("words", this.part(`word-${wordId}`));
    for (const [id, isEnabled] of Object.entries(enabled)) this.part(id).disabled = !isEnabled;
    for (const [id, isShown] of Object.entries(shown)) this.part(id).hidden = !isShown;
  }

  isTypingIn(id) {
    return document.activeElement === this.part(id);
  }

  download(name, text) {
    const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
    this.make("a", { href, download: name }).click();
    URL.revokeObjectURL(href);
  }
}
