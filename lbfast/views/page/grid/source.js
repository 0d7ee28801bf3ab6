// Where answers come from: the server, or for `grid --html` the page itself.

import { Question } from "../common/question.js";
import { filters, listed, pathsOf, stepOf } from "./words.js";

/**
 * @import { Failure } from "../common/question.js"
 * @import { Entry, Paths, Setup, Solved, Tour } from "./answers.js"
 * @import { State } from "./state.js"
 */

/**
 * All that is known about a state.
 * @typedef {object} Known
 * @property {Solved | null} solved the latest board to be solved
 * @property {boolean} isCurrent whether that is the one typed
 * @property {boolean} isStale whether the list is for something other than what is typed
 * @property {Entry[]} entries to list
 * @property {number} matches of which those are the best
 * @property {Entry | undefined} entry the chosen word
 * @property {Paths | null} paths all of that word's
 * @property {Paths["paths"]} traces those of them that can be stepped through
 * @property {Tour | null} tour
 * @property {Tour["steps"][number] | undefined} step of the tour, if one is traced
 * @property {Failure | null} failure
 */

export class Source {
  /** @type {{from: unknown[], entries: Entry[]}} */
  #list = { from: [], entries: [] };

  /**
   * @param {Setup} setup
   * @param {() => void} onChange
   */
  constructor(setup, onChange) {
    this.setup = setup;
    /** @type {Question<object, Solved>} */
    this.board = new Question("grid", onChange);
    /** @type {Question<object, Solved>} */
    this.search = new Question("grid/search", onChange);
    /** @type {Question<object, Paths>} */
    this.paths = new Question("grid/paths", onChange);
    /** @type {Question<object, Tour>} */
    this.tour = new Question("grid/tour", onChange);
    this.questions = [this.board, this.search, this.paths, this.tour];
  }

  /**
   * Ask whatever `state` needs, and return what is known so far.
   * @type {(state: State) => Known}
   */
  about(state) {
    const [{ setup }, { board, rules, swaps, common, search }] = [this, state];
    const asked = !setup.solved && board.trim() ? { board, rules, swaps, common } : null;
    this.board.ask(asked);
    const current = setup.solved ?? this.board.answer;
    const solved = current ?? (asked && this.board.last?.answer) ?? null;
    /** @type {(isNeeded: unknown, more?: object) => object | null} */
    const followUp = (isNeeded, more) => (asked && current && isNeeded ? { ...asked, ...more } : null);

    const cell = solved && filters(solved, state.cell) ? state.cell : null;
    const isCut = solved && solved.words.length < solved.count;
    const isFiltered = search.trim() || cell !== null;
    this.search.ask(followUp(isCut && isFiltered, { search, cell }));
    this.tour.ask(followUp(state.touring || state.order === "tour"));
    const tour = setup.tour ?? this.tour.answer;
    const entries = this.#listed(this.search.answer ?? solved, tour, state);

    const step = tour && state.touring ? tour.steps[stepOf(tour, state.step)] : undefined;
    const chosen = entries.find(({ word }) => word === (step?.words[0] ?? state.word));
    const entry = step ? chosen : (chosen ?? entries[0]);
    this.paths.ask(followUp(entry && !step && !swaps, { word: entry?.word }));
    const paths =
      entry && setup.paths && Object.hasOwn(setup.paths, entry.word) ? setup.paths[entry.word] : this.paths.answer;

    const isWaiting = this.search.isPending || this.search.failure || (state.order === "tour" && !tour);
    return {
      solved,
      isCurrent: Boolean(current),
      isStale: Boolean(solved && (!current || isWaiting)),
      entries,
      matches: this.search.answer?.matches ?? (isCut && !isFiltered ? solved.count : entries.length),
      entry,
      paths,
      traces: entry ? pathsOf(entry, paths, cell, state.group === "start") : [],
      tour,
      step,
      failure: this.questions.find(({ failure }) => failure)?.failure ?? null,
    };
  }

  retry() {
    for (const question of this.questions) question.retry();
  }

  /**
   * The same array while nothing that it depends on changes.
   * @type {(solved: Solved | null, tour: Tour | null, state: State) => Entry[]}
   */
  #listed(solved, tour, state) {
    const from = [solved, tour, state.order, state.group, state.reverse, state.search, state.cell];
    if (from.some((part, nth) => part !== this.#list.from[nth])) {
      this.#list = { from, entries: solved ? listed(solved, tour, state) : [] };
    }
    return this.#list.entries;
  }
}
