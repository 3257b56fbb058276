// Every formation and piece, the viewer's own first, each with its orders or its state.

import { fill, h } from "../../lib/dom.js";
import { paragraphs } from "../../lib/prose.js";
import { isFree, seatsOf } from "../../lib/seats.js";
import { watch } from "../../lib/watch.js";
import { listed, spoken } from "../../lib/words.js";
import { goTo } from "../board/framing.js";
import { keyOf, membersOf, standingOf } from "../state/orders.js";
import { briefOf, isDeciding, nameOf, unitsWithoutOrders } from "../state/units.js";
import { swatch } from "./header.js";

/** @typedef {import("../table.js").Table} Table */
/** @typedef {import("../state/orders.js").Subject} Subject */

/** @param {Table} table */
export function forces(table) {
  const { game, playback, hand, controls } = table;
  const [overview, lists] = [h("div"), h("div", { class: "forces" })];
  const own = game.player?.side;
  const sides = game.scenario.sides.toSorted((one, other) => Number(other === own) - Number(one === own));
  watch(() => {
    if (hand.selection) return;
    fill(overview, !playback.view.result && controls.overview?.(table));
    fill(
      lists,
      sides.map((side) => ofSide(table, side)),
    );
  });
  return h("div", {}, own && opening(table, own), overview, lists);
}

/** A newcomer's briefing, which is put away once play is under way. @type {(table: Table, side: string) => HTMLElement} */
function opening({ game }, side) {
  const hint = h(
    "p",
    { class: "note" },
    "Drag a unit to move it, or tap it for its orders. Suggest fills them all in for you.",
  );
  const element = h(
    "div",
    { class: "opening" },
    hint,
    h(
      "details",
      {},
      h("summary", {}, "Your briefing"),
      paragraphs(game.scenario.briefing[side] ?? game.scenario.blurb),
    ),
  );
  watch(() => (element.hidden = game.view.turn > 1 || Boolean(game.view.result)));
  return element;
}

/** @type {(table: Table, side: string) => HTMLElement} */
function ofSide(table, side) {
  const { game, playback, art } = table;
  const idle = new Set(isDeciding(table) ? unitsWithoutOrders(table).map(keyOf) : []);
  const isShared = Object.values(game.view.seats).filter((seat) => seat.side === side).length > 1;
  /** @type {(subject: Subject, kind: string) => HTMLElement} */
  const row = (subject, kind) => {
    const isOrdered =
      side === game.player?.side &&
      playback.isCurrent &&
      !game.view.result &&
      !(kind === "heading" && !table.draft.orderOf(subject));
    const brief = isOrdered ? briefOf(table, subject) : undefined;
    const state = idle.has(keyOf(subject))
      ? h("span", { class: "idle" }, "○ No orders")
      : h("span", {}, brief ? `✓ ${brief}` : stateOf(table, subject, kind));
    return h(
      "li",
      { class: kind },
      h(
        "button",
        { "data-key": keyOf(subject), onclick: () => goTo(table, subject) },
        h("span", {}, nameOf(table, subject)),
        state,
      ),
    );
  };
  const formations = game.scenario.formations.filter((formation) => formation.side === side);
  const isOwn = (/** @type {string} */ seat) => Number(seat === game.player?.seat);
  const seats = seatsOf(game.view, side).sort((one, other) => isOwn(other) - isOwn(one));
  const holdersOf = (/** @type {string} */ id) => seats.filter((seat) => game.view.seats[seat].commands.includes(id));
  /** @param {string} seat */
  const commanderOf = (seat) =>
    isFree(game.view.seats[seat]) ? "a free seat" : game.seatName(seat) + (isOwn(seat) ? " (you)" : "");
  const rank = (/** @type {Schema<"Formation">} */ { id }) => seats.indexOf(holdersOf(id)[0]);
  const ordered = formations.toSorted((one, other) => rank(one) - rank(other));
  const rows = ordered.flatMap(({ id: formation, pieces }, index) => {
    const [members, holders] = [pieces.filter((id) => id in playback.pieces), holdersOf(formation)];
    const names = listed(holders.map((seat) => commanderOf(seat)));
    const isNew = isShared && holders.join() !== holdersOf(ordered[index - 1]?.id).join();
    const commander = isNew ? [h("li", { class: "commander" }, names)] : [];
    if (members.length === 1) return [...commander, row({ piece: members[0] }, "alone")];
    if (art.isByFormation) return [...commander, row({ formation }, "alone")];
    return [...commander, row({ formation }, "heading"), ...members.map((piece) => row({ piece }, "member"))];
  });
  const player =
    !isShared &&
    game.view.seats[side]?.joined &&
    game.seatName(side) !== game.sideName(side) &&
    h("span", { class: "note" }, game.seatName(side));
  return h("section", {}, h("h3", {}, swatch(art.livery(side).colour), game.sideName(side), player), h("ul", {}, rows));
}

/** @type {(table: Table, subject: Subject, kind: string) => string} */
function stateOf(table, subject, kind) {
  if (kind === "heading") return "";
  if (subject.piece === undefined) return `${standingOf(table, subject).length} of ${membersOf(table, subject).length}`;
  const { status, morale, figures, full_figures: full } = table.playback.pieces[subject.piece];
  if (status) return spoken(status);
  return [full && `${figures} of ${full}`, morale !== "good_order" && morale].filter(Boolean).join(", ");
}
