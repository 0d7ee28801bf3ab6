// What both pages share: the link to the server, the address bar, and making elements.

// Each kind of question has one request out. A newer one cancels it, which stops the server's work too.
class Server {
  constructor() {
    this.pending = new Map();
  }

  cancel(...kinds) {
    for (const kind of kinds) this.pending.get(kind)?.abort();
  }

  // The answer, which has `error` if there is none; or null if the question was cancelled.
  async ask(kind, question) {
    this.cancel(kind);
    const request = new AbortController();
    this.pending.set(kind, request);
    try {
      const response = await fetch(`/api/${kind}`, {
        method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(question), signal: request.signal,
      });
      const answer = await response.json();
      return request.signal.aborted ? null : answer;
    } catch {
      return request.signal.aborted ? null : { error: "The server does not answer. Is lbfast serve still running?" };
    }
  }

  // Files go as bytes, so that the server reads their encodings as the command does.
  async askAboutFile(kind, file) {
    const address = await new Promise((resolve) => {
      const reader = new FileReader();
      reader.onloadend = () => resolve(reader.result ?? "");
      reader.readAsDataURL(file);
    });
    return this.ask(kind, { file: address.slice(address.indexOf(",") + 1) });
  }
}

// The state that reload and Back bring back. A burst of typing makes one step in the history.
class Address {
  static PAUSE_MILLISECONDS = 1000;

  constructor(onChange) {
    this.written = -Infinity;
    addEventListener("popstate", () => {
      this.written = -Infinity;
      onChange();
    });
  }

  read() {
    return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  }

  write(state, { isStep, isTyping = false }) {
    const hash = `#${new URLSearchParams(Object.entries(state).filter(([, value]) => value))}`;
    if (hash === (location.hash || "#")) return;
    const continues = isTyping && performance.now() - this.written < Address.PAUSE_MILLISECONDS;
    history[isStep && !continues ? "pushState" : "replaceState"](null, "", hash);
    if (isStep) this.written = isTyping ? performance.now() : -Infinity;
  }
}

// Views draw what they are given and raise events. They hold no choices, and set users' text only as text.
class View {
  constructor() {
    this.onEvent = () => {};
  }

  part(id) {
    return document.getElementById(id);
  }

  make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  shape(tag, attributes) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return element;
  }

  // A line that stops `gap` short of each end, and its arrowhead at `along` of the way.
  arrow([fromX, fromY], [toX, toY], { gap, head, along, ...style }) {
    const length = Math.hypot(toX - fromX, toY - fromY) || 1;
    const [x, y] = [(toX - fromX) / length, (toY - fromY) / length];
    const at = (forward, aside = 0) => `${fromX + x * forward - y * aside} ${fromY + y * forward + x * aside}`;
    const tip = gap + (length - 2 * gap) * along;
    const barbs = `M${at(tip - head, head * 0.6)}L${at(tip)}L${at(tip - head, -head * 0.6)}Z`;
    return this.shape("path", { d: `M${at(gap)}L${at(length - gap)}${barbs}`, ...style });
  }

  onClicks(events) {
    for (const [id, event] of Object.entries(events)) this.part(id).onclick = () => this.onEvent(...event);
  }

  onKeys(id, events) {
    this.part(id).onkeydown = (event) => {
      if (!Object.hasOwn(events, event.key)) return;
      event.preventDefault();
      this.onEvent(...events[event.key]);
    };
  }

  onFile(button, name) {
    const input = this.part("file");
    this.part(button).onclick = () => input.click();
    input.onchange = () => {
      if (input.files.length) this.onEvent(name, input.files[0]);
      input.value = "";
    };
  }

  setTexts(texts) {
    for (const [id, text] of Object.entries(texts)) {
      if (this.part(id).textContent !== text) this.part(id).textContent = text;
    }
  }

  // Setting a field to the value that it has would move its cursor.
  setValues(values) {
    for (const [id, value] of Object.entries(values)) {
      if (this.part(id).value !== String(value)) this.part(id).value = value;
    }
  }

  // Mark the chosen item of a list, and bring it into view without moving the page.
  select(id, item) {
    const list = this.part(id);
    const before = list.querySelector("[aria-selected]");
    if (before === item) return;
    before?.removeAttribute("aria-selected");
    list.setAttribute("aria-activedescendant", item?.id ?? "");
    if (!item) return;
    item.setAttribute("aria-selected", "true");
    const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
    list.scrollTop += Math.min(inner.top - outer.top, 0) + Math.max(inner.bottom - outer.bottom, 0);
  }
}

function clamp(index, length) {
  return Math.max(0, Math.min(index, length - 1));
}

function plural(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

function readSetup() {
  return JSON.parse(document.getElementById("setup").textContent);
}
