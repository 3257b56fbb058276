// The expectations are those of docs/playing.md.

import { pass } from "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { watch } from "../../web/lib/watch.js";
import { Draft } from "../../web/table/state/draft.js";
import { Saving } from "../../web/table/state/saving.js";

const PIECES = { first: { seat: "union", formation: "brigade" }, second: { seat: "union", formation: "brigade" } };
const MENU = ["move", "fire", "ammunition"].map((type) => ({ type, example: { type } }));
const PREVIEW = { moves: [], odds: [] };
const [MOVE, FIRE] = [
  { type: "move", piece: "first" },
  { type: "fire", piece: "first" },
];
const FAULTY = { type: "fire", piece: "second", target: "hidden" };

/** A newly loaded page, whose server finds fault with any order that has the hidden target. */
async function load(view = {}) {
  const game = {
    id: "g",
    player: { seat: "union" },
    mates: [],
    connection: "connected",
    view: { id: "g", status: "playing", prompt: { id: "p1" }, pieces: PIECES, ...view },
    saves: [],
    act: async (_, body) => game.saves.push(body),
    async ask(route, { orders } = {}) {
      const menus = { pieces: { first: MENU, second: MENU }, formations: { brigade: MENU } };
      if (route === "/choices") return { prompt: game.view.prompt.id, preview: PREVIEW, ...menus };
      const errors = orders.flatMap(({ target }, index) =>
        target === "hidden" ? { pointer: `/orders/${index}/target` } : [],
      );
      return { errors, preview: PREVIEW };
    },
  };
  const draft = new Draft(game, ["ammunition"]);
  await draft.follow(game.view);
  return { game, draft };
}

test("a unit has one main order, and may have an aside beside it", async () => {
  const { draft } = await load();
  const aside = { type: "ammunition", piece: "first" };
  for (const order of [MOVE, aside, FIRE]) draft.put(order);
  assert.deepEqual(draft.orders, [FIRE, aside]);
  draft.remove(FIRE);
  assert.deepEqual(draft.orders, [aside]);
});

test("an order to a formation replaces its members' own", async () => {
  const { draft } = await load();
  const order = { type: "move", formation: "brigade" };
  draft.put(FIRE);
  draft.put(order);
  assert.deepEqual(draft.orders, [order]);
});

test("Undo takes back one change, and a whole drag is one", async () => {
  const { draft } = await load();
  draft.put(FIRE);
  for (const x of [1, 2, 3]) draft.put({ ...MOVE, to: { x, y: 0 } }, { amends: x > 1 });
  draft.undo();
  assert.deepEqual(draft.orders, [FIRE]);
  draft.undo();
  assert.deepEqual(draft.orders, []);
});

test("unsent orders outlast a reload, but not their decision", async () => {
  (await load()).draft.put(MOVE);
  assert.deepEqual((await load()).draft.orders, [MOVE]);
  assert.deepEqual((await load({ prompt: { id: "p2" } })).draft.orders, []);
});

test("a seat takes up its own saved orders, and not a team-mate's", async () => {
  const { draft } = await load({ orders: [FAULTY, MOVE], orders_by: ["union-2", "union"] });
  assert.deepEqual(draft.orders, [MOVE]);
});

test("orders sent from another device replace this one's", async () => {
  (await load()).draft.put(MOVE);
  const { draft } = await load({ prompt: undefined, answered: "p1", orders: [FIRE], orders_by: ["union"] });
  assert.deepEqual([draft.orders, draft.isOpen], [[FIRE], false]);
});

for (const [kind, view, isSaved] of [
  ["a clock", { clock: {} }, true],
  ["an umpire", { umpire: true }, true],
  ["a convention", { convention: {} }, true],
  ["nobody to save them for", {}, false],
  ["a pause", { clock: {}, status: "paused" }, false],
])
  test(`a game with ${kind} saves ${isSaved ? "the orders that need no mending" : "no orders"}`, async (t) => {
    const { game, draft } = await load(view);
    const saving = new Saving(game, draft);
    t.after(watch(() => saving.follow()));
    for (const order of [MOVE, FAULTY]) {
      await pass(100);
      draft.put(order);
    }
    await pass(5000);
    assert.deepEqual(
      draft.faults.map(({ order }) => order),
      [FAULTY],
    );
    assert.deepEqual(game.saves, isSaved ? [{ prompt: "p1", orders: [MOVE], ready: false }] : []);
  });
