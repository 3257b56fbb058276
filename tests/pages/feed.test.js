// The expectations are those of the socket's frames in docs/api-conventions.md.

import { FakeSocket, pass } from "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { Feed } from "../../web/convention/feed.js";
import { nameIn, playerIn } from "../../web/convention/reading.js";
import { watch } from "../../web/lib/watch.js";

const PLAYERS = ["a", "b", "c", "d"];
const VIEW = {
  id: "c",
  players: PLAYERS.map((id) => ({ id })),
  rounds: [{ round: 1, tables: [{ number: 1 }, { number: 2 }] }],
  standings: PLAYERS.map((player) => ({ player, rank: 1, points: 0, opponents_points: 0 })),
  log: [{ text: "first" }],
};

async function feedAfter(...frames) {
  const feed = new Feed(VIEW, assert.fail);
  FakeSocket.latest.accept({ type: "view", view: VIEW }, ...frames);
  await pass(100);
  return feed;
}

test("a patch's lists are keyed by position", async () => {
  const patch = { log: { 1: { text: "second" } }, rounds: { 0: { tables: { 1: { game: "g" } } } } };
  const { view } = await feedAfter({ type: "patch", patch });
  assert.deepEqual(view.log, [{ text: "first" }, { text: "second" }]);
  assert.deepEqual(view.rounds, [{ round: 1, tables: [{ number: 1 }, { number: 2, game: "g" }] }]);
});

test("a player's new name is read at once", async () => {
  const { view } = await feedAfter();
  for (const name of ["Ann", "Bea"]) {
    FakeSocket.latest.tell({ type: "patch", patch: { players: { 0: { name } } } });
    await pass(100);
    assert.deepEqual([nameIn(view, "a"), playerIn(view, "a").name], [name, name]);
  }
});

test("standings go by points, then opponents' points, then the roster, and ties share a rank", async () => {
  const standings = { d: { points: 3, opponents_points: 1 }, c: { points: 3 }, b: { points: 3 } };
  const { view } = await feedAfter({ type: "patch", patch: { standings } });
  assert.deepEqual(
    view.standings.map(({ rank, player }) => rank + player),
    ["1d", "2b", "2c", "4a"],
  );
});

test("tables' steps are drawn together, and only by what shows the tables", async () => {
  const [feed, drawn] = [await feedAfter(), []];
  watch(() => drawn.push(feed.view.rounds[0].tables.map(({ play }) => play?.seq)));
  watch(() => drawn.push(feed.view.players.length));
  for (const seq of [1, 2, 3]) {
    await pass(10);
    FakeSocket.latest.tell({ type: "table", round: 1, number: 2, play: { seq } });
  }
  await pass(100);
  assert.deepEqual(drawn, [[undefined, undefined], 4, [undefined, 3]]);
});

test("empty patches keep a socket, and a silent one is replaced without alarm", async () => {
  const feed = await feedAfter();
  await pass(20_000);
  FakeSocket.latest.tell({ type: "patch", patch: {} });
  await pass(20_000);
  assert.equal(FakeSocket.all.length, 1);
  await pass(11_000);
  assert.deepEqual([FakeSocket.all.length, feed.isLive], [2, true]);
});

test("catching up ends with the latest view, or with the server out of reach", async () => {
  const feed = await feedAfter();
  const caughtUp = feed.catchUp();
  FakeSocket.latest.accept({ type: "view", view: { ...VIEW, log: [] } });
  await caughtUp;
  assert.deepEqual(feed.view.log, []);
  const failed = feed.catchUp();
  FakeSocket.latest.end();
  await failed;
  assert.equal(feed.isLive, false);
});

test("a deleted convention is reported", () => {
  const codes = [];
  new Feed(VIEW, ({ code }) => codes.push(code));
  FakeSocket.latest.end(4401);
  assert.deepEqual(codes, ["unknown_convention"]);
});
