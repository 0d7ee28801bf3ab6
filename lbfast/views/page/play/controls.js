// Turns keys, taps and drags into moves, for any page that has the word field and the box.

import { typingStep } from "../common/address.js";
import { field, isField, part } from "../common/dom.js";
import { onClicks, onInputs, onSubmit } from "../common/events.js";
import { addLetter, deleteLetter, takeBack } from "./moves.js";
import { listenToLetters } from "./touching.js";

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
  onInputs({
    word: (word) => page.move({ played: page.state.played, word }, typingStep("word", page.state.word, word)),
  });
  onSubmit("entry", () => page.enter(page.state.word));
  onClicks({ delete: () => page.move(deleteLetter(page.state), "word deleted"), undo });
  part("word").addEventListener("keydown", (event) => {
    if (event.key !== "Backspace" || page.state.word || event.repeat) return;
    event.preventDefault();
    undo();
  });
  listenToLetters(
    () => page.box?.sides ?? [],
    (letter, isTap) => {
      if (!page.box || part("entry").hidden) return;
      const { game, fault } = addLetter(page.state, page.box, letter);
      if (isTap || !fault) page.move(game, "word typed", fault);
    },
  );
  keepTheKeyboardOnTheWord();
}

/** So that Enter plays the word, and does not press again whatever was clicked last. */
function keepTheKeyboardOnTheWord() {
  const canType = () => !part("entry").hidden && !matchMedia("(pointer: coarse)").matches;
  part("main").addEventListener("mousedown", (event) => {
    if (!(event.target instanceof HTMLButtonElement) || part("entry").hidden) return;
    event.preventDefault();
    if (canType()) field("word").focus({ preventScroll: true });
  });
  // A letter typed while a button has the focus goes to the first field.
  document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
    if (!/^(\p{L}|Dead|Process)$/u.test(key) || isField(target) || ctrlKey || metaKey) return;
    if (target instanceof HTMLSelectElement || document.querySelector("dialog[open]")) return;
    /** @type {HTMLElement | null} */ (document.querySelector("form:not([hidden]) input"))?.focus();
  });
}
