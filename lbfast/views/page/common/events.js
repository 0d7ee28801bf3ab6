// Listening to controls.

import { field, part } from "./dom.js";

const DOUBLE_TAP = 400; // milliseconds

/** @param {Record<string, () => void>} actions by id */
export function onClicks(actions) {
  for (const [id, action] of Object.entries(actions)) part(id).addEventListener("click", () => action());
}

/** @param {Record<string, (value: string) => void>} actions by id */
export function onInputs(actions) {
  for (const [id, action] of Object.entries(actions)) part(id).addEventListener("input", () => action(field(id).value));
}

/** @type {(id: string, actions: Record<string, () => void>) => void} */
export function onKeys(id, actions) {
  part(id).addEventListener("keydown", (event) => {
    if (!Object.hasOwn(actions, event.key) || event.isComposing || event.altKey || event.metaKey) return;
    event.preventDefault();
    actions[event.key]();
  });
}

/** @type {(id: string, action: () => void) => void} */
export function onSubmit(id, action) {
  part(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/**
 * A click on a child that has `data-item`.
 * @type {(id: string, action: (item: string, event: PointerEvent) => void) => void}
 */
export function onItem(id, action) {
  part(id).addEventListener("click", (event) => {
    const item = /** @type {Element} */ (event.target).closest("[data-item]")?.getAttribute("data-item");
    if (typeof item === "string") action(item, /** @type {PointerEvent} */ (event));
  });
}

let lastTap = -Infinity;

/**
 * Whether this is the second half of a double click or tap.
 * @param {PointerEvent} event
 */
export function isRepeat(event) {
  const isSoon = event.pointerType === "touch" && event.timeStamp - lastTap < DOUBLE_TAP;
  lastTap = event.timeStamp;
  return event.detail > 1 || isSoon;
}

/** @type {(buttons: string[], action: (file: File) => void) => void} */
export function onFile(buttons, action) {
  const input = field("file");
  for (const id of buttons) part(id).addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    if (input.files?.length) action(input.files[0]);
    input.value = "";
  });
}

/** Close the menu at Escape, at a click on one of its buttons, and at a click or a key outside it. */
export function closeMenuWhenDone() {
  const menu = /** @type {HTMLDetailsElement} */ (part("menu"));
  const close = () => {
    if (menu.contains(document.activeElement)) menu.querySelector("summary")?.focus();
    menu.open = false;
  };
  for (const kind of ["click", "focusin"]) {
    document.addEventListener(kind, ({ target }) => {
      const isInside = menu.contains(/** @type {Node} */ (target));
      if (!isInside || (kind === "click" && target instanceof HTMLButtonElement)) close();
    });
  }
  onKeys("menu", { Escape: close });
}
