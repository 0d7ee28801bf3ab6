// Small helpers for text and numbers.

/** @type {(number: number, noun: string) => string} */
export const plural = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/**
 * The nearest index that a list of `length` has.
 * @type {(index: number, length: number) => number}
 */
export const clamp = (index, length) => Math.max(0, Math.min(index, length - 1));

/**
 * A whole number from the address, or 0.
 * @type {(text: string | undefined) => number}
 */
export const wholeNumber = (text) => (/^\d{1,9}$/.test(text ?? "") ? Number(text) : 0);

/**
 * A letter for a letter, so ß stays. Where `alphabet` has ı, i becomes İ.
 * @param {string} text
 */
export function capitals(text, alphabet = "") {
  const dotted = alphabet.includes("ı") ? text.replaceAll("i", "İ") : text;
  return [...dotted].map((letter) => ([...letter.toUpperCase()].length === 1 ? letter.toUpperCase() : letter)).join("");
}

/**
 * As lbfast spells: in lower case, composed, and with no joiners. Where `alphabet` has ı, I is its capital.
 * @param {string} text
 */
export function normalised(text, alphabet = "") {
  const lower = (alphabet.includes("ı") ? text.normalize().replaceAll("I", "ı") : text).toLowerCase();
  return lower
    .replace(/\u200c|\u200d/g, "")
    .replaceAll("i\u0307", "i")
    .normalize()
    .replaceAll("ς", "σ");
}

const ACCENTS = /[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u064b-\u0652\u0670]/g;
/**
 * Strokes and ligatures, which decomposing leaves whole.
 * @type {Record<string, string>}
 */
const UNDECOMPOSED = { ø: "o", ł: "l", đ: "d", ħ: "h", ŧ: "t", œ: "oe", ĳ: "ij" };
const LIGATURES = /[ﬀ-ﬆ]/g;

/** @param {string} text in lower case */
export function withoutAccents(text) {
  const bare = text.normalize("NFD").replace(ACCENTS, "").normalize();
  return bare
    .replace(/[øłđħŧœĳ]/g, (letter) => UNDECOMPOSED[letter])
    .replace(LIGATURES, (one) => one.normalize("NFKC"));
}

/** The user's date, as in 2027-01-03. */
export function today() {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);
}

/**
 * One of lbfast's messages, with a capital and a full stop.
 * @type {(message: string) => string}
 */
export const sentence = (message) => message.replace(/^./, (first) => first.toUpperCase()).replace(/(?<![.?])$/, ".");
