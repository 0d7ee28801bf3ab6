// Listening to controls.

import { field, part } from "./dom.js";

const DOUBLE_TAP = 400; // milliseconds
const SAME_SPOT = 30; // pixels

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

/**
 * Swallow the second half of a double click or tap, and the repeats of a held key, on these elements. The first
 * half may have been on another, which has since moved away.
 * @param {string[]} ids
 */
export function ignoreRepeats(ids) {
  let last = { timeStamp: -Infinity, clientX: 0, clientY: 0 };
  /** @type {(event: Event, isRepeat: boolean) => void} */
  const swallow = (event, isRepeat) => {
    if (!isRepeat || !ids.some((id) => part(id).contains(/** @type {Node} */ (event.target)))) return;
    event.preventDefault();
    event.stopPropagation();
  };
  const onClick = (/** @type {PointerEvent} */ event) => {
    const isNear = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < SAME_SPOT;
    const isSoon = event.pointerType === "touch" && event.timeStamp - last.timeStamp < DOUBLE_TAP;
    swallow(event, event.detail > 1 || (isNear && isSoon));
    last = event;
  };
  document.addEventListener("click", onClick, { capture: true });
  document.addEventListener("keydown", (event) => swallow(event, event.repeat && event.key === "Enter"), {
    capture: true,
  });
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

/**
 * So that typing replaces what a field holds.
 * @param {string} id
 */
export function selectOnFocus(id) {
  field(id).addEventListener("focus", () => field(id).select());
  field(id).addEventListener("mousedown", (event) => {
    if (document.activeElement === field(id)) return;
    event.preventDefault(); // or the click would put a caret there
    field(id).focus();
  });
}
