// What keys do to one tile. A *run* is the keys typed with no pause between them. It is always applied to the
// tile as it was before, so taking a key back brings back what was there.

/** @import { Cell } from "./tiles.js" */

const MOST_DIGITS = 2;

/**
 * A run is a tile, its value, or both: e, a/e, 10, qu10. Any other changes nothing, and has a fault.
 * @type {(run: string) => {changes: Partial<Cell>, fault: string}}
 */
export function typed(run) {
  const [, tile, value] = /^([^\d\s,;|]*)(\d*)\s*$/.exec(run.normalize().trimStart()) ?? [];
  if (value === undefined || value.length > MOST_DIGITS) {
    return { changes: {}, fault: "Keys here change one tile, and a value of up to two digits. Use the text for more." };
  }
  return { changes: { ...(tile && { tile: tile === "." ? "" : tile }), ...(value && { value }) }, fault: "" };
}
