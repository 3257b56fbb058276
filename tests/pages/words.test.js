import assert from "node:assert/strict";
import { test } from "node:test";
import { counted, inches, listed, sideTitle, signed, spoken, turnOf } from "../../web/lib/words.js";

test("the API's words are read as English", () => {
  assert.deepEqual(["coal_car_hit", "rough-riders"].map(spoken), ["Coal car hit", "Rough riders"]);
  const scenario = { side_names: { confederate: "the Confederates" } };
  assert.deepEqual(
    ["confederate", "union"].map((side) => sideTitle(scenario, side)),
    ["Confederates", "Union"],
  );
});

test("lists and counts are good British English", () => {
  assert.deepEqual([["Ann"], ["Ann", "Bea"], ["Ann", "Bea", "Cy"]].map(listed), [
    "Ann",
    "Ann and Bea",
    "Ann, Bea and Cy",
  ]);
  assert.deepEqual(
    [0, 1, 2].map((count) => counted(count, "unit")),
    ["0 units", "1 unit", "2 units"],
  );
});

test("lengths are in tenths of an inch, and modifiers have a sign", () => {
  assert.deepEqual([12, 4.26, 5.98].map(inches), ["12″", "4.3″", "6″"]);
  assert.deepEqual([2, -1].map(signed), ["+2", "−1"]);
});

test("turn 0 is setting up, and the last turn is named if there is one", () => {
  const views = [{ turn: 0, last_turn: 16 }, { turn: 3, last_turn: 16 }, { turn: 3 }];
  assert.deepEqual(views.map(turnOf), ["Setting up", "Turn 3 of 16", "Turn 3"]);
});
