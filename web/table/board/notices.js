// What nobody may miss, across the top of the board: the words of those who run the game, and the opening of a slip.

import { fill, h } from "../../lib/dom.js";
import { counted } from "../../lib/words.js";
import { Bookmark, eventsOf, isOfficial } from "../state/talk.js";

/** Earlier ones are in the log. */
const MOST_SHOWN = 2;

/** @param {GameEvent} event */
const isNotice = (event) => event.type === "slip_opened" || (event.said && isOfficial(event));

/** @param {import("../table.js").Table} table */
export function notices({ game, screen }) {
  const words = h("div", { role: "alert" });
  const read = new Bookmark(game, "notices");
  /** @type {import("../state/talk.js").Remark[]} */
  let official = [];
  screen.watch(
    () => [game.steps],
    () => (official = eventsOf(game, isNotice)),
  );
  screen.watch(
    () => [official.length, read.seq],
    () => {
      const unread = official.filter(({ seq }) => seq > read.seq);
      const earlier = unread.length - MOST_SHOWN;
      const dismiss = () => {
        read.moveTo(unread[unread.length - 1].seq);
        screen.changed();
      };
      const lines = h(
        "div",
        {},
        earlier > 0 && h("small", {}, `${counted(earlier, "earlier notice")} in the log`),
        unread.slice(-MOST_SHOWN).map(({ text }) => h("p", {}, text)),
      );
      fill(
        words,
        unread.length > 0 && h("div", { class: "announced" }, lines, h("button", { onclick: dismiss }, "Got it")),
      );
    },
  );
  return words;
}
