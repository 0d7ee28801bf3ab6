// The address bar holds a page's state, so that reload, Back and bookmarks bring it back.

/** @typedef {Record<string, string | undefined>} Fields */

/**
 * Whether a change is a step for Back to undo. Changes with the same text, such as the keys typed into one
 * field, share a step until there is a pause.
 * @typedef {boolean | string} Step
 */

const PAUSE = 1000; // milliseconds, as are the rest
// Safari throws after 100 changes in 10 s. So after 50, those that make no step come a few to a second.
const PERIOD = 10_000;
const PROMPT_CHANGES = 50;
const SLOW_GAP = 250;

export class Address {
  /** @type {{hash: string, isStep: boolean} | null} */
  #waiting = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {number[]} */
  #changeTimes = [];
  #burst = { step: /** @type {Step} */ (false), time: 0 };

  /** @param {() => void} onMove called after Back, Forward or an edit of the address */
  constructor(onMove) {
    addEventListener("popstate", () => {
      this.#waiting = null;
      this.#burst.step = false;
      onMove();
    });
  }

  /** @returns {Fields} */
  read() {
    return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  }

  /**
   * @param {Record<string, string | number | boolean>} fields of which the empty, zero and false are left out
   * @param {Step} step
   */
  write(fields, step) {
    const kept = Object.entries(fields).filter(([, value]) => value);
    const hash = `#${new URLSearchParams(kept.map(([name, value]) => [name, value === true ? "1" : `${value}`]))}`;
    if (hash === (this.#waiting?.hash ?? (location.hash || "#"))) return;
    const continues = typeof step === "string" && step === this.#burst.step && Date.now() - this.#burst.time < PAUSE;
    if (step) this.#burst = { step, time: Date.now() };
    const isStep = Boolean(step) && !continues;
    if (isStep) this.#flush(); // so that the last step ends where it should
    this.#waiting = { hash, isStep: isStep || Boolean(this.#waiting?.isStep) };
    this.#changeTimes = this.#changeTimes.filter((time) => Date.now() - time < PERIOD);
    if (isStep || this.#changeTimes.length < PROMPT_CHANGES) this.#flush();
    else this.#timer ??= setTimeout(() => this.#flush(), SLOW_GAP);
  }

  #flush() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#waiting) return;
    try {
      history[this.#waiting.isStep ? "pushState" : "replaceState"](null, "", this.#waiting.hash);
      this.#changeTimes.push(Date.now());
      this.#waiting = null;
    } catch {
      this.#timer = setTimeout(() => this.#flush(), PAUSE);
    }
  }
}

/**
 * The step for an edit of a field. Deleting starts a new one, so Back brings back what was deleted.
 * @type {(field: string, before: string, after: string) => Step}
 */
export const typingStep = (field, before, after) => `${field} ${after.length < before.length ? "deleted" : "typed"}`;
