import assert from "node:assert/strict";
import { test } from "node:test";

import { fromAddress, withGame } from "../../../lbfast/views/page/grid/state.js";
import { backspace, emptyTiles, follow, withCell, written } from "../../../lbfast/views/page/grid/tiles.js";
import { listed, stepOf } from "../../../lbfast/views/page/grid/words.js";

const SETUP = { games: ["wordament", "spellcast"], hasRanks: true };

/** The tiles after the field has held each text in turn. */
function typed(...texts) {
  const start = { ...emptyTiles("wordament"), cursor: 0 };
  return texts.reduce((typing, text, nth) => follow(typing, 0, texts[nth - 1] ?? "", text), start);
}

test("letters fill the tiles, and then digits their values", () => {
  assert.equal(written(typed("pers latg sine ters 4122322422222122")), "pers latg sine ters\n4122 3224 2222 2122");
  assert.equal(written(typed("perslatgsinetersa")), "pers latg sine ters a...");
});

test("a keyboard may rewrite what it is composing", () => {
  assert.equal(written(typed("pe", "per", "pear", "pe\u0301", "pé l")), "pél. .... .... ....");
  const board = "perslatgsineters";
  assert.deepEqual(typed(`${board}41`, board.slice(0, -1), `${board.slice(0, -1)}x`), typed(`${board.slice(0, -1)}x`));
});

test("Backspace wipes the tile before the cursor", () => {
  assert.deepEqual(backspace(typed("per")), typed("pe"));
  assert.deepEqual(backspace(typed("")), typed(""));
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
