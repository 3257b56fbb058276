// Talk within a side and round the table. It always says who will read what is being typed.

import { call, gamePath } from "../../lib/api.js";
import { fill, form, h, set } from "../../lib/dom.js";
import { trying } from "../../lib/trying.js";
import { observe, watch } from "../../lib/watch.js";
import { listed } from "../../lib/words.js";
import { ReadCursor, isOfficial, remarksOf } from "../state/talk.js";
import { followEnd } from "./scrolling.js";

/** @typedef {import("../table.js").Table} Table */

const MAX_NAMES = 5;

/**
 * Gives the leaf, and the mark for its tab.
 * @param {Table} table
 * @param {() => boolean} isShown
 */
export function chat(table, isShown) {
  const { game } = table;
  const lines = h("div", { class: "lines", role: "log", "aria-label": "What has been said", tabindex: 0 });
  const [leaf, mark] = [h("div", { class: "chat" }, lines, composer(table)), h("span", { class: "unread" })];
  const read = new ReadCursor(game, "chat");
  const keepUp = followEnd(lines);
  watch(() => {
    const remarks = remarksOf(game).filter(({ type }) => type !== "correction");
    lines.append(...remarks.slice(lines.childElementCount).map((remark) => line(table, remark)));
    if (isShown()) read.moveTo(remarks.at(-1)?.seq ?? 0);
    const unread = remarks.filter(({ seq, seat }) => seq > read.seq && (!seat || seat !== game.player?.seat));
    fill(mark, unread.length, h("span", { class: "unseen" }, " unread")).hidden = unread.length === 0;
    keepUp();
  });
  return { leaf, mark };
}

/** @type {(table: Table, remark: GameEvent) => HTMLElement} */
function line({ game }, remark) {
  const { text, said = "", to, side = "", seat = "" } = remark;
  if (isOfficial(remark)) return h("p", { class: "official" }, text);
  const speaker = remark.speaker ?? game.seatName(seat);
  const hearers = to === "side" ? `${game.sideName(side)} only` : "to everyone";
  return h(
    "p",
    { class: `to-${to}` },
    h("strong", {}, speaker),
    " ",
    h("small", {}, hearers),
    " ",
    h("span", {}, said),
  );
}

/** A spectator has none. @param {Table} table */
function composer({ game }) {
  const token = game.token ?? game.hostToken;
  if (!token) return undefined;
  const box = h("input", {
    required: true,
    maxlength: 500,
    autocomplete: "off",
    "aria-label": "Message",
    "aria-describedby": "readers",
  });
  const [send, readers] = [h("button"), h("p", { id: "readers" })];
  const hasSide = game.player && (game.player.seat !== game.player.side || game.view.umpire);
  const chosen = observe({ to: hasSide ? "side" : "all" });
  const [side, all] = ["side", "all"].map((to) =>
    h("input", { type: "radio", name: "hearers", checked: to === chosen.to, onchange: () => (chosen.to = to) }),
  );
  const [alert, attempt] = trying();
  const say = async () => {
    const text = box.value;
    await call(gamePath(game.id, "/chat"), { token, body: { text, to: chosen.to } });
    // Whatever has been typed since stays.
    if (box.value.startsWith(text)) box.value = box.value.slice(text.length);
  };
  const element = form(
    "composer",
    () => attempt(say),
    hasSide &&
      h(
        "div",
        { role: "radiogroup", "aria-label": "Who reads it" },
        h("label", {}, side, "My side"),
        h("label", {}, all, "Everyone"),
      ),
    readers,
    h("div", {}, box, send),
    alert,
  );
  watch(() => {
    set(element, { "data-to": chosen.to, hidden: Boolean(game.view.result) });
    fill(send, chosen.to === "side" ? "Tell my side" : "Tell everyone");
    fill(
      readers,
      chosen.to === "side"
        ? `Read only by ${sideReaders(game)}.`
        : "Read by every side and by spectators, and kept in the record.",
    );
  });
  return element;
}

/** Whoever takes a seat later can read what was said before. @param {Table["game"]} game */
function sideReaders({ view, player }) {
  const mates = Object.entries(view.seats).filter(([id, { side }]) => side === player?.side && id !== player.seat);
  const names = mates.flatMap(([, { name }]) => name ?? []);
  const areNamed = mates.length > 0 && names.length === mates.length && names.length <= MAX_NAMES;
  const umpire = view.umpire ? [view.umpire_name ? `the umpire (${view.umpire_name})` : "the umpire"] : [];
  return listed([areNamed ? `your side (${names.join(", ")})` : "your side", ...umpire]);
}
