// Spells a typed word as lbfast/lexicon/text/_spelling.py does. Both are tested on tests/data/spellings.json.

import { normalised, withoutAccents } from "../common/text.js";

/**
 * How a word list spells what is typed.
 * @typedef {{foldAccents?: boolean | string, respell?: Record<string, string>}} Spelling
 */

/**
 * Letters of `alphabet` are never folded, and if it has ı, I is the capital of that.
 * @type {(spelling: Spelling, typed: string, alphabet?: string) => string}
 */
export function spelled({ foldAccents = false, respell = {} }, typed, alphabet = "") {
  const word = normalised(respelled(typed.normalize(), respell), alphabet);
  if (foldAccents === false) return word;
  const kept = alphabet + (foldAccents === true ? "" : foldAccents);
  return [...word].map((letter) => (kept.includes(letter) ? letter : withoutAccents(letter))).join("");
}

/**
 * In one pass, with the longest key first. A key in lower case stands for its capitals too.
 * @type {(text: string, respell: Record<string, string>) => string}
 */
function respelled(text, respell) {
  const capitalised = Object.entries(respell).flatMap(([old, letters]) => {
    const forms = [old.toUpperCase(), old.replace(/^./u, (first) => first.toUpperCase()), old.replaceAll("ß", "ẞ")];
    return forms.filter((form) => form.toLowerCase() === old).map((form) => [form, letters]);
  });
  const all = { ...Object.fromEntries(capitalised), ...respell };
  const keys = Object.keys(all).sort((a, b) => b.length - a.length);
  const pattern = keys.map((key) => key.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|");
  return keys.length ? text.replace(new RegExp(pattern, "gu"), (old) => all[old]) : text;
}
