// As docs/playing.md says, results play out in order, Skip cuts them short, and the slider goes back.

import { pass, settle } from "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { fieldsOf, watch } from "../../web/lib/watch.js";
import { beatsOf, eventsTold } from "../../web/table/state/beats.js";
import { Playback } from "../../web/table/state/playback.js";

const march = (piece, from, to) => ({ type: "move", moves: [{ piece, path: [from, to].map((x) => ({ x, y: 0 })) }] });
const viewAt = (seq, x, figures = 6) => ({ seq, pieces: { blue: { x, y: 0, facing: 90, figures } } });
const VOLLEY = { type: "fire", piece: "grey", target: "blue" };
const CHAT = { type: "chat", seat: "union" };

function table() {
  const game = { snapshot: viewAt(1, 0), view: fieldsOf(() => game.snapshot) };
  const playback = new Playback(game);
  const step = (events, view) => {
    game.onStep({ seq: view.seq, events }, view);
    game.snapshot = view;
  };
  return { playback, step };
}

test("different pieces move together, one piece's moves come in turn, and talk takes no time", () => {
  const beats = beatsOf([march("blue", 0, 1), march("grey", 0, 1), CHAT, march("blue", 1, 2), VOLLEY]);
  assert.deepEqual(
    beats.map(({ events }) => events.length),
    [2, 1, 1],
  );
});

test("a piece moves along its path, and shows its losses only once they are told", async () => {
  const { playback, step } = table();
  const events = [march("blue", 0, 10), VOLLEY];
  step(events, viewAt(2, 10, 4));
  await pass(playback.beat.duration / 2);
  assert.deepEqual(playback.pieces.blue, { x: 5, y: 0, facing: 90, figures: 6 });
  assert.deepEqual(eventsTold([{ seq: 2, events }], playback), [events[0]]);
  await pass(playback.beat.duration);
  assert.deepEqual([playback.beat.events, playback.pieces.blue.figures], [[VOLLEY], 6]);
  await pass(playback.beat.duration);
  assert.deepEqual([playback.isCurrent, playback.view.seq, playback.pieces.blue.figures], [true, 2, 4]);
});

test("steps are shown in order, and a panel of pieces is redrawn once for each", async () => {
  const [{ playback, step }, drawn] = [table(), []];
  watch(() => drawn.push(playback.pieces.blue.x));
  await settle();
  step([march("blue", 0, 10), VOLLEY], viewAt(2, 10));
  step([march("blue", 10, 20)], viewAt(3, 20));
  await pass(5000);
  assert.deepEqual(drawn, [0, 10, 20]);
});

test("Skip goes to the end of all that is waiting, and stays there", async () => {
  const { playback, step } = table();
  step([march("blue", 0, 10)], viewAt(2, 10));
  step([march("blue", 10, 20)], viewAt(3, 20));
  playback.skip();
  await pass(100);
  assert.deepEqual([playback.isCurrent, playback.beat, playback.pieces.blue.x], [true, undefined, 20]);
});

test("a viewer who is looking back is not moved on by play", async () => {
  const { playback, step } = table();
  step([CHAT], viewAt(2, 0));
  playback.lookBack(viewAt(1, 0));
  step([march("blue", 0, 10)], viewAt(3, 10));
  await pass(2000);
  assert.deepEqual([playback.isReplay, playback.pieces.blue.x], [true, 0]);
  playback.lookBack();
  assert.deepEqual([playback.isCurrent, playback.pieces.blue.x], [true, 10]);
});

test("a hidden page plays nothing out", () => {
  const { playback, step } = table();
  document.hidden = true;
  step([march("blue", 0, 10)], viewAt(2, 10));
  assert.equal(playback.isPlaying, false);
  playback.follow();
  assert.equal(playback.pieces.blue.x, 10);
});
