// What the player has hold of: a selection, a tool, or a field that is waiting for a tap on the table.

import { observe } from "../../lib/watch.js";
import { isSameSubject } from "./orders.js";

/** @typedef {import("./orders.js").Subject} Subject */

/** @typedef {{at: Point, options: {text: string, act: () => void}[]}} Offer What could be done with the thing tapped. */

export class Hand {
  /** @type {Subject | undefined} */
  selection;
  /** @type {{choice: Choice, field: Field, taps: number} | undefined} The field that the next tap fills in. */
  armed;
  /** @type {"tape" | "point" | undefined} */
  tool;
  /** @type {{from: Point, to: Point, isLaid: boolean} | undefined} */
  tape;
  /** @type {Point | undefined} Where the keyboard would tap. */
  cursor;
  /** @type {Offer | undefined} */
  offer;
  /** @type {(Point & {facing: number}) | undefined} Where the umpire means to put the selected piece. */
  correction;
  /** @type {Schema<"Hearers">} Who is shown the spot that is pointed at. */
  pointsFor = "all";
  isDragging = false;
  showsSight = true;
  showsLabels = true;

  constructor() {
    observe(this);
  }

  /** @param {Partial<Hand>} changes */
  set(changes) {
    Object.assign(this, changes);
  }

  /** @param {Subject | undefined} subject */
  select(subject) {
    const selection = isSameSubject(subject, this.selection) ? this.selection : subject;
    const correction = selection === this.selection ? this.correction : undefined;
    this.set({ selection, correction, armed: undefined, offer: undefined, cursor: undefined });
  }

  /** @param {Hand["tool"]} tool Taking up the one in hand puts it down. */
  toggle(tool) {
    this.set({ tool: tool === this.tool ? undefined : tool, tape: undefined, armed: undefined, cursor: undefined });
  }

  /** Lets go of the last thing taken up. */
  release() {
    if (this.offer || this.armed) this.select(this.selection);
    else if (this.tool) this.toggle(this.tool);
    else this.select(undefined);
  }

  /**
   * Where a decision concerns only one piece, it is picked up at once.
   * @param {Choices} choices
   */
  beginDecision({ pieces, formations }) {
    const [only, ...others] = Object.keys(pieces);
    if (only === undefined || others.length > 0 || Object.keys(formations).length > 1) return this.select(undefined);
    this.select({ piece: only });
    const choice = pieces[only].find(({ fields = [] }) => fields.length === 1 && fields[0].takes === "points");
    if (choice?.fields) this.set({ armed: { choice, field: choice.fields[0], taps: 0 } });
  }
}
