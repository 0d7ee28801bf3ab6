class BoxView extends View {
  constructor() {
    super();
    this.inputs = [];
    this.onClicks({ clear: ["clear"], undo: ["undo"], hint: ["hint"], reveal: ["reveal"], more: ["more"] });
    this.onKeys("chains", {
      ArrowDown: ["moveChain", 1], ArrowUp: ["moveChain", -1], End: ["moveChain", Infinity], Home: ["moveChain", -Infinity],
    });
    this.onFile("open", "open");
    this.part("entry").onsubmit = (event) => {
      event.preventDefault();
      this.onEvent("play", this.part("word").value);
      this.part("word").value = "";
    };
  }

  // Each side's edge, and each letter's peg and field, clockwise from the top left. Two sides face each other.
  layOut(sizes) {
    const corners = sizes.length === 2 ? 4 : sizes.length;
    const radius = corners === 4 ? 49 : 38;
    const corner = (nth) => {
      const angle = Math.PI * ((2 * nth - 1) / corners - 0.5);
      return [50 + radius * Math.cos(angle), 50 + radius * Math.sin(angle)];
    };
    const edges = sizes.map((_, side) => (sizes.length === 2 ? 2 * side : side)).map((nth) => [corner(nth), corner(nth + 1)]);
    const spots = edges.flatMap(([[x, y], [toX, toY]], side) => Array.from({ length: sizes[side] }, (_, nth) => {
      const [along, length] = [(nth + 0.5) / sizes[side], Math.hypot(toX - x, toY - y)];
      const peg = [x + (toX - x) * along, y + (toY - y) * along];
      return { peg, field: [peg[0] + (9 * (toY - y)) / length, peg[1] - (9 * (toX - x)) / length] };
    }));
    return { edges, spots };
  }

  // `strokes` has, for each word, its colour and the positions of its letters.
  drawBox(sides, strokes) {
    const letters = sides.flat();
    const { edges, spots } = this.layOut(sides.map((side) => side.length));
    if (letters.length !== this.inputs.length) {
      this.inputs = letters.map((_, at) => this.letterField(at));
      this.part("letters").replaceChildren(...this.inputs);
    }
    this.inputs.forEach((input, at) => {
      input.value = letters[at];
      input.style.cssText = `left: ${spots[at].field[0]}%; top: ${spots[at].field[1]}%`;
    });
    const used = new Set(strokes.flatMap(({ positions }) => positions));
    const shapes = edges.map(([[x1, y1], [x2, y2]]) => this.shape("line", { class: "edge", x1, y1, x2, y2 }));
    for (const { positions, colour } of strokes) {
      const style = { gap: 0, head: 2.4, along: 0.68, class: "stroke", style: `--colour: ${colour}` };
      shapes.push(...positions.slice(1).map((at, nth) => this.arrow(spots[positions[nth]].peg, spots[at].peg, style)));
    }
    shapes.push(...spots.map(({ peg: [cx, cy] }, at) => this.shape("circle", { class: used.has(at) ? "peg used" : "peg", cx, cy, r: 1.4 })));
    strokes.forEach(({ positions, colour }, nth) => {
      if (!positions.length) return;
      const [x, y] = spots[positions[0]].peg;
      const number = Object.assign(this.shape("text", { x, y }), { textContent: nth + 1 });
      shapes.push(this.shape("circle", { cx: x, cy: y, r: 2.4, fill: colour }), number);
    });
    this.part("drawing").replaceChildren(...shapes);
  }

  // Typing moves on to the next letter, and a whole box can be pasted into any.
  letterField(at) {
    const focus = (by) => this.inputs[at + by]?.focus();
    const input = this.make("input", { autocomplete: "off", spellcheck: false, onfocus: () => input.select() });
    input.setAttribute("aria-label", `Letter ${at + 1}`);
    const take = (typed) => {
      const letters = [...typed.trim().normalize()];
      if (letters.length > 2) return this.onEvent("paste", typed);
      this.onEvent("letter", { at, letter: letters.at(-1) ?? "" });
      if (letters.length) (this.inputs[at + 1] ?? this.part("word")).focus();
    };
    input.oninput = (event) => event.isComposing || take(event.data ?? input.value);
    input.addEventListener("compositionend", (event) => take(event.data));
    input.onpaste = (event) => {
      event.preventDefault();
      take(event.clipboardData.getData("text"));
    };
    input.onkeydown = (event) => {
      const by = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Backspace: input.value ? 0 : -1 }[event.key];
      if (!by) return;
      if (event.key !== "Backspace") event.preventDefault();
      focus(by);
    };
    return input;
  }

  drawGame({ played, verdict, hints, texts, enabled, shown, isError, prompt }) {
    this.setTexts(texts);
    this.part("message").classList.toggle("bad", isError);
    this.part("word").placeholder = prompt;
    this.part("played").replaceChildren(
      ...played.flatMap(({ word, colour }, nth) => [nth ? " – " : "", this.make("span", { style: `--colour: ${colour}` }, word)]),
    );
    this.part("verdict").replaceChildren(...verdict.map(({ text, isBad }) => this.make("li", { className: isBad ? "bad" : "" }, text)));
    this.part("hints").replaceChildren(...hints.map((hint) => this.make("li", {}, hint)));
    for (const [id, isEnabled] of Object.entries(enabled)) this.part(id).disabled = !isEnabled;
    for (const [id, isShown] of Object.entries(shown)) this.part(id).hidden = !isShown;
  }

  drawChains(chains, chosen) {
    const key = JSON.stringify(chains);
    if (key !== this.chainsKey) {
      this.part("chains").replaceChildren(...chains.map(({ text, marks }, nth) => this.make(
        "li", { id: `chain-${nth}`, role: "option", onclick: () => this.onEvent("chain", nth) },
        this.make("span", { className: "grows" }, text), this.make("span", { className: "faint" }, marks),
      )));
    }
    this.chainsKey = key;
    this.select("chains", this.part(`chain-${chosen}`));
  }

  drawWordButtons(id, event, verb, words) {
    const list = this.part(id);
    if (list.dataset.words === words.join()) return;
    list.dataset.words = words.join();
    list.replaceChildren(...words.map((word) => this.make("button", { onclick: () => this.onEvent(event, word) }, `${verb} “${word}”`)));
  }
}
