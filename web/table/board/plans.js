// What the orders would do: paths, ghosts where pieces would stop, lines to targets, and ground that matters.

import { fill, svg } from "../../lib/dom.js";
import { derived, watch } from "../../lib/watch.js";
import { isStanding, middle, plotted } from "../geometry.js";
import { correcting } from "../state/correcting.js";
import { membersOf, standingOf } from "../state/orders.js";
import { ghostOf, steering } from "../state/steering.js";
import { outline, placed } from "./pieces.js";

/** @typedef {import("../table.js").Table} Table */

/** With more plans than this, all but the selection's are faint. */
const CROWD = 30;

/**
 * Gives what lies under the pieces, and what lies over them.
 * @param {Table} table
 */
export function plans(table) {
  const { game, draft, playback, hand, art, camera } = table;
  const [under, over] = [svg("g", { class: "plans" }), svg("g", { class: "plans" })];
  watch(() => {
    const {
      moves = corrections(table),
      odds = [],
      areas = [],
    } = playback.isCurrent && game.player ? draft.preview : {};
    const selected = membersOf(table, hand.selection);
    const emphasis = (/** @type {string} */ id) => (selected.includes(id) ? "chosen" : "");
    const ground = areas.map((area) => svg("polygon", { class: "area", points: plotted(area.outline) }));
    for (const layer of [under, over]) layer.classList.toggle("crowded", moves.length + odds.length > CROWD);
    const ways = moves.map((move) => way(move, emphasis(move.piece)));
    const magnified = derived(() => art.magnification(camera.shot.scale));
    const ghosts = moves.map((move) => ghost(table, move, emphasis(move.piece), magnified));
    fill(under, ground, reach(table), ways, ghosts);
    fill(
      over,
      odds.map((each) => aim(table, each, emphasis(each.piece))),
    );
  });
  return [under, over];
}

/** What the umpire has in mind is shown as a player's move is. @type {(table: Table) => Schema<"PlannedMove">[]} */
function corrections(table) {
  const [{ hand, playback }, moved] = [table, correcting(table)];
  const piece = hand.selection?.piece ?? "";
  const start = playback.pieces[piece];
  return moved && hand.correction && isStanding(start) ? [{ ...moved, piece, path: [start, hand.correction] }] : [];
}

/** How far the selection could get on the best ground. @param {Table} table */
function reach(table) {
  const radius = derived(() => steering(table, table.hand.selection, "point")?.field.reach);
  const standing = standingOf(table, table.hand.selection);
  if (!radius || standing.length === 0) return undefined;
  const { x, y } = middle(standing);
  return svg("circle", { class: "reach", cx: x, cy: y, r: radius });
}

/** @type {(move: Schema<"PlannedMove">, emphasis: string) => SVGElement} */
function way({ path, onward = [] }, emphasis) {
  return svg(
    "g",
    { class: emphasis },
    onward.length > 0 && svg("polyline", { class: "onward", points: plotted([...path.slice(-1), ...onward]) }),
    svg("polyline", { class: "way-edge", points: plotted(path) }),
    svg("polyline", { class: "way", points: plotted(path) }),
  );
}

/** @type {(table: Table, move: Schema<"PlannedMove">, emphasis: string, magnified: number) => SVGElement | undefined} */
function ghost({ playback, art }, move, emphasis, magnified) {
  const piece = playback.pieces[move.piece];
  if (!isStanding(piece)) return undefined;
  const moved = ghostOf(piece, move);
  const transform = placed(moved, magnified);
  return svg(
    "g",
    { class: `ghost ${emphasis}`, "data-ghost": move.piece, transform },
    art.draw(moved),
    outline(moved, "ghost-edge"),
  );
}

/** @type {(table: Table, odds: Schema<"Odds">, emphasis: string) => SVGElement | undefined} */
function aim({ playback, game }, { piece: id, target: targetId = "" }, emphasis) {
  const [piece, target] = [playback.pieces[id], playback.pieces[targetId]];
  if (!isStanding(piece) || !isStanding(target) || piece.side !== game.player?.side) return undefined;
  return svg("polyline", {
    class: `aim ${piece.side === target.side ? "friendly" : ""} ${emphasis}`,
    points: plotted([piece, target]),
  });
}
