// What flashes on the table as a step plays out: who acts, fire, smoke and bursts.

import { fill, svg } from "../../lib/dom.js";
import { onChange } from "../../lib/watch.js";
import { between, isStanding, plotted } from "../geometry.js";
import { actorsOf } from "../state/beats.js";
import { outline, placed } from "./pieces.js";

/** @typedef {import("../table.js").Table} Table */

/** Types of event that happen with a bang at their `point`. */
const BURSTS = ["shell", "derailed", "destroyed", "collision"];

/** @param {Table} table */
export function effects(table) {
  const { playback } = table;
  const element = svg("g", { class: "effects" });
  onChange(
    () => playback.beat,
    () =>
      fill(
        element,
        playback.beat?.events.flatMap((event) => effectsOf(table, event)),
      ),
  );
  return element;
}

/** @type {(spot: Point, size: number, element: SVGElement) => SVGElement} */
const at = ({ x, y }, size, element) => svg("g", { transform: `translate(${x} ${y}) scale(${size})` }, element);

/** @type {(table: Table, event: GameEvent) => SVGElement[]} */
function effectsOf({ playback, art, camera }, event) {
  if (event.moves) return event.moves.map(({ path }) => svg("polyline", { class: "trail", points: plotted(path) }));
  const [magnified, size] = [art.magnification(camera.shot.scale), art.isMagnified ? 6 : 1];
  const [actors, target] = [
    actorsOf(event)
      .map((id) => playback.pieces[id])
      .filter(isStanding),
    playback.pieces[event.target ?? ""],
  ];
  const drawn = actors.map((piece) => svg("g", { transform: placed(piece, magnified) }, outline(piece, "acting")));
  /** @type {(kind: string, spot: Point, radius: number) => SVGElement} */
  const bloom = (kind, spot, radius) => at(spot, radius * size, svg("circle", { class: kind, r: 1 }));
  const burst = event.point && BURSTS.includes(event.type) ? [bloom("burst", event.point, 3)] : [];
  if (!isStanding(target)) return [...drawn, ...burst];
  const fire = actors
    .filter(({ side }) => side !== target.side)
    .flatMap((firer) => [
      svg("polyline", { class: "tracer", points: plotted([firer, target]) }),
      bloom("puff", between(firer, target, 0.08), 0.9),
    ]);
  const hasHit =
    fire.length > 0 && (["hit", "kill", "pin"].includes(event.outcome ?? "") || (event.zone ?? "miss") !== "miss");
  return [...drawn, ...fire, ...burst, ...(hasHit ? [bloom("burst", target, 1)] : [])];
}
