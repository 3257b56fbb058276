// The line across the top of the board: what is happening while a step plays out, and otherwise what a tap will do.

import { fill, h } from "../../lib/dom.js";
import { watch } from "../../lib/watch.js";
import { dice } from "../panels/dice.js";

/** @typedef {import("../table.js").Table} Table */

const MAX_DICE = 12;

/** @param {Table} table */
export function caption(table) {
  const { playback, hand } = table;
  const words = h("div");
  const skip = h("button", { onclick: () => playback.skip() }, "Skip");
  const cancel = h("button", { onclick: () => hand.release() }, "Done");
  const element = h("div", { class: "caption" }, words, audience(table), skip, cancel);
  watch(() => {
    const [events, hint] = [playback.beat?.events ?? [], hintOf(table)];
    [element.hidden, skip.hidden, cancel.hidden] = [!playback.beat && !hint, !playback.beat, Boolean(playback.beat)];
    const others = events.length > 1 && events[0].moves ? ` And ${events.length - 1} more.` : "";
    const rolled = events.flatMap(dice).slice(0, MAX_DICE);
    fill(
      words,
      playback.beat ? [rolled.length > 0 && h("span", { class: "dice" }, rolled), events.at(-1)?.text, others] : hint,
    );
  });
  return element;
}

/** Whom a player with team-mates points for. @param {Table} table */
function audience({ game, hand, playback }) {
  const menu = h(
    "select",
    { "aria-label": "Point for", onchange: () => hand.set({ pointsFor: menu.value === "side" ? "side" : "all" }) },
    h("option", { value: "side" }, "My side"),
    h("option", { value: "all" }, "Everyone"),
  );
  if (game.mates.length > 0) hand.set({ pointsFor: "side" });
  watch(() => {
    const hasChoice = game.mates.length > 0 || hand.pointsFor === "side";
    [menu.value, menu.hidden] = [hand.pointsFor, hand.tool !== "point" || !hasChoice || Boolean(playback.beat)];
  });
  return menu;
}

/** @param {Table} table */
function hintOf({ hand: { tool, armed, pointsFor }, playback }) {
  if (tool === "tape") return "Drag, or tap each end, to measure.";
  if (tool === "point") return `Tap the table to show a spot to ${pointsFor === "side" ? "your side" : "everyone"}.`;
  if (!playback.isCurrent) return undefined;
  if (armed?.field.takes === "points")
    return `Tap where mark ${armed.taps + 1} of ${armed.field.most} goes, or drag a mark.`;
  if (armed?.field.takes === "point") return "Tap where to go, or drag the unit there.";
  return armed && "Tap one of the rings or names marked ◎, or choose from the list.";
}
