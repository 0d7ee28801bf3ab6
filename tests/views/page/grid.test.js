import assert from "node:assert/strict";
import { test } from "node:test";

import { fromAddress, withGame } from "../../../lbfast/views/page/grid/state.js";
import { withCell, written } from "../../../lbfast/views/page/grid/tiles.js";
import { typed } from "../../../lbfast/views/page/grid/typing.js";
import { listed, stepOf } from "../../../lbfast/views/page/grid/words.js";

const SETUP = { sides: { wordament: 4, spellcast: 5 }, hasRanks: true };

test("keys on a tile are that tile, its value or both, and nothing more", () => {
  const changes = ["a/e", "10", "qu10 ", ".", "412232", "pers latg", "1a"].map((run) => typed(run).changes);
  assert.deepEqual(changes, [{ tile: "a/e" }, { value: "10" }, { tile: "qu", value: "10" }, { tile: "" }, {}, {}, {}]);
  assert.match(typed("412").fault, /one tile/);
});

test("a tile that could be misread is quoted", () => {
  const tiles = { cells: [..."ab"].map((tile) => ({ tile, value: "", premium: "" })), width: 2 };
  assert.equal(written(withCell(tiles, 1, { tile: 'x"', premium: "TW" })), '"a","x"""\n\n"?","?"\n\n"-","TW"');
});

const SOLVED = {
  board: [["t"]],
  labels: ["T", "."],
  words: Object.entries({ étés: 9, tête: 8, été: 7, ete: 6 }).map(([word, points]) => ({ word, points, path: [0] })),
  through: [[1, 2], []],
};
const words = (choices) => listed(SOLVED, null, { ...fromAddress({}, SETUP), ...choices }).map(({ word }) => word);

test("a search ignores accents, and the exact word comes first", () => {
  assert.deepEqual(words({ search: " ETE" }), ["ete", "été", "étés", "tête"]);
  assert.deepEqual(words({ search: "été", reverse: true }), ["été", "ete", "tête", "étés"]);
});

test("a tile filters the list, and a hole does not", () => {
  assert.deepEqual(
    [words({ cell: 0 }), words({ cell: 1 }), words({ cell: 9 })],
    [["tête", "été"], words({}), words({})],
  );
});

test("reversing turns the groups round too", () => {
  assert.deepEqual(words({ group: "letter", reverse: true }), words({ group: "letter" }).reverse());
});

test("a step out of range is the nearest", () => {
  assert.deepEqual(
    ["", "0", " 2", "99", "x"].map((text) => stepOf({ steps: [1, 2, 3] }, text)),
    [0, 0, 1, 2, 0],
  );
});

test("an address cannot ask for what does not exist", () => {
  const fields = { rules: "chess", swaps: "2", order: "constructor", group: "toString", path: "-1" };
  assert.deepEqual(fromAddress(fields, SETUP), fromAddress({}, SETUP));
  const touring = fromAddress({ rules: "spellcast", order: "tour", touring: "1" }, SETUP);
  assert.deepEqual(withGame(touring, "spellcast", 2), fromAddress({ rules: "spellcast", swaps: "2" }, SETUP));
});
