// The projector's two lists of names: who sits where, and the standings.

import { h, refill } from "../../lib/dom.js";
import { byName, nameIn, present } from "../reading.js";
import { pager } from "./pager.js";

/** @typedef {(view: Schema<"ConventionView">, round: Schema<"Round"> | undefined) => void} Showing */
/** @typedef {{id: string, rank?: number, name: string, figure: string | number}} Line */

/** @param {string} name */
function linePager(name) {
  return pager(
    name,
    (/** @type {Line} */ { id }) => id,
    () => {
      const element = h("li");
      const update = (/** @type {Line} */ { rank, name, figure }) =>
        refill(
          element,
          rank && h("span", { class: "rank" }, rank),
          h("span", { class: "name" }, name),
          h("strong", {}, figure),
        );
      return { element, update };
    },
  );
}

/** Everyone by name, with their table. Before the first round it shows who has checked in. */
export function seatingPanel() {
  const pages = linePager("seating");
  /** @type {Showing} */
  const show = (view, round) => {
    const tables = new Map(round?.tables.flatMap(({ number, players }) => players.map(({ id }) => [id, number])));
    const lines = (round ? view.players : present(view)).flatMap(({ id, joined }) => {
      const figure = round ? (tables.get(id) ?? (round.byes.includes(id) ? "Bye" : undefined)) : joined ? "✓" : "";
      return figure === undefined ? [] : [{ id, name: nameIn(view, id), figure }];
    });
    const arrived = lines.filter(({ figure }) => figure).length;
    pages.show(round ? "Find your table" : `${arrived} of ${lines.length} checked in`, byName(lines));
  };
  return { element: pages.element, show };
}

export function standingsPanel() {
  const pages = linePager("standings");
  /** @type {Showing} */
  const show = (view) =>
    pages.show(
      "Standings",
      view.standings.map(({ player: id, rank, points }) => ({ id, rank, name: nameIn(view, id), figure: points })),
    );
  return { element: pages.element, show };
}
