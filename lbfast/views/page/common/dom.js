// Finding, making and updating elements. Users' text is only ever set as text.

/** @typedef {{text: string, isBad?: boolean}} Note */

/** @type {(id: string) => HTMLElement} */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Any element that has a value.
 * @type {(id: string) => HTMLInputElement}
 */
export const field = (id) => /** @type {HTMLInputElement} */ (part(id));

/** What Python put in the page. */
export const readSetup = () => JSON.parse(part("setup").textContent);

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Record<string, string | number | null>} attributes of which the null are removed
 */
export function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, `${value}`);
  }
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number | null>} attributes
 * @param {...(Node | string)} children
 */
export function make(tag, attributes, ...children) {
  const element = withAttributes(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

/**
 * A text that is empty hides its element.
 * @param {Record<string, string>} texts by id
 */
export function setTexts(texts) {
  for (const [id, text] of Object.entries(texts)) {
    if (part(id).textContent !== text) part(id).textContent = text;
    part(id).hidden = !text;
  }
}

/**
 * Setting a field to the value that it has would end a keyboard's composing.
 * @param {Record<string, string>} values
 */
export function setValues(values) {
  for (const [id, value] of Object.entries(values)) if (field(id).value !== value) field(id).value = value;
}

/** @param {Record<string, unknown>} shown by id */
export function show(shown) {
  for (const [id, isShown] of Object.entries(shown)) part(id).hidden = !isShown;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fill an element, unless it was last filled from the same items, so that its children keep the focus.
 * @template Item
 * @param {string} id
 * @param {Item[]} items
 * @param {(item: Item, nth: number) => Node | Node[]} made
 * @returns {boolean} whether it changed
 */
export function fill(id, items, made) {
  const [key, children] = [JSON.stringify(items), document.createDocumentFragment()];
  if (drawnFrom.get(part(id)) === key) return false;
  drawnFrom.set(part(id), key);
  items.forEach((item, nth) => children.append(...[made(item, nth)].flat()));
  part(id).replaceChildren(children);
  return true;
}

/** @type {(id: string, notes: Note[]) => void} */
export function setNotes(id, notes) {
  fill(id, notes, ({ text, isBad }) => make("p", { class: isBad ? "bad" : "faint" }, text));
}

/**
 * Mark the chosen item of a list, and bring it into view.
 * @type {(id: string, itemId: string) => void}
 */
export function select(id, itemId) {
  const [list, item] = [part(id), document.getElementById(itemId)];
  const before = list.querySelector("[aria-selected]");
  if (before === item) return;
  before?.removeAttribute("aria-selected");
  withAttributes(list, { "aria-activedescendant": item && itemId });
  if (!item) return;
  item.setAttribute("aria-selected", "true");
  const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  list.scrollTop += Math.min(inner.top - outer.top, 0) + Math.max(inner.bottom - outer.bottom, 0);
}

/**
 * Dim what no longer answers what is typed.
 * @type {(id: string, isStale: boolean) => void}
 */
export function markStale(id, isStale) {
  withAttributes(part(id), { "aria-busy": isStale ? "true" : null });
}

/**
 * Draw, and if that removes or hides what has the focus, pass it to the first visible element of `homes`.
 * On a touch screen it goes to a field only from a field, since that would raise the keyboard.
 * @type {(draw: () => void, homes: string[]) => void}
 */
export function keepingFocus(draw, homes) {
  const before = document.activeElement;
  draw();
  const isVisible = before?.getClientRects().length && !before.closest("details:not([open]) div");
  if (isVisible && before !== document.body) return;
  const mayType = !matchMedia("(pointer: coarse)").matches || before === document.body || isField(before);
  const home = homes.map(part).find((element) => element.getClientRects().length && (mayType || !isField(element)));
  (home ?? part("main")).focus({ preventScroll: true });
}

/** @type {(element: EventTarget | null) => boolean} */
export const isField = (element) => element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
