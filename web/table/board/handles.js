// What can be taken hold of on the glass, besides pieces: the wheeling handle, marks and places. Also the tape.

import { fill, svg } from "../../lib/dom.js";
import { watch } from "../../lib/watch.js";
import { inches } from "../../lib/words.js";
import { ahead, bearing, between, distance, lengthOf, middle, turnBetween } from "../geometry.js";
import { membersOf } from "../state/orders.js";
import { ghostsOf, marksOf, ordersNaming, steering } from "../state/steering.js";

/** @typedef {import("../table.js").Table} Table */

const ARM_PX = 38;

/**
 * The selection's wheeling handle, in pixels, and the facing that it stands for.
 * @param {Table} table
 */
export function wheelHandle(table) {
  const { hand, camera, art } = table;
  const [steer, ghosts] = [steering(table, hand.selection, "facing"), ghostsOf(table, hand.selection)];
  if (!steer || ghosts.length === 0 || hand.tool) return undefined;
  const usual = bearing(
    { x: 0, y: 0 },
    middle(ghosts.map(({ facing, width }) => ahead({ x: 0, y: 0 }, facing, width))),
  );
  const facing = Number(steer.order?.[steer.field.name] ?? usual);
  const pivot = camera.toScreen(middle(ghosts));
  const front = (ghosts[0].depth / 2) * camera.shot.scale * art.magnification(camera.shot.scale);
  return { pivot, facing, at: ahead(pivot, facing, front + ARM_PX) };
}

/** The named places that the selection's orders could name. @param {Table} table */
export function placesOnOffer(table) {
  return table.game.map.places.filter(
    ({ id }) => !(id in table.playback.pieces) && ordersNaming(table, [id]).length > 0,
  );
}

/** @param {Table} table */
export function handles(table) {
  const { camera, hand } = table;
  const element = svg("g", { class: "handles" });
  watch(() => {
    /** @type {(kind: string, spot: Point, text: string | number) => SVGElement} */
    const ring = (kind, spot, text) => disc(kind, camera.toScreen(spot), text);
    fill(
      element,
      wheel(table),
      distanceMoved(table),
      marksOf(table)?.points.map((mark, index) => ring("mark", mark, index + 1)),
      placesOnOffer(table).map((place) => ring("place-ring", place, place.id.slice(0, 1).toUpperCase())),
      hand.tape && tape(table, hand.tape),
      hand.cursor && ring("cursor", hand.cursor, "+"),
    );
  });
  return element;
}

/** @type {(kind: string, at: Point, text: string | number) => SVGElement} */
function disc(kind, { x, y }, text) {
  return svg(
    "g",
    { class: kind, transform: `translate(${x} ${y})` },
    svg("circle", { r: 13 }),
    svg("text", { y: 5 }, text),
  );
}

/** @param {Table} table */
function wheel(table) {
  const handle = wheelHandle(table);
  if (!handle) return undefined;
  const { pivot, at, facing } = handle;
  const arrows = svg("path", { d: "M-7 2Q0-5 7 2M-7-2.5V2H-2.5M7-2.5V2H2.5" });
  const knob = svg(
    "g",
    { class: "knob", transform: `translate(${at.x} ${at.y}) rotate(${facing})` },
    svg("circle", { r: 12 }),
    arrows,
  );
  return [svg("line", { class: "arm", x1: pivot.x, y1: pivot.y, x2: at.x, y2: at.y }), knob];
}

/** @param {Table} table */
function distanceMoved(table) {
  const { draft, playback, hand, camera } = table;
  const selected = playback.isCurrent ? membersOf(table, hand.selection) : [];
  const paths = draft.preview.moves.filter(({ piece }) => selected.includes(piece)).map(({ path }) => path);
  const [longest] = paths.sort((one, other) => lengthOf(other) - lengthOf(one));
  if (!longest || lengthOf(longest) * camera.shot.scale < 44) return undefined;
  return reading(camera.toScreen(between(longest[0], longest[longest.length - 1], 0.5)), lengthOf(longest));
}

/** @type {(at: Point, length: number) => SVGElement} */
function reading({ x, y }, length) {
  const card = svg("rect", { x: -24, y: -10, width: 48, height: 20, rx: 4 });
  return svg(
    "g",
    { class: "reading", transform: `translate(${x} ${y})` },
    card,
    svg("text", { y: 4.5 }, inches(length)),
  );
}

/** @type {(table: Table, tape: {from: Point, to: Point}) => SVGElement} */
function tape({ camera }, { from, to }) {
  const [start, end] = [from, to].map(camera.toScreen);
  const line = { x1: start.x, y1: start.y, x2: end.x, y2: end.y };
  const tick = camera.shot.scale * (camera.shot.scale > 5 ? 1 : 10);
  const side = bearing(start, end) + (turnBetween(0, bearing(start, end)) < 0 ? 90 : -90);
  return svg(
    "g",
    { class: "tape" },
    svg("line", { ...line, class: "ribbon" }),
    svg("line", { ...line, class: "ticks", "stroke-dasharray": `1.2 ${tick - 1.2}` }),
    svg("circle", { cx: start.x, cy: start.y, r: 4 }),
    reading(ahead(end, side, 30), distance(from, to)),
  );
}
