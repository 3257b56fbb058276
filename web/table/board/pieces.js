// The pieces. Each is drawn once, and again only when more than its position has changed.

import { set, svg } from "../../lib/dom.js";
import { derived, watch } from "../../lib/watch.js";
import { isStanding } from "../geometry.js";
import { membersOf } from "../state/orders.js";

/** @typedef {import("../table.js").Table} Table */
/** @typedef {import("../geometry.js").Standing} Standing */

/** @type {(piece: Standing, magnified: number) => string} */
export const placed = ({ x, y, facing }, magnified) => `translate(${x} ${y}) rotate(${facing}) scale(${magnified})`;

/** @type {(piece: Piece, kind: string) => SVGElement} */
export function outline({ width, depth }, kind) {
  return svg("rect", { class: kind, x: -width / 2, y: -depth / 2, width, height: depth, rx: 0.08 });
}

/** @param {Table} table */
export function pieces(table) {
  const { playback, art, camera, hand, game } = table;
  const [markers, units] = [svg("g"), svg("g")];
  /** @type {Map<string, {element: SVGElement, piece: Piece, look: string}>} */
  const drawn = new Map();

  /** @type {(id: string, piece: Standing) => SVGElement} */
  const elementFor = (id, piece) => {
    const earlier = drawn.get(id);
    if (earlier?.piece === piece) return earlier.element;
    const look = JSON.stringify({ ...piece, x: 0, y: 0, facing: Math.round(piece.facing / 5) });
    const isOwn = piece.seat !== undefined && piece.seat === game.player?.seat;
    const element =
      earlier?.look === look
        ? earlier.element
        : svg("g", { "data-piece": id }, outline(piece, isOwn ? "halo own" : "halo"), art.draw(piece));
    if (element !== earlier?.element) {
      earlier?.element.remove();
      (art.isMarker(piece) ? markers : units).append(element);
    }
    drawn.set(id, { element, piece, look });
    return element;
  };

  watch(() => {
    const magnified = derived(() => art.magnification(camera.shot.scale));
    const [shown, selected] = [playback.atFrame ?? playback.pieces, membersOf(table, hand.selection)];
    for (const [id, { element }] of drawn) {
      if (isStanding(shown[id])) continue;
      element.remove();
      drawn.delete(id);
    }
    for (const [id, piece] of Object.entries(shown)) {
      if (isStanding(piece))
        set(elementFor(id, piece), {
          transform: placed(piece, magnified),
          class: selected.includes(id) && "selected",
        });
    }
  });
  return svg("g", { class: art.isMagnified ? "pieces baseless" : "pieces" }, markers, units);
}
