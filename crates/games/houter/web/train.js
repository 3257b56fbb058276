// Driving the train: a gauge for its speed, and a drag along the line to set it going.

import { svg } from "../../lib/dom.js";
import { ahead, along, bearing, distance, isStanding, plotted, turnBetween } from "../../table/geometry.js";
import { fieldTaking } from "../../table/state/orders.js";

/** @typedef {import("../../games/controls.js").Table} Table */

const DIAL_END = 30;

/**
 * Forward opens the throttle toward the line that is nearest to the pointer. Backward reverses, or brakes.
 * @type {NonNullable<import("../../games/controls.js").Controls["dragged"]>}
 */
export function dragTrain({ draft, game }, subject, point) {
  const train = game.view.pieces[subject.piece ?? ""];
  const drives = draft.menu(subject).filter(({ example }) => "throttle" in example);
  if (!isStanding(train) || drives.length === 0) return undefined;
  const heading = train.facing + (train.reverse ? 180 : 0);
  const isBack = Math.abs(turnBetween(heading, bearing(train, point))) > 90;
  const wanted = isBack && train.speed ? ["brake", "stop"] : ["accelerate", "steady"];
  const [choice = drives[0]] = wanted.flatMap((throttle) =>
    drives.filter(({ example }) => example.throttle === throttle),
  );
  const gapToLine = (/** @type {string} */ id) => {
    const points = game.map.terrain.find((feature) => feature.id === id)?.points ?? [point];
    return Math.min(...Array.from({ length: 41 }, (_, step) => distance(along(points, step / 40), point)));
  };
  const [branch] = (fieldTaking(choice, "one_of")?.options ?? [])
    .map(({ value }) => value)
    .sort((one, other) => gapToLine(one) - gapToLine(other));
  return { ...choice.example, ...(branch && { branch }), ...(isBack && !train.speed && { reverse: true }) };
}

/** @type {(table: Table, id: string) => SVGElement | undefined} */
export function speedGauge({ playback }, id) {
  const { kind, speed = 0, top_speed: top = 0 } = playback.view.pieces[id];
  if (kind !== "train") return undefined;
  const hub = { x: 0, y: 0 };
  /** @type {(inches: number, radius: number) => Point} */
  const spot = (inches, radius) => ahead(hub, (180 * Math.min(inches, DIAL_END)) / DIAL_END - 90, radius);
  /** @type {(from: number, to: number, kind: string) => SVGElement} */
  const arc = (from, to, kind) =>
    svg("polyline", {
      class: kind,
      points: plotted(Array.from({ length: to - from + 1 }, (_, step) => spot(from + step, 44))),
    });
  return svg(
    "svg",
    { class: "gauge", viewBox: "-70 -64 140 72", role: "img", "aria-label": `Speed ${speed} of a safe ${top}` },
    arc(0, top, "safe"),
    arc(top, DIAL_END, "unsafe"),
    [0, 10, top].map((mark) => svg("text", { x: spot(mark, 57).x, y: spot(mark, 57).y + 4 }, mark)),
    svg("polyline", { class: "needle", points: plotted([hub, spot(speed, 42)]) }),
    svg("circle", { r: 4 }),
  );
}
