// The link to the server.

import { sentence } from "./text.js";

/** @typedef {{message: string, canRetry: boolean}} Failure */

/**
 * One kind of question, of which only the latest counts. A new one cancels the last, and so the server's work.
 * @template Asked, Answer
 */
export class Question {
  /**
   * The last to be answered, which may not be the one now asked.
   * @type {{asked: Asked, answer: Answer} | null}
   */
  last = null;
  /**
   * Of the one now asked.
   * @type {Failure | null}
   */
  failure = null;
  #key = "null";
  #answeredKey = "";
  #request = new AbortController();

  /**
   * @param {string} route
   * @param {() => void} onChange called at a reply, and when a retry clears a failure
   */
  constructor(route, onChange) {
    this.route = route;
    this.onChange = onChange;
  }

  /** The answer to what is now asked, once it has come. */
  get answer() {
    return this.last && this.#key === this.#answeredKey ? this.last.answer : null;
  }

  get isPending() {
    return this.#key !== "null" && !this.answer && !this.failure;
  }

  /**
   * Asking the same again does nothing.
   * @param {Asked | null} asked null to ask nothing
   */
  ask(asked) {
    const key = JSON.stringify(asked);
    if (key === this.#key) return;
    this.#key = key;
    this.failure = null;
    this.#request.abort();
    if (this.isPending) this.#send();
  }

  /** @type {(asked: Asked, answer: Answer) => void} take an answer that came another way, so as not to ask */
  know(asked, answer) {
    [this.last, this.#answeredKey] = [{ asked, answer }, JSON.stringify(asked)];
  }

  retry() {
    if (!this.failure) return;
    this.failure = null;
    this.#send();
    this.onChange();
  }

  async #send() {
    const [body, { signal }] = [this.#key, (this.#request = new AbortController())];
    let [status, reply] = [0, /** @type {any} */ ({ error: "the server does not answer; is lbfast serve running?" })];
    try {
      const headers = { "Content-Type": "application/json" };
      const response = await fetch(`/api/${this.route}`, { method: "POST", headers, body, signal });
      [status, reply] = [response.status, await response.json()];
    } catch {
      // The reply stays as it was set above.
    }
    if (signal.aborted) return;
    if (status === 200) {
      this.last = { asked: JSON.parse(body), answer: reply };
      this.#answeredKey = body;
    } else {
      this.failure = { message: sentence(reply.error), canRetry: ![400, 413].includes(status) };
    }
    this.onChange();
  }
}

/**
 * Files go as bytes, so that the server reads their encodings as the command does.
 * @param {File} file
 * @returns {Promise<{file: string, name: string}>}
 */
export function fileQuestion(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve({ file: `${reader.result ?? ""}`.split(",")[1] ?? "", name: file.name });
    reader.readAsDataURL(file);
  });
}
