// The expectations are the rules of RFC 7386, which docs/api.md names.

import assert from "node:assert/strict";
import { test } from "node:test";
import { patched } from "../../web/lib/patch.js";

for (const [rule, target, patch, result] of [
  ["a field is replaced or added", { turn: 1, seq: 4 }, { turn: 2, phase: "fire" }, { turn: 2, seq: 4, phase: "fire" }],
  ["null removes a field", { prompt: { id: "p" }, turn: 1 }, { prompt: null, result: null }, { turn: 1 }],
  ["objects are merged", { gun: { x: 1, y: 2 } }, { gun: { x: 3 } }, { gun: { x: 3, y: 2 } }],
  ["a list is replaced whole", { waiting: ["a", "b"] }, { waiting: ["b"] }, { waiting: ["b"] }],
  [
    "an object replaces what is not one",
    { to: "ford", at: [1] },
    { to: { x: 1 }, at: { y: 2 } },
    { to: { x: 1 }, at: { y: 2 } },
  ],
  ["a new object keeps no nulls", {}, { gun: { x: 1, y: null } }, { gun: { x: 1 } }],
  [
    "zero, false and empty text are values",
    { a: 1, b: true, c: "c" },
    { a: 0, b: false, c: "" },
    { a: 0, b: false, c: "" },
  ],
])
  test(rule, () => assert.deepEqual(patched(target, patch), result));

test("the target is not altered, and what the patch leaves alone keeps its identity", () => {
  const view = { pieces: { gun: { x: 1 }, train: { x: 5 } } };
  assert.equal(patched(view, { pieces: { gun: { x: 2 } } }).pieces.train, view.pieces.train);
  assert.equal(view.pieces.gun.x, 1);
});

test("a piece may be called __proto__", () => {
  assert.deepEqual(Object.keys(patched({}, JSON.parse('{"__proto__": {"x": 1}}'))), ["__proto__"]);
});
