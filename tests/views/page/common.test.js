import assert from "node:assert/strict";
import { test } from "node:test";

import { Address, typingStep } from "../../../lbfast/views/page/common/address.js";
import { Question } from "../../../lbfast/views/page/common/question.js";
import { capitals, normalised } from "../../../lbfast/views/page/common/text.js";

/** An Address on a history that, like Safari's, throws after `most` changes in 10 s. */
function safari({ mock }, most = 100) {
  mock.timers.enable({ apis: ["setTimeout", "Date"] });
  const [steps, times] = [[""], []];
  const change = (by) => (_memo, _title, hash) => {
    if (times.filter((time) => Date.now() - time < 10_000).length >= most) throw new Error("SecurityError");
    times.push(Date.now());
    steps[steps.length - 1 + by] = globalThis.location.hash = hash;
  };
  Object.assign(globalThis, {
    addEventListener() {},
    location: { hash: "" },
    history: { state: null, pushState: change(1), replaceState: change(0) },
  });
  return { address: new Address(() => {}), steps, times };
}

test("a burst of typing is one step, and a pause or a deletion starts another", (context) => {
  const { address, steps } = safari(context);
  let text = "";
  for (const [after, pause] of [
    ["a", 0],
    ["ab", 100],
    ["a", 100],
    ["", 100],
    ["c", 100],
    ["cd", 5000],
  ]) {
    context.mock.timers.tick(pause);
    address.write({ text: after, off: false }, typingStep("text", text, after));
    text = after;
  }
  assert.deepEqual(steps, ["", "#text=ab", "#", "#text=c", "#text=cd"]);
});

for (const most of [100, 3]) {
  test(`the address catches up with a held key, where ${most} changes are allowed`, (context) => {
    const { address, times } = safari(context, most);
    for (let nth = 1; nth <= 900; nth += 1) {
      address.write({ nth }, false);
      context.mock.timers.tick(30);
    }
    for (let second = 0; second < 11; second += 1) context.mock.timers.tick(1000);
    assert.deepEqual(address.read(), { nth: "900" });
    assert.ok(times.every((time, nth) => !(times[nth + 99] - time < 10_000)));
  });
}

test("only the latest question is answered, and a failed one can be retried", async ({ mock }) => {
  const replies = [];
  mock.method(globalThis, "fetch", () => new Promise((resolve, reject) => replies.push({ resolve, reject })));
  const question = new Question("box", () => {});
  const settled = () => new Promise(setImmediate);
  const reply = (nth, status, body) => (replies[nth].resolve({ status, json: async () => body }), settled());

  for (const text of ["a", "ab", "ab"]) question.ask({ text });
  await reply(1, 200, "second");
  await reply(0, 200, "first");
  assert.deepEqual([question.answer, replies.length], ["second", 2]);

  question.ask({ text: "abc" });
  assert.deepEqual([question.answer, question.last.answer, question.isPending], [null, "second", true]);
  replies[2].reject(new TypeError());
  await settled();
  assert.equal(question.failure.canRetry, true);
  question.retry();
  await reply(3, 400, { error: "no such box" });
  assert.deepEqual(question.failure, { message: "No such box.", canRetry: false });
});

test("where the alphabet has ı, I is its capital", () => {
  assert.deepEqual([normalised("IİE\u0301", "ı"), capitals("ißı", "ı")], ["ıié", "İßI"]);
});
