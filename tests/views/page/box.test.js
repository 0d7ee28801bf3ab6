import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import * as game from "../../../lbfast/views/page/box/state.js";
import { MORE_FAULTS, chainRows, result, summary } from "../../../lbfast/views/page/box/wording.js";
import * as moves from "../../../lbfast/views/page/play/moves.js";
import { speaker } from "../../../lbfast/views/page/play/phrases.js";
import { faultOfWord, judgeTyping } from "../../../lbfast/views/page/play/rules.js";
import { spelled } from "../../../lbfast/views/page/play/spelling.js";
import { hinted, mostHints } from "../../../lbfast/views/page/site/days.js";
import { folderOf } from "../../../lbfast/views/page/site/loading.js";
import { better } from "../../../lbfast/views/page/site/progress.js";

const english = readFileSync(new URL("../../../lbfast/views/page/play/wording.json", import.meta.url));
const say = speaker({ ...JSON.parse(english), ...MORE_FAULTS });
const said = (fault) => (fault ? say(...fault) : "");
const BOX = { sides: ["ico", "mre", "gns", "apl"], spelling: {}, dictionary: null, refused: ["sail"] };
const playing = (played, word) => ({ ...game.EMPTY, isPlaying: true, box: "ico mre gns apl", played, word });

test("each broken rule has its reason", () => {
  const faults = [
    [[], "pig", ""],
    [[], "pit", "The box has no T."],
    [[], "pico", "I and C are on the same side."],
    [[], "moon", "O cannot follow itself."],
    [[], "pi", "A word needs 3 letters or more."],
    [[], "sail", "You marked SAIL as refused."],
    [["pig"], "lie", "The next word must start with G."],
    [["pilgrimage", "enclose"], "eon", "Every letter is already used."],
  ];
  for (const [played, word, fault] of faults) assert.equal(said(faultOfWord(BOX, played, word)), fault);
  assert.match(said(faultOfWord({ ...BOX, dictionary: ["lie"] }, [], "pig")), /not in this puzzle's/);
});

test("a word is drawn up to its first illegal move", () => {
  const { played, growing } = judgeTyping(BOX, [], "Pig, glicon");
  assert.deepEqual([played, growing], [["pig"], "gli"]);
});

test("words are played up to the first that is illegal, and the rest stay", () => {
  const { game: state, fault } = moves.enter(playing([], "PIG gal lie"), BOX);
  assert.deepEqual([state.played, state.word, said(fault)], [["pig"], "gal lie", "A and L are on the same side."]);
});

test("a clicked word starts on the last letter, whether or not that is clicked", () => {
  const word = (letter) => moves.addLetter(playing(["pig"], ""), BOX, letter).game.word;
  assert.deepEqual(["g", "o", "n"].map(word), ["g", "go", ""]);
});

test("taking words back loses none", () => {
  assert.deepEqual(moves.takeBack(playing(["pig", "gel", "lie"], "eo"), 1), { played: ["pig"], word: "gel lie eo" });
  assert.deepEqual(moves.deleteLetter(playing(["pig"], "")), { played: [], word: "pig" });
});

test("words are spelled as Python spells them", () => {
  const cases = JSON.parse(readFileSync(new URL("../../data/spellings.json", import.meta.url)));
  for (const one of cases) assert.equal(spelled(one.spelling, one.typed), one.spelled, one.typed);
});

test("a word that is spelled already is not respelled", () => {
  const box = { ...BOX, sides: ["q", "u", "i", "t"], spelling: { respell: { q: "qu" } } };
  for (const word of ["qit", "quit"]) assert.deepEqual(moves.enter(playing([], word), box).game.played, ["quit"]);
});

test("a box is shown as it is typed", () => {
  for (const text of ["ICO-MRE-G", "icomreg", "i c o m r e g"]) {
    assert.deepEqual(game.sidesSoFar(text), { sides: ["ico", "mre", "g  ", "   "], toCome: 5 });
  }
  assert.deepEqual(game.sidesSoFar("ab cd e"), { sides: ["ab", "cd", "e"], toCome: 0 });
  assert.deepEqual(
    ["ici", "ic3"].map((text) => game.sidesSoFar(text).toCome),
    [0, 0],
  );
});

test("the last release's addresses open", () => {
  const day = game.fromAddress({ box: "ico mre gns apl", played: "pig gel", day: "1" });
  assert.deepEqual(day, { ...playing(["pig", "gel"], ""), day: "ico mre gns apl" });
  assert.deepEqual(game.fromAddress({ box: "ico m_e g__ ___" }), { ...game.EMPTY, box: "ico m?e g" });
});

test("a chain is listed once, and is called common only if the list has ranks", () => {
  const [rare, safe] = [
    ["a", "b"],
    ["c", "d"],
  ].map((words) => ({ words, rare: words.filter((word) => word === "a") }));
  const all = { chain: rare.words, count: 2, chains: [rare, safe], safe, fewestLetters: safe, isRanked: false };
  const rows = chainRows(all).map(({ text, marks }) => `${text} ${marks}`);
  assert.deepEqual(rows, ["a* – b ", "c – d safe: only common words, fewest letters: 2"]);
  assert.deepEqual(
    [false, true].map((isRanked) => summary({ ...all, isRanked }).includes("commonest")),
    [false, true],
  );
  assert.equal(result(3, 2), "Solved in 3 words. It can be done in 2.");
});

test("a site's last hint leaves some of the answer to find", () => {
  const answer = ["pilgrimage", "enclose"];
  const shown = (hints) => hinted(answer, hints).map((word) => word.map((letter) => letter || "_").join(""));
  assert.deepEqual([1, 2, mostHints(answer)].map(shown), [
    ["__________", "_______"],
    ["p________e", "e______"],
    ["pilgr____e", "encl___"],
  ]);
});

test("no hint shows a whole word", () => {
  for (const short of ["a", "ax", "ape", "ship"]) {
    for (const answer of [
      [short, "productively"],
      ["productively", short],
      [short, short, short],
    ]) {
      assert.ok(hinted(answer, mostHints(answer)).every((word) => word.includes("")));
    }
  }
});

test("the best result is the one with least help, and then with fewest words", () => {
  const results = [
    [2, 0, false],
    [5, 0, false],
    [2, 3, false],
    [4, 1, false],
    [2, 0, true],
  ].map(([words, hints, sawAnswer]) => ({ words, hints, sawAnswer }));
  results.forEach((a, at) =>
    results.slice(at + 1).forEach((b) => assert.deepEqual([better(a, b), better(b, a)], [a, a])),
  );
});

test("a site has one folder, however its address ends", () => {
  assert.deepEqual([...new Set(["/a.b", "/a.b/", "/a.b/index", "/a.b/index.html"].map(folderOf))], ["/a.b/"]);
  assert.equal(folderOf("/"), "/");
});
