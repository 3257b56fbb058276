// The orders that team-mates have saved, as arrows with their names. The umpire sees both sides'.

import { fill, svg } from "../../lib/dom.js";
import { watch } from "../../lib/watch.js";
import { ahead, bearing, between, distance, isPoint, isStanding, middle, plotted } from "../geometry.js";
import { commandedIn, keyOf, othersOrders } from "../state/orders.js";

/** @typedef {import("../table.js").Table} Table */

const HEAD_PX = 9;
/** How far along an arrow a name may go, the best first. */
const NAME_AT_PX = [110, 180, 250, 50];
const NAME_PX = { width: 64, height: 13 };

/**
 * Only its own seat can ask where an order would end this turn, so an arrow runs the whole way that was asked for.
 * @param {Table} table
 */
export function intents(table) {
  const { game, hand } = table;
  const element = svg("g", { class: "intents" });
  watch(() => {
    /** @type {Map<string, Point>} Each is named once, where there is room. */
    const named = new Map();
    const drawn = othersOrders(table).map(({ order, seat }) => {
      const { way, target, marks } = spotsOf(table, order, seat);
      const isNamed = hand.showsLabels && way.length > 0 && !named.has(seat);
      const spot = isNamed ? roomOn(way[0], target ?? way[1] ?? way[0], [...named.values()]) : undefined;
      if (spot) named.set(seat, spot);
      return svg(
        "g",
        { "data-intent": keyOf(order) },
        way.length > 1 && arrow(way, "march"),
        way.length > 0 && target && arrow([way[0], target], "strike"),
        marks.map(({ x, y }) => svg("circle", { cx: x, cy: y, r: 8 })),
        spot && svg("text", spot, game.seatName(seat)),
      );
    });
    fill(element, drawn);
  });
  return element;
}

/**
 * In pixels: the way from where the unit stands, what it acts on, and any marks that it lays.
 * @type {(table: Table, order: Order, seat: string) => {way: Point[], target?: Point, marks: Point[]}}
 */
function spotsOf({ game, playback: { pieces }, camera }, order, seat) {
  /** @param {string[]} ids */
  const middleOf = (ids) => {
    const standing = ids.map((id) => pieces[id]).filter(isStanding);
    return standing.length > 0 ? [middle(standing)] : [];
  };
  /** @type {(value: unknown) => Point[]} A field holds a point, a list of them, or the id of something on the table. */
  const spots = (value) => {
    if (Array.isArray(value)) return value.flatMap(spots);
    if (typeof value !== "string") return isPoint(value) ? [value] : [];
    const places = game.map.places.filter(({ id }) => id === value);
    return [...middleOf([value]), ...places, ...middleOf(commandedIn(pieces, { formation: value }))].slice(0, 1);
  };
  const [start] = middleOf(commandedIn(pieces, order, seat));
  const [route, turned] = [spots([order.path, order.to]).map(camera.toScreen), order.facing];
  const from = start && camera.toScreen(start);
  const wheel = from && route.length === 0 && typeof turned === "number" ? [ahead(from, turned, 3 * HEAD_PX)] : [];
  return {
    way: from ? [from, ...route, ...wheel] : [],
    target: spots([order.target, order.onto]).map(camera.toScreen)[0],
    marks: spots(order.at).map(camera.toScreen),
  };
}

/** @type {(from: Point, to: Point, taken: Point[]) => Point | undefined} */
function roomOn(from, to, taken) {
  const length = distance(from, to);
  const spots = length < 2 * HEAD_PX ? [] : NAME_AT_PX.map((along) => between(from, to, Math.min(along / length, 0.7)));
  return spots.find(({ x, y }) =>
    taken.every((other) => Math.abs(other.x - x) > NAME_PX.width || Math.abs(other.y - y) > NAME_PX.height),
  );
}

/** @type {(path: Point[], kind: string) => SVGElement} */
function arrow(path, kind) {
  const [last, tip] = path.slice(-2);
  const [left, right] = [-28, 28].map((spread) => ahead(tip, bearing(tip, last) + spread, HEAD_PX));
  const d = `M${plotted(path)}M${plotted([left, tip, right])}`;
  return svg("g", { class: kind }, svg("path", { class: "edge", d }), svg("path", { d }));
}
