// The two leaves under the decision: the forces, or whichever of them is selected, and the log.

import { h, set } from "../../lib/dom.js";
import { ending } from "./ending.js";
import { forces } from "./forces.js";
import { inspector } from "./inspector.js";
import { log } from "./log.js";

/** @param {import("../table.js").Table} table */
export function tabs(table) {
  const { hand, playback, screen } = table;
  const [list, detail] = [h("div", {}, ending(table), forces(table)), inspector(table)];
  const leaves = [h("div", { class: "leaf" }, list, detail), set(log(table), { class: "leaf log" })];
  const buttons = ["Forces", "Log"].map((name, index) => {
    set(leaves[index], { role: "tabpanel", id: `leaf-${index}`, "aria-label": name, tabindex: 0 });
    const onkeydown = (/** @type {KeyboardEvent} */ { key }) =>
      ["ArrowLeft", "ArrowRight"].includes(key) && show(1 - index).focus();
    return h("button", { role: "tab", "aria-controls": `leaf-${index}`, onclick: () => show(index), onkeydown }, name);
  });
  /** @param {number} shown */
  const show = (shown) => {
    buttons.forEach((button, index) => set(button, { "aria-selected": String(index === shown) }));
    leaves.forEach((leaf, index) => (leaf.hidden = index !== shown));
    return buttons[shown];
  };
  show(table.game.player || playback.view.result ? 0 : 1);
  screen.watch(
    () => [hand.selection],
    () => {
      const hadFocus = leaves[0].contains(document.activeElement);
      [list.hidden, detail.hidden] = [Boolean(hand.selection), !hand.selection];
      if (hand.selection) show(0);
      leaves[0].scrollTop = 0;
      if (hadFocus) leaves[0].focus();
    },
  );
  screen.watch(
    () => [playback.view.status],
    () => playback.view.result && show(0) && hand.select(undefined),
  );
  return h("div", { class: "tabs" }, h("div", { role: "tablist" }, buttons), leaves);
}
