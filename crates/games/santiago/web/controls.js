// Santiago's own controls.

import { h } from "../../lib/dom.js";
import { counted, titled } from "../../lib/words.js";
import { clamp, distance, isStanding } from "../../table/geometry.js";
import { fieldTaking } from "../../table/state/orders.js";
import { gunnery } from "./gunnery.js";
import { sideView } from "./side-view.js";

/** @type {import("../../games/controls.js").Controls} */
export const controls = {
  isStyled: true,
  shortName: ({ name, side }, id) => (side === "spanish" ? titled(id) : name),
  overlay: gunnery,
  portrait: ({ playback, art }, id) => sideView(playback.view.pieces[id], art),

  /** The farther a ship is dragged, the faster it steams. */
  dragged({ draft, game }, subject, to) {
    const ship = game.view.pieces[subject.piece ?? ""];
    const choice = draft.menu(subject).find((each) => fieldTaking(each, "point"));
    const [speeds, reach] = [fieldTaking(choice, "number"), fieldTaking(choice, "point")?.reach];
    if (!isStanding(ship) || !choice || !speeds || !reach) return undefined;
    const speed = clamp(Math.round((speeds.max * distance(ship, to)) / reach), speeds.min, speeds.max);
    return { ...choice.example, to, speed };
  },

  facts: ({
    hits_taken: hits,
    pellets,
    bridge_moves: bridge,
    turret_moves: turret,
    sinks_in: sinks,
    joins_on: joins,
  }) => [
    ["Hits taken", hits && `${hits.hull} hull (${hits.waterline} waterline), ${hits.funnel} funnel`],
    ["Pellets", pellets ?? "Secret"],
    ["Helm jammed", bridge && `For ${counted(bridge, "move")}`],
    ["Aim spoilt", turret && `For ${counted(turret, "move")}`],
    ["Sinks in", sinks && counted(sinks, "move")],
    ["Joins on", joins && `Turn ${joins}`],
  ],

  secrets({ playback }) {
    const left = (/** @type {Piece} */ { name, pellets = 0 }) =>
      h("div", {}, h("dt", {}, name), h("dd", {}, `${counted(pellets, "pellet")} left`));
    return h("dl", { class: "facts" }, Object.values(playback.view.pieces).map(left));
  },
};
