// The selection's range bands and lines of sight, from where its orders would leave it.

import { Problem } from "../../lib/api.js";
import { fill, svg } from "../../lib/dom.js";
import { derived, observe, watch } from "../../lib/watch.js";
import { distance, middle, plotted } from "../geometry.js";
import { ghostsOf } from "../state/steering.js";

/** @type {Schema<"Sight">} */
const NOTHING = { zones: [], lines: [] };
const MAX_LINES = 6;

export class Sight {
  element = svg("g", { class: "sight" });
  shown = NOTHING;
  #table;

  /** @param {import("../table.js").Table} table */
  constructor(table) {
    this.#table = table;
    observe(this);
    watch(() => this.#fetch());
    watch(() => this.#draw());
  }

  #query() {
    const { hand, playback, art } = this.#table;
    const members =
      hand.showsSight && playback.isCurrent && !hand.isDragging ? ghostsOf(this.#table, hand.selection) : [];
    if (members.length === 0 || (members.length > 1 && !art.isByFormation)) return undefined;
    const centre = middle(members);
    const [{ id, x, y, facing, shape }] = members.sort((one, other) => distance(one, centre) - distance(other, centre));
    return `/sight?${new URLSearchParams({ piece: id, x: `${x}`, y: `${y}`, facing: `${facing}`, ...(shape && { shape }) })}`;
  }

  async #fetch() {
    const { game } = this.#table;
    const [query, { pieces }] = [derived(() => this.#query()), game.view];
    this.shown = NOTHING;
    try {
      const sight = query && (await game.ask(query));
      const isCurrent = query === this.#query() && pieces === game.view.pieces;
      if (sight && isCurrent) this.shown = { ...sight, lines: sight.lines.slice(0, MAX_LINES) };
    } catch (problem) {
      // It is only an aid, and the header shows a dropped connection.
      if (!(problem instanceof Problem)) throw problem;
    }
  }

  #draw() {
    const { zones, lines } = this.shown;
    fill(
      this.element,
      zones.map(({ outline }) => svg("polygon", { class: "zone", points: plotted(outline) })),
      lines.map(({ from, to, clear }) =>
        svg("polyline", { class: clear ? "line clear" : "line blocked", points: plotted([from, to]) }),
      ),
    );
  }
}
