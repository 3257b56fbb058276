// A ship seen from the side, with its holes. `x` runs forward from the stern, and `y` up from the sea, in inches.

import { svg } from "../../lib/dom.js";
import { counted } from "../../lib/words.js";

/** @typedef {Schema<"SantiagoPart">} Part */

/** The sky and sea shown round the ship. */
const WINDOW = { x: -0.8, y: -2.9, width: 10.6, height: 3.45 };

/** @type {Part[]} A ship that is out of action has no parts to aim at, but still has holes to show. */
let lastParts = [];

/**
 * @param {Piece} ship
 * @param {import("../../art/art.js").Art} art
 * @param {{aims?: Point[], shots?: GameEvent[]}} marks Where shots are to go, and those that have just landed.
 */
export function sideView(ship, art, { aims = [], shots = [] } = {}) {
  const parts = (lastParts = ship.side_view ?? lastParts);
  const { coat, hat } = art.livery(ship.side);
  /** @type {Record<string, string>} */
  const paint = {
    hull: coat,
    waterline: "#a8352a",
    funnel: hat,
    bridge: "#8a5a34",
    turret: "#8f969b",
    upperworks: "#ece7da",
  };
  const box = (/** @type {Part} */ { zone, min, max }) =>
    svg("rect", {
      class: "part",
      x: min.x,
      y: min.y,
      width: max.x - min.x,
      height: max.y - min.y,
      rx: zone === "turret" ? 0.12 : 0.02,
      fill: paint[zone],
    });
  /** @type {(kind: string, at: Point, radius: number) => SVGElement} */
  const dot = (kind, { x, y }, r) => svg("circle", { class: kind, cx: x, cy: y, r });
  const holes = ship.holes ?? [];
  const { x, y, width, height } = WINDOW;
  return svg(
    "svg",
    {
      class: "side-view",
      viewBox: `${x} ${y} ${width} ${height}`,
      role: "img",
      "aria-label": `${ship.name} from the side, with ${counted(holes.length, "hole")}`,
    },
    svg("rect", { class: "sky", ...WINDOW }),
    svg(
      "g",
      { transform: "scale(1 -1)" },
      svg("path", { class: "rigging", d: "M2.7 1.4V2.7M5.4 1.4V2.8M0 .9 2.7 2.7 5.4 2.8 9 .9" }),
      svg("path", { class: "guns", d: "M8 1.1h.7M1 1.1H.3" }),
      parts.map(box),
      svg("path", { class: "ports", d: "M.6 .64H8.6" }),
      svg("rect", { class: "sea", x, y: -1, width, height: 1 }),
      holes.map(({ at }) => dot("hole", at, 0.075)),
      shots.map(({ impact, zone }) => impact && dot(zone === "miss" ? "splash" : "hole fresh", impact, 0.085)),
      aims.map((aim) => svg("path", { class: "sights", d: `M${aim.x - 0.2} ${aim.y}h.4m-.2-.2v.4` })),
    ),
  );
}

/**
 * The point on a side view that a click was at.
 * @type {(picture: SVGSVGElement, click: MouseEvent) => Point}
 */
export function pointClicked(picture, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM()?.inverse());
  return { x, y: -y };
}
