// Where people are pointing, each with a name. One that is off the screen shows at its edge.

import { h, set, svg } from "../../lib/dom.js";
import { observe, watch } from "../../lib/watch.js";
import { clamp, distance, isStanding } from "../geometry.js";

/** @typedef {import("../table.js").Table} Table */
/** @typedef {import("../state/game.js").PointFrame} PointFrame */

/** As long as the stylesheet takes to fade it. */
const LINGER_MS = 6000;
const EDGE_PX = 14;

/**
 * Gives what is drawn on the glass, and the same in words for those who cannot see it.
 * @param {Table} table
 */
export function pointMarkers(table) {
  const { game, camera } = table;
  const [layer, said] = [svg("g"), h("p", { class: "unseen", "aria-live": "polite" })];
  /** @type {{bySeat: Record<string, {frame: PointFrame, element: SVGElement}>}} */
  const laid = observe({ bySeat: {} });

  watch(() => {
    const { width, height } = camera.size;
    for (const { frame, element } of Object.values(laid.bySeat)) {
      const pixel = camera.toScreen(frame);
      const [x, y] = [clamp(pixel.x, EDGE_PX, width - EDGE_PX), clamp(pixel.y, EDGE_PX, height - EDGE_PX)];
      set(element, { transform: `translate(${x} ${y})` }).classList.toggle("beyond", distance(pixel, { x, y }) > 0);
      element.dataset.edge = x < 100 ? "left" : x > width - 100 ? "right" : "";
      element.querySelector("text")?.setAttribute("y", y < 110 ? "46" : "-34");
    }
  });
  game.onPoint = (frame) => {
    const name = game.seatName(frame.seat) + (frame.to === "side" ? " (side only)" : "");
    const rings = [26, 26, 4].map((r) => svg("circle", { r }));
    const element = svg("g", { class: `point-marker to-${frame.to}` }, rings, svg("text", {}, name));
    laid.bySeat[frame.seat]?.element.remove();
    laid.bySeat = { ...laid.bySeat, [frame.seat]: { frame, element } };
    layer.append(element);
    said.textContent = `${name} points near ${nearestName(table, frame)}.`;
    setTimeout(() => element.remove(), LINGER_MS);
  };
  return { layer, said };
}

/** @type {(table: Table, spot: Point) => string} */
function nearestName({ game, playback }, spot) {
  const named = [...Object.values(playback.pieces).filter(isStanding), ...game.map.places];
  return named.sort((one, other) => distance(one, spot) - distance(other, spot))[0]?.name ?? "nothing";
}
