// As docs/scenarios.md says, `y` runs south, and a facing is in degrees clockwise from north.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ahead, along, bearing, bounds, corners, gapTo, lengthOf, turnBetween } from "../../web/table/geometry.js";

const at = (x, y) => ({ x, y });
const rounded = ({ x, y }) => at(Math.round(x * 1e6) / 1e6, Math.round(y * 1e6) / 1e6);
/** Four inches of front, facing east. */
const REGIMENT = { x: 10, y: 10, facing: 90, width: 4, depth: 2 };

test("0 is north, 90 east, 180 south and 270 west", () => {
  for (const [facing, spot] of [
    [0, at(10, 7)],
    [90, at(13, 10)],
    [180, at(10, 13)],
    [270, at(7, 10)],
  ]) {
    assert.equal(bearing(at(10, 10), spot), facing);
    assert.deepEqual(rounded(ahead(at(10, 10), facing, 3)), spot);
  }
});

test("a piece turns the shorter way", () => {
  assert.deepEqual([turnBetween(350, 10), turnBetween(10, 350), turnBetween(90, 260)], [20, -20, 170]);
});

test("a path is measured and followed leg by leg", () => {
  const path = [at(0, 0), at(0, 0), at(4, 0), at(4, 6)];
  assert.equal(lengthOf(path), 10);
  assert.deepEqual(along(path, 0.2), { x: 2, y: 0, heading: 90 });
  assert.deepEqual(along(path, 0.7), { x: 4, y: 3, heading: 180 });
  assert.deepEqual(rounded(along([at(1, 2)], 0.5)), at(1, 2));
});

test("a piece stands on its centre, with its width across its facing", () => {
  assert.deepEqual(bounds(corners(REGIMENT).map(rounded)), { min: at(9, 8), max: at(11, 12) });
});

test("a gap is measured to the nearest part of the base", () => {
  const gaps = [at(10.5, 11.5), at(14, 10), at(10, 15), at(14, 16)].map((spot) => gapTo(REGIMENT, spot).toFixed(3));
  assert.deepEqual(gaps.map(Number), [0, 3, 3, 5]);
});
