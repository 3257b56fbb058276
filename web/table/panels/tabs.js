// The leaves under the decision: the forces, or whichever of them is selected, the log, and the chat.

import { h, set } from "../../lib/dom.js";
import { tabbed } from "../../lib/tabs.js";
import { observe, onChange } from "../../lib/watch.js";
import { chat } from "./chat.js";
import { ending } from "./ending.js";
import { forces } from "./forces.js";
import { inspector } from "./inspector.js";
import { log } from "./log.js";

/** @param {import("../table.js").Table} table */
export function tabs(table) {
  const { game, hand, playback } = table;
  const [list, detail] = [h("div", {}, ending(table), forces(table)), inspector(table)];
  const [first, shown] = [h("div", { class: "leaf" }, list, detail), observe({ name: "" })];
  const talk = game.view.chat ? chat(table, () => shown.name === "Chat") : undefined;
  const leaves = { Forces: first, Log: set(log(table), { class: "leaf log" }), ...(talk && { Chat: talk.leaf }) };
  const { element, tabs, show } = tabbed("leaf", leaves, (name) => (shown.name = name));
  if (talk) tabs.Chat.append(talk.mark);
  if (!game.token && !playback.view.result) show("Log");
  onChange(
    () => hand.selection,
    () => {
      const hadFocus = first.contains(document.activeElement);
      [list.hidden, detail.hidden] = [Boolean(hand.selection), !hand.selection];
      // A new decision may pick up a piece while its player is typing.
      if (hand.selection && !talk?.leaf.contains(document.activeElement)) show("Forces");
      first.scrollTop = 0;
      if (hadFocus) first.focus();
    },
  );
  onChange(
    () => playback.view.result !== undefined,
    () => playback.view.result && show("Forces") && hand.select(undefined),
  );
  return element;
}
