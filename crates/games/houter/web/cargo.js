// Where the contraband is, for whoever may know.

import { h } from "../../lib/dom.js";
import { spoken } from "../../lib/words.js";

/** @typedef {import("../../games/controls.js").Table} Table */

/** @param {Table} table */
const holders = ({ playback }) => Object.values(playback.view.pieces).filter(({ cargo }) => cargo !== undefined);

/** @param {Table} table */
export function cargoOverview(table) {
  const delivered = table.playback.view.score.confederate;
  if (delivered === undefined) return undefined;
  const onTable = holders(table).filter(({ x, status }) => x !== undefined && status !== "captured");
  /** @type {(name: string, count: number | undefined, capacity?: number) => HTMLElement} */
  const tally = (name, count, capacity) =>
    h("li", {}, h("strong", {}, count, capacity && h("small", {}, `/${capacity}`)), name);
  return h(
    "section",
    { class: "tallies", "aria-label": "Contraband" },
    h("h3", {}, "Contraband ", h("span", { class: "note" }, "known only to your side")),
    h(
      "ul",
      {},
      onTable.map(({ name, cargo, capacity }) => tally(name.replace("Mule Team", "Mules"), cargo, capacity)),
      tally("Delivered", delivered),
    ),
  );
}

/** @param {Table} table */
export function cargoSecrets(table) {
  const events = table.game.steps.flatMap((step) => step.events);
  const fate = (/** @type {string} */ id) => {
    const { cargo = 0, status, kind } = table.playback.view.pieces[id];
    const delivery = events.find((event) => event.type === "delivered" && event.piece === id);
    if (status === "left") return delivery?.count ? `Got away with ${delivery.count}` : "Got away empty: a decoy";
    if (status) return `${spoken(status)}, with ${cargo}`;
    return kind === "depot" ? `${cargo} never loaded` : `Still on the table, with ${cargo}`;
  };
  const rows = Object.entries(table.playback.view.pieces).filter(
    ([, { cargo, kind }]) => cargo !== undefined || ["train", "wagon", "mules"].includes(kind),
  );
  return [
    h(
      "dl",
      { class: "facts" },
      rows.map(([id, { name }]) => h("div", {}, h("dt", {}, name), h("dd", {}, fate(id)))),
    ),
    h("p", { class: "note" }, "The log now shows every loading roll, and what it went onto."),
  ];
}
