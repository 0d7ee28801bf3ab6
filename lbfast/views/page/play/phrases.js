// Puts values into the phrases of wording.json.

/**
 * A phrase has blanks such as {letter}. One with {count} may have a form for each of its language's plurals.
 * @typedef {Record<string, string | Record<string, string>>} Wording
 */

/** @typedef {(name: string, values?: Record<string, string | number>) => string} Say */

/** @type {(wording: Wording) => Say} */
export function speaker(wording) {
  const language = `${wording.language}`;
  const plurals = new Intl.PluralRules(language);
  return (name, values = {}) => {
    const phrase = wording[name];
    const form = typeof phrase === "string" ? phrase : (phrase[plurals.select(Number(values.count))] ?? phrase.other);
    return form.replace(/\{(\w+)\}/g, (_, blank) => values[blank].toLocaleString(language));
  };
}
