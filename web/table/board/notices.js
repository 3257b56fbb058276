// What nobody may miss, across the top of the board: the words of those who run the game, and the opening of a slip.

import { h, refill } from "../../lib/dom.js";
import { watch } from "../../lib/watch.js";
import { counted } from "../../lib/words.js";
import { ReadCursor, eventsOf, isOfficial } from "../state/talk.js";

/** Earlier ones are in the log. */
const MAX_SHOWN = 2;

/** @param {GameEvent} event */
const isNotice = (event) => event.type === "slip_opened" || (event.said && isOfficial(event));

/** @param {import("../table.js").Table} table */
export function notices({ game }) {
  const words = h("div", { role: "alert" });
  const read = new ReadCursor(game, "notices");
  const dismiss = () => read.moveTo(eventsOf(game, isNotice).at(-1)?.seq ?? 0);
  watch(() => {
    const unread = eventsOf(game, isNotice).filter(({ seq }) => seq > read.seq);
    const earlier = unread.length - MAX_SHOWN;
    const lines = h(
      "div",
      {},
      earlier > 0 && h("small", {}, `${counted(earlier, "earlier notice")} in the log`),
      unread.slice(-MAX_SHOWN).map(({ text }) => h("p", {}, text)),
    );
    refill(
      words,
      unread.length > 0 && h("div", { class: "announced" }, lines, h("button", { onclick: dismiss }, "Got it")),
    );
  });
  return words;
}
