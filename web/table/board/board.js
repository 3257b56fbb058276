// The board: the ground, the pieces on it in inches, and a sheet of glass over both for what is sized in pixels.

import { address, gamePath } from "../../lib/api.js";
import { h, set, svg } from "../../lib/dom.js";
import { watch } from "../../lib/watch.js";
import { caption } from "./caption.js";
import { effects } from "./effects.js";
import { followTheAction } from "./framing.js";
import { listenForGestures } from "./gestures.js";
import { handles } from "./handles.js";
import { intents } from "./intents.js";
import { listenForKeys } from "./keys.js";
import { Labels } from "./labels.js";
import { notices } from "./notices.js";
import { offer } from "./offer.js";
import { pieces } from "./pieces.js";
import { plans } from "./plans.js";
import { pointMarkers } from "./pointing.js";
import { remains } from "./remains.js";
import { Sight } from "./sight.js";

/** @param {import("../table.js").Table} table */
export function board(table) {
  const { game, camera, hand, controls } = table;
  const { width, height } = game.map;
  const edge = width / 110;
  const frame = svg("rect", {
    class: "frame",
    x: -edge,
    y: -edge,
    width: width + 2 * edge,
    height: height + 2 * edge,
    rx: edge / 2,
  });
  const ground = svg(
    "svg",
    { class: "ground" },
    frame,
    svg("image", { href: address(gamePath(game.id, "/map.svg")), width, height }),
  );

  const sight = new Sight(table);
  const labels = new Labels(table, sight);
  const [under, over] = plans(table);
  const clip = svg("clipPath", { id: "table-top" }, svg("rect", { width, height }));
  const marked = svg("g", { "clip-path": "url(#table-top)" }, sight.element, under);
  const world = svg("svg", { class: "world" }, clip, remains(table), marked, pieces(table), over, effects(table));
  const pointing = pointMarkers(table);
  const glass = svg("svg", { class: "glass" }, intents(table), labels.element, handles(table), pointing.layer);

  const label = "The table. Arrow keys move the selected unit, or the view. Press ? for all the keys.";
  const layers = h("div", { "aria-hidden": "true" }, ground, world, glass);
  const surface = h("div", { class: "surface", role: "application", "aria-label": label, tabindex: 0 }, layers);
  new ResizeObserver(() => surface.isConnected && camera.resize(surface.clientWidth, surface.clientHeight)).observe(
    surface,
  );
  watch(() => {
    for (const layer of [ground, world]) set(layer, { viewBox: camera.viewBox });
    set(surface, { "data-still": camera.size.width > 0 && camera.isStill });
  });
  watch(() => surface.classList.toggle("aiming", Boolean(hand.tool ?? hand.armed)));
  followTheAction(table);
  listenForGestures(table, surface, labels);
  listenForKeys(table, surface, labels);
  const overhead = h("div", { class: "overhead" }, notices(table), caption(table));
  return h(
    "div",
    { class: "board" },
    surface,
    overhead,
    offer(table, surface),
    controls.overlay?.(table),
    pointing.said,
  );
}
