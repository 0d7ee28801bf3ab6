// Draws the whole page from what the user has typed and what is known about it.

import {
  field,
  fill,
  make,
  markStale,
  part,
  select,
  setNotes,
  setTexts,
  setValues,
  show,
  withAttributes,
} from "../common/dom.js";
import { drawBoard, drawCursor } from "./board.js";
import { GAME_WITH_SWAPS } from "./state.js";
import { hasDoubt } from "./tiles.js";
import { boardNotes, caption, filterCaption, rows, totals, tourCaption } from "./wording.js";
import { ORDERS, filters } from "./words.js";

/**
 * @import { Entry, Setup } from "./answers.js"
 * @import { Known } from "./source.js"
 * @import { State } from "./state.js"
 * @import { Tiles } from "./tiles.js"
 */

/**
 * @typedef {object} Scene
 * @property {Setup} setup
 * @property {State} state
 * @property {Known} known
 * @property {Tiles} tiles to draw
 * @property {boolean} areTyped whether those are the tiles of the typed text, and so can be edited
 * @property {number} cursor
 * @property {boolean} isPlaying whether the tour steps by itself
 * @property {string} fault why the last action was refused
 */

/**
 * The list as it is drawn.
 * @type {Entry[] | null}
 */
let drawnEntries = null;

/** @param {Scene} scene */
export function draw(scene) {
  const { setup, state, known, tiles, areTyped } = scene;
  const { solved, isCurrent, traces, step, failure } = known;
  const [isLive, hasWords] = [!setup.solved, Boolean(solved?.count)];
  const hasTour = isLive ? !state.swaps : Boolean(setup.tour);
  const trace = isCurrent ? (step ?? traces[state.path % traces.length]) : undefined;
  drawBoard(tiles, isCurrent || !areTyped ? solved : null, trace, state.editing);
  drawCursor(scene.cursor, tiles);
  field("keys").readOnly = !isLive;

  const titled = (/** @type {string} */ game) =>
    game.replaceAll("-", " ").replace(/\b\w/g, (first) => first.toUpperCase());
  fill("rules", Object.keys(setup.sides ?? {}), (game) => make("option", { value: game }, titled(game)));
  const orders = Object.keys(ORDERS).filter((order) => order !== "tour" || hasTour);
  fill("order", orders, (order) => make("option", { value: order }, ORDERS[order].name));
  const { board: text, rules, swaps, order, group, search } = state;
  setValues({ text, rules, swaps: `${swaps}`, order, group, search, step: state.step });
  part("text").style.height = "auto"; // so that it shrinks too
  part("text").style.height = `${part("text").scrollHeight + 2}px`;
  [field("common").checked, field("reverse").checked] = [state.common, state.reverse];
  withAttributes(part("text"), {
    "aria-invalid": (isCurrent ? hasDoubt(solved, "slip") : failure && !failure.canRetry) ? "true" : null,
  });
  withAttributes(part("step"), { "aria-invalid": /^\s*\d*\s*$/.test(state.step) ? null : "true" });
  withAttributes(part("previous"), { "aria-label": step ? "Previous step" : "Previous path" });
  withAttributes(part("next"), { "aria-label": step ? "Next step" : "Next path" });

  const faults = [scene.fault, state.badValue && "A value is a whole number, up to a million.", failure?.message];
  setNotes("notes", [
    ...faults.flatMap((fault) => (fault ? { text: fault, isBad: true } : [])),
    ...(solved && isCurrent ? boardNotes(solved) : []),
  ]);
  setTexts({
    "rules-name": setup.rules ?? "",
    totals: solved ? totals(solved) : "",
    filter: filterCaption(known, state),
    caption: caption(known, state),
    "tour-caption": tourCaption(known),
    play: known.tour ? (scene.isPlaying ? "Pause" : "Play") : "",
  });
  show({
    other: isLive,
    keys: !isLive || text.trim(),
    typing: isLive,
    open: isLive,
    swaps: rules === GAME_WITH_SWAPS,
    welcome: isLive && !text.trim(),
    "common-label": setup.hasRanks,
    "group-label": hasWords,
    "reverse-label": hasWords,
    "start-tour": hasWords && hasTour && !state.touring,
    guess: isLive && areTyped && tiles.cells.some(({ value }) => value),
    save: isLive && isCurrent && areTyped,
    clear: isLive && text,
    paths: solved,
    previous: step || traces.length > 1,
    next: step || traces.length > 1,
    tour: state.touring,
    retry: failure?.canRetry,
    finding: hasWords || search,
    counts: solved,
    "show-all": solved && filters(solved, state.cell),
    words: known.entries.length,
  });
  for (const id of ["words", "counts", "paths"]) markStale(id, known.isStale);
  markStale("frame", !areTyped && !isCurrent && Boolean(text.trim()));
  part("main").classList.toggle("unsure", hasDoubt(solved, "short"));
  drawEditor(scene);
  drawWords(known, state);
}

/** @param {Scene} scene */
function drawEditor({ setup, state, known: { solved }, tiles, areTyped }) {
  const cell = state.editing !== null && areTyped && !setup.solved ? tiles.cells[state.editing] : undefined;
  show({ editor: cell, "value-label": solved?.showsValues ?? true });
  if (!cell) return;
  setValues({ tile: cell.tile, value: state.badValue || cell.value, premium: cell.premium });
  const isIgnored = solved?.ignored.some((ignored) => ignored.cell === state.editing);
  withAttributes(part("tile"), { "aria-invalid": isIgnored ? "true" : null });
  withAttributes(part("value"), {
    "aria-invalid": state.badValue ? "true" : null,
    placeholder: solved?.values.flat()[state.editing ?? 0] ?? "",
  });
}

/** @type {(known: Known, state: State) => void} */
function drawWords({ solved, entries, entry }, state) {
  if (entries !== drawnEntries) {
    drawnEntries = entries;
    const hasChanged = fill(
      "words",
      solved ? rows(solved, entries, state) : [],
      ({ heading, word, figure, points }) => [
        ...(heading ? [make("li", { class: "heading", role: "presentation" }, heading)] : []),
        make(
          "li",
          { id: `word-${word}`, role: "option", "data-item": word },
          make("span", { class: "word grows" }, word),
          make("span", { class: "faint" }, figure),
          make("span", { class: "points" }, `${points}`),
        ),
      ],
    );
    if (hasChanged) part("words").scrollTop = 0;
  }
  select("words", `word-${entry?.word ?? ""}`);
}
