// Turns keys and taps into moves, for any page that has the word field and the box.

import { typingStep } from "../common/address.js";
import { field, isField, part } from "../common/dom.js";
import { onClicks, onItem, onSubmit } from "../common/events.js";
import { addLetter, deleteLetter, linked, takeBack } from "./moves.js";

/**
 * @import { Step } from "../common/address.js"
 * @import { Game } from "./moves.js"
 * @import { Box, Fault } from "./rules.js"
 */

/**
 * @typedef {object} Page
 * @property {Game} state
 * @property {Box | null} box
 * @property {(game: Game, step?: Step, fault?: Fault) => void} move
 * @property {(text: string) => void} enter
 */

/** @param {Page} page */
export function listenToPlay(page) {
  const undo = () => page.move(takeBack(page.state, -1));
  listenToTyping(page);
  onSubmit("entry", () => page.enter(page.state.word));
  onClicks({ delete: () => page.move(deleteLetter(page.state), "word deleted"), undo });
  part("word").addEventListener("keydown", (event) => {
    if (event.key !== "Backspace" || page.state.word || event.repeat) return;
    event.preventDefault();
    undo();
  });
  onItem("pegs", (letter, { pointerType }) => {
    if (!page.box || part("entry").hidden) return;
    const { game, fault } = addLetter(page.state, page.box, letter);
    page.move(game, "word typed", fault);
    if (pointerType !== "touch") field("word").focus();
  });
  // A letter typed while a button has the focus goes to the first field.
  document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
    if (!/^(\p{L}|Dead|Process)$/u.test(key) || isField(target) || ctrlKey || metaKey) return;
    if (target instanceof HTMLSelectElement || document.querySelector("dialog[open]")) return;
    /** @type {HTMLElement | null} */ (document.querySelector("form:not([hidden]) input"))?.focus();
  });
}

/**
 * A new word gets its linking letter. Changing the field would end a keyboard's composing, so that is awaited.
 * @param {Page} page
 */
function listenToTyping(page) {
  let isNewWord = false;
  const read = (/** @type {boolean} */ isComposing) => {
    const [{ played, word: before }, typed] = [page.state, field("word").value];
    isNewWord ||= !before;
    const word = isNewWord && !isComposing && page.box ? linked(played, page.box, typed) : typed;
    isNewWord &&= isComposing;
    page.move({ played, word }, typingStep("word", before, word));
  };
  part("word").addEventListener("input", (event) => read(Boolean(/** @type {InputEvent} */ (event).isComposing)));
  part("word").addEventListener("compositionend", () => read(false));
}
