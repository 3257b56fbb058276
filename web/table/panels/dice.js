// Dice as they fell.

import { svg } from "../../lib/dom.js";

/** The pips of each face, on a grid of three by three. */
const PIPS = [[4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * The event's text gives the same numbers, so these are hidden from a screen reader.
 * @param {GameEvent} event
 */
export function dice({ dice: rolled = [], sides }) {
  return rolled.map((value) => {
    const pips =
      sides === 6 &&
      PIPS[value - 1].map((pip) =>
        svg("circle", { cx: 5.5 + 4.5 * (pip % 3), cy: 5.5 + 4.5 * Math.floor(pip / 3), r: 1.7 }),
      );
    const face = pips || svg("text", { x: 10, y: 14, "font-size": value > 99 ? 9 : 11 }, value);
    return svg(
      "svg",
      { class: "die", viewBox: "0 0 20 20", "aria-hidden": "true" },
      svg("rect", { x: 0.5, y: 0.5, width: 19, height: 19, rx: 4 }),
      face,
    );
  });
}
