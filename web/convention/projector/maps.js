// The tables' maps. One is fetched only while it is on the screen, once its game has moved, and not too often.

import { address, gamePath } from "../../lib/api.js";
import { h, refill } from "../../lib/dom.js";
import { turnOf } from "../../lib/words.js";
import { nameIn, outcome } from "../reading.js";
import { pager } from "./pager.js";

/** @typedef {{view: Schema<"ConventionView">, table: Schema<"Table">}} Shown */

const REST_MS = 4000;

export function mapsPanel() {
  const pages = pager("maps", (/** @type {Shown} */ { table }) => table.game, card);
  // A step that came while a map was resting is drawn by this.
  setInterval(pages.draw, 1000);
  /** @type {import("./lists.js").Showing} */
  const show = (view, round) => pages.show("The tables", round?.tables.map((table) => ({ view, table })) ?? []);
  return { element: pages.element, show };
}

/** @param {Shown} first */
function card({ table: { number, game = "" } }) {
  /** @type {number | undefined} */
  let fetchedSeq;
  let fetchedAt = -Infinity;
  const map = h("img", { alt: `The map of table ${number}`, onerror: () => (fetchedSeq = undefined) });
  const [state, names] = [h("span"), h("p")];
  const update = (/** @type {Shown} */ { view, table: { players, play, result } }) => {
    refill(
      state,
      result
        ? outcome(view, result)
        : play && (play.status === "paused" ? "Paused" : turnOf(/** @type {View} */ (play))),
    );
    refill(names, players.map(({ id }) => nameIn(view, id)).join(" v "));
    if (!play || play.seq === fetchedSeq || performance.now() - fetchedAt < REST_MS) return;
    [fetchedSeq, fetchedAt] = [play.seq, performance.now()];
    map.src = address(gamePath(game, `/board.svg?at=${play.seq}`));
  };
  return { element: h("li", {}, h("header", {}, h("h3", {}, `Table ${number}`), state), names, map), update };
}
