// The expectations are those of "WebSocket" in docs/api.md.

import { FakeSocket, pass, serve, settle } from "./browser.js";
import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { gameSocket } from "../../web/lib/game-socket.js";

const VIEW = { type: "view", view: {} };

function connect() {
  const heard = { seq: 0, drops: 0 };
  gameSocket("g", "secret", {
    lastSeq: () => heard.seq,
    onFrame: (frame) => (heard.seq = frame.seq ?? heard.seq),
    onDrop: () => heard.drops++,
    onVoid: ({ code }) => (heard.voided = code),
  });
  return heard;
}

/** Cuts the connection, and gives the milliseconds until the next. */
function waitAfterCut() {
  const [cut, start] = [FakeSocket.latest, Date.now()];
  cut.end();
  while (FakeSocket.latest === cut && Date.now() - start < 60_000) mock.timers.tick(1);
  return Date.now() - start;
}

test("after close code 4408 it connects again, with the last seq that it has", async () => {
  const heard = connect();
  FakeSocket.latest.accept(VIEW, { type: "step", seq: 7 });
  FakeSocket.latest.end(4408);
  await pass(250);
  FakeSocket.latest.accept();
  assert.equal(heard.drops, 1);
  assert.deepEqual(
    FakeSocket.all.map(({ sent }) => sent),
    [0, 7].map((after) => [{ type: "hello", token: "secret", after }]),
  );
});

test("the wait doubles from a quarter of a second up to five, and starts again once a view has come", () => {
  mock.method(Math, "random", () => 1);
  connect();
  assert.deepEqual(Array.from({ length: 7 }, waitAfterCut), [250, 500, 1000, 2000, 4000, 5000, 5000]);
  FakeSocket.latest.accept();
  assert.equal(waitAfterCut(), 5000);
  FakeSocket.latest.accept(VIEW);
  assert.equal(waitAfterCut(), 250);
});

test("up to half of the wait is taken off at random", () => {
  mock.method(Math, "random", () => 0);
  connect();
  assert.deepEqual(Array.from({ length: 2 }, waitAfterCut), [125, 250]);
});

test("after close code 4401 it stops, with the server's reason", async () => {
  const heard = connect();
  FakeSocket.latest.accept({ type: "error", problem: { code: "unknown_game", status: 404 } });
  FakeSocket.latest.end(4401);
  dispatchEvent(new Event("online"));
  await pass(30_000);
  assert.deepEqual([heard.voided, FakeSocket.all.length], ["unknown_game", 1]);
});

test("a refused socket stops only if HTTP says that the token is void", async () => {
  const heard = connect();
  for (const [problem, voided] of [
    [{ code: "internal", status: 500 }, undefined],
    [{ code: "bad_token", status: 401 }, "bad_token"],
  ]) {
    serve(() => problem);
    await FakeSocket.latest.onerror();
    assert.equal(heard.voided, voided);
  }
});

test("a silent socket is kept until the server has a step that it has not brought", async () => {
  const heard = connect();
  FakeSocket.latest.accept(VIEW);
  serve(() => ({ steps: [] }));
  await pass(41_000);
  assert.equal(heard.drops, 0);
  serve(() => ({ steps: [{ seq: 1 }] }));
  await pass(21_000);
  assert.deepEqual([heard.drops, FakeSocket.all.length, FakeSocket.all[0].isClosed], [1, 2, true]);
});

test("a connection that is never answered is tried again", async () => {
  connect();
  await pass(21_000);
  assert.equal(FakeSocket.all.length, 2);
});

test("going offline is a drop, and coming back connects without waiting", async () => {
  const heard = connect();
  dispatchEvent(new Event("offline"));
  dispatchEvent(new Event("online"));
  await settle();
  assert.deepEqual([heard.drops, FakeSocket.all.length], [1, 2]);
});
