// A box, the words played in it, and how much the user has asked to see. It knows nothing of the page or the server.
const GAP = "_";  // a letter not yet typed
const EMPTY_SIDES = "___ ___ ___ ___";
const CHAINS_AT_ONCE = 20;

class BoxModel {
  constructor() {
    this.refused = [];
    this.answer = null;  // the server's, for the present box
    this.setBox(EMPTY_SIDES);
  }

  // A new box starts with its answers hidden. `puzzle` is the day's own words and answer, if one was opened.
  setBox(text, puzzle = null) {
    const sides = text.trim().split(/\s+/).map((side) => [...side]);
    Object.assign(this, { sides, puzzle, answer: null, isRevealed: false });
    this.setPlayed([]);
  }

  setPlayed(played) {
    Object.assign(this, { played, hints: 0, limit: CHAINS_AT_ONCE, chosen: null });
  }

  setLetter(at, letter) {
    let nth = 0;
    this.setBox(this.sides.map((side) => side.map((old) => (nth++ === at ? letter || GAP : old)).join("")).join(" "));
  }

  get text() {
    return this.sides.map((side) => side.join("")).join(" ");
  }

  get isComplete() {
    return !this.text.includes(GAP);
  }

  // The ranked chains, with the safe one beside the best if that has a rare word.
  get chains() {
    const { chains = [], safe } = (this.isRevealed && this.answer?.answers) || {};
    if (!safe || !chains[0]?.rare.length) return chains;
    return [chains[0], { ...safe, isSafe: true }, ...chains.slice(1).filter(({ words }) => words.join() !== safe.words.join())];
  }

  get drawn() {
    return this.chains[this.chosen]?.words ?? this.answer?.played ?? [];
  }

  moveChain(by) {
    if (this.chains.length) this.chosen = clamp((this.chosen ?? -1) + by, this.chains.length);
  }

  refuse(word) {
    this.refused = [...new Set([...this.refused, word])];
    const at = this.answer?.played.indexOf(word) ?? -1;
    this.setPlayed(at < 0 ? this.played : this.played.slice(0, at));
  }

  restore(word) {
    this.refused = this.refused.filter((other) => other !== word);
  }
}
