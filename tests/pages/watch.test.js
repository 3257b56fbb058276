import { settle } from "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { derived, fieldsOf, observe, onChange, untracked, watch } from "../../web/lib/watch.js";

/** What a watcher of `read` has seen, at first and after each of the changes. */
async function seenBy(read, ...changes) {
  const seen = [];
  const stop = watch(() => seen.push(read()));
  for (const change of [() => {}, ...changes]) {
    change();
    await settle();
  }
  stop();
  return seen;
}

test("a watcher runs again for a field that it read, and for no other", async () => {
  const state = observe({ turn: 1, phase: "move" });
  assert.deepEqual(
    await seenBy(
      () => state.turn,
      () => (state.phase = "fire"),
      () => (state.turn = 2),
    ),
    [1, 2],
  );
});

test("changes made together are drawn once, and one that is taken back not at all", async () => {
  const state = observe({ x: 0, y: 0 });
  const both = () => Object.assign(state, { x: 1, y: 2 });
  const thereAndBack = () => ([state.x, state.x] = [9, 1]);
  assert.deepEqual(await seenBy(() => state.x + state.y, both, thereAndBack), [0, 3]);
});

test("a watcher depends on the branch that it last took", async () => {
  const state = observe({ isOpen: false, text: "a" });
  const changes = [{ text: "b" }, { isOpen: true }, { text: "c" }, { isOpen: false }, { text: "d" }];
  const seen = await seenBy(
    () => state.isOpen && state.text,
    ...changes.map((each) => () => Object.assign(state, each)),
  );
  assert.deepEqual(seen, [false, "b", "c", false]);
});

test("a derived value counts only when its result changes, and an untracked one never", async () => {
  const state = observe({ figures: 3 });
  const lose = () => state.figures--;
  assert.deepEqual(await seenBy(() => derived(() => state.figures > 0), lose, lose, lose), [true, false]);
  assert.deepEqual(await seenBy(() => untracked(() => state.figures), lose), [0]);
});

test("an object that is replaced whole is watched field by field", async () => {
  const game = observe({ snapshot: { seq: 1 } });
  const view = fieldsOf(() => game.snapshot);
  const views = [{ seq: 2 }, { seq: 3, result: "draw" }, { seq: 4, result: "draw" }];
  const seen = await seenBy(() => view.result, ...views.map((each) => () => (game.snapshot = each)));
  assert.deepEqual(seen, [undefined, "draw"]);
  assert.equal(view.seq, 4);
});

test("onChange acts once for each value, whatever else it reads, until it is stopped", async () => {
  const [state, seen] = [observe({ beat: 1, zoom: 1 }), []];
  const stop = onChange(
    () => state.beat,
    (beat) => seen.push(`${beat} at ${state.zoom}`),
  );
  for (const change of [() => {}, () => state.zoom++, () => state.beat++, stop, () => state.beat++]) {
    change();
    await settle();
  }
  assert.deepEqual(seen, ["1 at 1", "2 at 2"]);
});

test("what a watcher changes reaches the watchers before it", async () => {
  const state = observe({ inches: 1, pixels: 0 });
  const seen = seenBy(
    () => state.pixels,
    () => (state.inches = 2),
  );
  watch(() => (state.pixels = state.inches * 10));
  assert.deepEqual(await seen, [0, 10, 20]);
});
