// Every table of a round that has started. Rows keep their places, so that none moves from under the pointer.

import { h, keyedList, refill, set } from "../../lib/dom.js";
import { serverNow, spokenDuration } from "../../lib/time.js";
import { watch } from "../../lib/watch.js";
import { listed, spoken, turnOf } from "../../lib/words.js";
import { activity, isHeldByRuling, outcome, playerIn } from "../reading.js";
import { button, filter, finder, headRow, sheet } from "./controls.js";
import { askAboutBye, askForNoShow, askForResult, askToTakeBack } from "./ruling.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {Schema<"Table">} Table */

const LONGEST_SHOWN = 4;
const [SLOW_SECONDS, STALLED_SECONDS] = [120, 300];

/**
 * @param {Desk} desk
 * @param {() => Schema<"Round"> | undefined} chosen The round to show, if any.
 */
export function dashboard(desk, chosen) {
  const draw = () => {
    const round = chosen();
    element.hidden = !round;
    if (!round) return;
    const { tables, byes, bye_result: byeResult, status, round: number } = round;
    const sides = tables[0]?.players.map(({ side }) => desk.titles(round).side(side)) ?? [];
    refill(head, [
      ...headRow(["Table", ...sides.map(String), "Turn", "Waiting for, or result", "Clock", "Rule"]).children,
    ]);
    const isWanted = (/** @type {Table} */ table) =>
      !(onlyOpen.isOn && table.result) &&
      find.matches([`table ${table.number}`, ...table.players.map(({ id }) => desk.name(id))].join("\n"));
    showRows(tables.filter(isWanted).map((table) => ({ number, table })));
    const waiting = tables.filter((table) => waited(table) !== undefined);
    showLongest(waiting.sort((one, other) => askedAt(one) - askedAt(other)).slice(0, LONGEST_SHOWN));
    waits.hidden = status !== "playing" || activity(desk.view).playing === 0;
    refill(
      bye,
      byes.length > 0 && [
        h("span", {}, `Bye: ${desk.name(byes[0])}`, byeResult?.both_lose && `, forfeited. Ruling: ${byeResult.text}`),
        button("Correct the bye", () => askAboutBye(desk, chosen() ?? round)),
      ],
    );
  };
  const [head, body, longest, bye] = [h("tr"), h("tbody"), h("ol"), h("p", { class: "bye" })];
  const find = finder("Find a player or table");
  const onlyOpen = filter("Only tables with no result");
  /** @type {(rows: {number: number, table: Table}[]) => void} */
  const showRows = keyedList(
    body,
    ({ table }) => table.game,
    (first) => tableRow(desk, first),
  );
  /** @type {(tables: Table[]) => void} */
  const showLongest = keyedList(
    longest,
    ({ game }) => game,
    (table) => waitCard(desk, table),
  );
  const waits = h("section", { class: "waits", "aria-label": "Longest waits" }, h("h3", {}, "Longest waits"), longest);
  const filters = h("div", { class: "bar" }, find.element, onlyOpen.element);
  const element = h("div", { class: "dashboard" }, waits, filters, sheet("Tables", head, body), bye);
  // The waits and the clocks move with the time.
  setInterval(() => document.hidden || draw(), 1000);
  watch(draw);
  return element;
}

/** @param {Table} table */
function askedAt({ play }) {
  return Date.parse(play?.waiting_since ?? "");
}

/** For how many seconds a table has been held up, if it is being. @param {Table} table */
function waited(table) {
  if (table.result || !table.play?.waiting_since || table.play.waiting_for.length === 0) return undefined;
  return Math.max(0, Math.floor((serverNow() - askedAt(table)) / 1000));
}

/** @param {Table} table */
function pace(table) {
  const seconds = waited(table) ?? 0;
  return seconds >= STALLED_SECONDS ? "stalled" : seconds >= SLOW_SECONDS && "slow";
}

/** @type {(desk: Desk, table: Table) => string} */
function awaited(desk, { players, play }) {
  const late = players.filter(({ side }) => play?.waiting_for.includes(side));
  return listed(late.map(({ id, side }) => (play?.computers?.includes(side) ? "the computer" : desk.name(id))));
}

/**
 * @param {Desk} desk
 * @param {Table} first
 */
function waitCard(desk, first) {
  const [time, who] = [h("strong"), h("span")];
  const element = h("li", {}, h("a", { href: desk.hostLink(first), target: "_blank" }, time, who));
  const update = (/** @type {Table} */ table) => {
    set(element, { class: pace(table) });
    refill(time, `Table ${table.number} · ${spokenDuration(waited(table) ?? 0)}`);
    refill(who, awaited(desk, table));
  };
  return { element, update };
}

/**
 * @param {Desk} desk
 * @param {{number: number, table: Table}} first The number is the round's.
 */
function tableRow(desk, first) {
  let { table } = first;
  const seats = table.players.map(() => h("td"));
  const [turn, state, clock, rule] = [h("td"), h("td"), h("td", { class: "time" }), h("td", { class: "acts" })];
  const link = h("a", { href: desk.hostLink(table), target: "_blank" }, `Table ${table.number}`);
  const element = h("tr", {}, h("th", { scope: "row" }, link), seats, turn, state, clock, rule);
  const update = (/** @type {typeof first} */ latest) => {
    ({ table } = latest);
    const { play, result } = table;
    set(element, { class: pace(table) });
    table.players.forEach(({ id, side }, index) => {
      const player = playerIn(desk.view, id);
      const note = play?.computers?.includes(side)
        ? "the computer is playing"
        : player?.dropped
          ? "dropped out"
          : !player?.joined && "not checked in";
      refill(seats[index], desk.name(id), !result && note && h("small", {}, note));
    });
    refill(
      turn,
      play && [turnOf(/** @type {View} */ (play)), !result && play.turn > 0 && h("small", {}, spoken(play.phase))],
    );
    refill(state, stateOf(desk, table));
    refill(
      clock,
      !result && play?.deadline && `${spokenDuration((Date.parse(play.deadline) - serverNow()) / 1000)} left`,
    );
    refill(
      rule,
      !result && button("No-show", () => askForNoShow(desk, first.number, table)),
      isHeldByRuling(table) && button("Take back", () => askToTakeBack(desk, first.number, table)),
      button(result ? "Correct" : "Give result", () => askForResult(desk, first.number, table), { "data-key": "rule" }),
    );
  };
  return { element, update };
}

/** @type {(desk: Desk, table: Table) => import("../../lib/dom.js").Child} */
function stateOf(desk, table) {
  const { play, result } = table;
  if (result)
    return [h("strong", {}, outcome(desk.view, result)), h("small", {}, result.ruled && "Ruling: ", result.text)];
  if (play?.status === "paused") return h("span", { class: "badge" }, "Paused");
  const seconds = waited(table);
  return [seconds !== undefined && h("span", { class: "wait" }, spokenDuration(seconds)), " ", awaited(desk, table)];
}
