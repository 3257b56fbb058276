// What is at a spot on the screen, and what a tap there does.

import { distance, gapTo, isStanding } from "../geometry.js";
import { correcting, propose } from "../state/correcting.js";
import { membersOf } from "../state/orders.js";
import { fillIn, marksOf, ordersNaming, send, steering } from "../state/steering.js";
import { nameOf, subjectTapped } from "../state/units.js";
import { placesOnOffer } from "./handles.js";

/** @typedef {import("../table.js").Table} Table */
/** @typedef {import("./labels.js").Labels} Labels */

/** How near is near enough, in pixels. */
export const GRASP = matchMedia("(pointer: coarse)").matches ? 18 : 8;

/**
 * The id of the piece at a pixel, or of the one whose label is there. A unit comes before a marker that it stands on.
 * @type {(table: Table, labels: Labels | undefined, pixel: Point, grasp?: number) => string | undefined}
 */
export function pieceAt({ camera, playback, art }, labels, pixel, grasp = GRASP) {
  const [point, { scale }] = [camera.toTable(pixel), camera.shot];
  const grown = art.magnification(scale);
  const near = Object.entries(playback.pieces).flatMap(([id, piece]) => {
    const gap = isStanding(piece)
      ? gapTo({ ...piece, width: piece.width * grown, depth: piece.depth * grown }, point) * scale
      : Infinity;
    return gap <= grasp ? [{ id, gap: gap + (art.isMarker(piece) ? 0.5 : 0) }] : [];
  });
  const [nearest] = near.sort((one, other) => one.gap - other.gap);
  const label = labels?.placed.find(
    ({ box: { min, max } }) => min.x <= pixel.x && pixel.x <= max.x && min.y <= pixel.y && pixel.y <= max.y,
  );
  return label?.id ?? nearest?.id;
}

/**
 * What the selection could be told to do with the piece or place at a pixel.
 * @type {(table: Table, id: string | undefined, pixel: Point) => {choice?: Choice, text: string, act: () => void}[]}
 */
export function optionsAt(table, id, pixel) {
  const { playback, hand, camera, controls } = table;
  const place = placesOnOffer(table).find((each) => distance(camera.toScreen(each), pixel) < 3 * GRASP);
  if (place) return ordersNaming(table, [place.id]);
  const { selection } = hand;
  if (id === undefined || !selection || membersOf(table, selection).includes(id)) return [];
  const piece = playback.pieces[id];
  const isEnemy = piece.side !== table.game.player?.side;
  const isDestination = controls.isDestination?.(piece) && steering(table, selection, "point");
  const approach = { text: `Move up to: ${piece.name}`, act: () => send(table, selection, id) };
  return [...ordersNaming(table, [id, isEnemy ? piece.formation : undefined]), ...(isDestination ? [approach] : [])];
}

/** @type {(table: Table, labels: Labels, pixel: Point) => void} */
export function tap(table, labels, pixel) {
  const { hand, camera, game } = table;
  const point = camera.onTable(camera.toTable(pixel));
  if (hand.offer) return hand.release();
  if (hand.tool === "point") return game.pointAt(point, hand.pointsFor);
  if (hand.tool === "tape") {
    const from = hand.tape && !hand.tape.isLaid ? hand.tape.from : undefined;
    return hand.set({ tape: { from: from ?? point, to: point, isLaid: from !== undefined } });
  }
  const id = pieceAt(table, labels, pixel);
  const options = optionsAt(table, id, pixel);
  if (id === undefined && correcting(table)) return propose(table, point);
  if (hand.armed && answerArmed(table, hand.armed, point, options)) return;
  if (id === undefined && options.length === 1) return options[0].act();
  if (id === undefined) return hand.select(undefined);
  const subject = subjectTapped(table, id);
  if (options.length === 0) return hand.select(subject);
  hand.set({
    offer: {
      at: point,
      options: [...options, { text: `Select ${nameOf(table, subject)}`, act: () => hand.select(subject) }],
    },
  });
}

/**
 * Gives whether the tap was an answer.
 * @type {(table: Table, armed: NonNullable<Table["hand"]["armed"]>, point: Point, options: ReturnType<typeof optionsAt>) => boolean}
 */
function answerArmed(table, armed, point, options) {
  const { hand } = table;
  const [{ choice, field, taps }, marks] = [armed, marksOf(table)];
  if (field.takes === "points" && marks) {
    marks.set([...marks.points.slice(0, taps), point, ...marks.points.slice(taps + 1)]);
    hand.set({ armed: taps + 1 < marks.most ? { ...armed, taps: taps + 1 } : undefined });
    return true;
  }
  if (field.takes === "point" && hand.selection) {
    if (steering(table, hand.selection, "point")?.choice !== choice) fillIn(table, choice, field, point);
    send(table, hand.selection, point, { amends: true });
  } else {
    const option = options.find((each) => each.choice === choice);
    if (!option) return false;
    option.act();
  }
  hand.select(hand.selection);
  return true;
}
