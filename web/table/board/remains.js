// The fallen and the sunk, left where this page last saw them or the log last put them.

import { refill, svg } from "../../lib/dom.js";
import { watch } from "../../lib/watch.js";
import { isStanding } from "../geometry.js";
import { placed } from "./pieces.js";

/** @type {Record<string, string>} The symbol for each status. */
const SYMBOLS = {
  killed: "fallen",
  destroyed: "fallen",
  broken: "fallen",
  wounded: "fallen",
  sunk: "wreck",
  scuttled: "wreck",
};

/** @param {import("../table.js").Table} table */
export function remains({ playback, game, art }) {
  const element = svg("g", { class: "remains" });
  /** @type {Map<string, Point>} */
  const lastSeen = new Map();
  const pieces = () => Object.entries(playback.atBeat ?? playback.pieces);
  watch(() => pieces().forEach(([id, piece]) => isStanding(piece) && lastSeen.set(id, piece)));
  watch(() => {
    const fallen = pieces().filter(([, piece]) => !isStanding(piece) && (piece.status ?? "") in SYMBOLS);
    const moves = game.steps.flatMap(({ events }) => events.flatMap((event) => event.moves ?? []));
    const lastMoved = new Map(moves.map(({ piece, path }) => [piece, path.at(-1)]));
    const draw = (/** @type {[string, Piece]} */ [id, piece]) => {
      const spot = lastMoved.get(id) ?? lastSeen.get(id);
      if (!spot) return undefined;
      const transform = placed(
        { ...piece, x: spot.x, y: spot.y, facing: (spot.x * 1000) % 360 },
        art.isMagnified ? 1.5 : 1.1,
      );
      return svg("use", { href: `#${SYMBOLS[piece.status ?? ""]}`, color: art.livery(piece.side).coat, transform });
    };
    refill(element, fallen.map(draw));
  });
  return element;
}
