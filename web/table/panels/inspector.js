// The selected piece or formation: what it may be told, the odds, and what is known of it.

import { fill, h } from "../../lib/dom.js";
import { derived, watch } from "../../lib/watch.js";
import { inches, listed, spoken } from "../../lib/words.js";
import { goTo } from "../board/framing.js";
import { commandedIn, keyOf, membersOf, othersOrders, standingOf } from "../state/orders.js";
import { isDeciding, nameOf } from "../state/units.js";
import { correction } from "./correction.js";
import { swatch } from "./header.js";
import { menu } from "./menu.js";
import { odds } from "./odds.js";

/** @typedef {import("../table.js").Table} Table */
/** @typedef {import("../state/orders.js").Subject} Subject */
/** @typedef {import("../../games/controls.js").Fact} Fact */

/** @param {Table} table */
export function inspector(table) {
  const { game, hand, playback, controls } = table;
  const [title, orders, chances, known] = [h("div"), h("div", { class: "menu" }), h("div"), h("div")];
  watch(() => {
    const subject = hand.selection;
    if (subject && membersOf(table, subject).length === 0) return hand.select(undefined);
    const isKnown = subject?.piece !== undefined;
    fill(title, subject && heading(table, subject), isKnown && controls.portrait?.(table, subject.piece ?? ""));
    fill(known, subject && [factList(factsOf(table, subject)), kin(table, subject)]);
  });
  watch(() =>
    fill(
      orders,
      hand.selection && derived(() => isDeciding(table) && !game.view.prompt?.repeats) && menu(table, hand.selection),
    ),
  );
  watch(() => fill(chances, playback.isCurrent && odds(table)));
  const told = h("div");
  watch(() => fill(told, hand.selection && factList(commandFacts(table, hand.selection))));
  const parts = [title, game.isUmpire && correction(table), orders, chances, told, known];
  return h("section", { class: "inspector", "aria-label": "The selected unit" }, parts);
}

/** Whose it is, where a side has several seats, and what they have told it. @type {(table: Table, subject: Subject) => Fact[]} */
function commandFacts(table, subject) {
  const { game, playback } = table;
  const ids = membersOf(table, subject);
  const pieces = ids.map((id) => playback.pieces[id]);
  const seats = new Set(pieces.flatMap(({ seat, side }) => (seat && seat !== side ? [seat] : [])));
  const given = othersOrders(table).filter(({ order, seat }) =>
    commandedIn(playback.pieces, order, seat).some((id) => ids.includes(id)),
  );
  /** @param {Order} order */
  const inWords = ({ type, target, to }) => {
    const named = [target, to].find((each) => typeof each === "string");
    return spoken(type) + (named ? `: ${playback.pieces[named]?.name ?? game.formationName(named)}` : "");
  };
  return [
    ["Commander", seats.size > 0 && listed([...seats].map((seat) => game.seatName(seat)))],
    ["Orders so far", given.length > 0 && [...new Set(given.map(({ order }) => inWords(order)))].join("; ")],
  ];
}

/** @type {(table: Table, subject: Subject) => HTMLElement} */
function heading(table, subject) {
  const { side } = table.playback.pieces[membersOf(table, subject)[0]];
  const back = h(
    "button",
    { class: "quiet", "aria-label": "Back to the forces", onclick: () => table.hand.select(undefined) },
    "✕",
  );
  return h("header", {}, h("h3", {}, swatch(table.art.livery(side).colour), nameOf(table, subject)), back);
}

/** @type {(table: Table, subject: Subject) => Fact[]} */
function factsOf(table, subject) {
  const { pieces } = table.playback;
  if (subject.piece === undefined)
    return [["On the table", `${standingOf(table, subject).length} of ${membersOf(table, subject).length}`]];
  const piece = pieces[subject.piece];
  const { kind, shape, weapon, status, figures, full_figures: full, speed, top_speed: top } = piece;
  return [
    ["Kind", spoken([kind, shape, weapon].filter(Boolean).join(", "))],
    ["State", status && spoken(status)],
    ["Figures", full && `${figures} of ${full}`],
    ["Speed", speed !== undefined && inches(speed) + (top === undefined ? "" : `, at most ${inches(top)}`)],
    ...(table.controls.facts?.(piece, table) ?? Object.entries(piece.extra ?? {}).map(extraFact)),
  ];
}

/** A field of the game's own, where its controls have no words for it. @type {(entry: [string, unknown]) => Fact} */
const extraFact = ([name, value]) => [spoken(name), value === true ? "Yes" : spoken(String(value))];

/** @param {Fact[]} facts */
export function factList(facts) {
  const given = facts.filter(([, value]) => value !== undefined && value !== false);
  return h(
    "dl",
    { class: "facts" },
    given.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
  );
}

/** The way from a piece to its formation, or from a formation to its pieces. @type {(table: Table, subject: Subject) => HTMLElement} */
function kin(table, subject) {
  const { pieces } = table.playback;
  const whole = { formation: subject.formation ?? pieces[subject.piece ?? ""].formation };
  const unit = whole.formation === undefined ? [] : membersOf(table, whole);
  const members = subject.piece === undefined || unit.includes(subject.piece) ? unit : [];
  const isInPlay = (/** @type {string} */ id) => pieces[id].x !== undefined || pieces[id].status === "waiting";
  /** @type {Subject[]} */
  const others =
    members.length < 2
      ? []
      : subject.piece === undefined
        ? members.filter(isInPlay).map((piece) => ({ piece }))
        : [whole];
  /** @param {Subject} other */
  const button = (other) =>
    h(
      "button",
      { "data-key": keyOf(other), onclick: () => goTo(table, other) },
      other.piece ? "" : "Select all: ",
      nameOf(table, other),
    );
  return h("div", { class: "kin" }, others.map(button));
}
