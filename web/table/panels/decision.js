// What the viewer must do now, or who is being waited for, and the buttons that end a decision.

import { fill, h, refill } from "../../lib/dom.js";
import { ruleLink } from "../../lib/prose.js";
import { isLent } from "../../lib/seats.js";
import { watch } from "../../lib/watch.js";
import { listed } from "../../lib/words.js";
import { goTo } from "../board/framing.js";
import { nextUnit } from "../board/keys.js";
import { subjectOf } from "../state/orders.js";
import { isDeciding, nameOf, unitsToOrder, unitsWithoutOrders } from "../state/units.js";
import { countdown } from "./countdown.js";
import { conventionLink } from "./header.js";

/** @typedef {import("../table.js").Table} Table */

const MAX_FAULTS = 2;
const MAX_NAMES = 4;

/** @param {Table} table */
export function decision(table) {
  const { game, playback } = table;
  const [task, faults] = [h("div", { class: "task", role: "status" }), h("div", { class: "faults", role: "alert" })];
  const element = h(
    "section",
    { class: "decision", "aria-label": "Your decision" },
    countdown(game),
    task,
    faults,
    buttons(table),
  );
  watch(() => {
    const [heading, detail] = situation(table);
    const onward = game.view.ruling && conventionLink(game, "On to the next round", "button primary");
    // A new prompt is read out again, though its words may be the same.
    const title = h("h2", { "data-prompt": playback.isPlaying ? undefined : game.view.prompt?.id }, heading);
    refill(task, title, detail && h("p", {}, detail), onward && h("p", {}, onward));
    element.classList.toggle("yours", playback.isCurrent && game.view.prompt !== undefined);
  });
  watch(() => fill(faults, playback.isCurrent && problems(table)));
  return element;
}

/** @type {(table: Table) => [heading: string, detail?: string]} */
function situation({ game, playback }) {
  const { prompt, answered, waiting_for: awaited, seats } = game.view;
  const { outcome } = game;
  if (playback.isReplay) return ["Looking back", prompt && "The game is waiting for you."];
  if (playback.isPlaying) return ["Playing out the orders…"];
  if (outcome?.winner) return [`${game.sideName(outcome.winner)}: victory`, outcome.text];
  if (outcome) return [outcome.ending === "both_lose" ? "Both sides lose" : "A draw", outcome.text];
  const others = awaited.filter((seat) => seat !== game.player?.seat);
  const nameOfSeat = (/** @type {string} */ seat) =>
    seats[seat].joined ? game.seatName(seat).replace(/^The /, "the ") : `${game.seatName(seat)} (not here yet)`;
  const all = [...new Set(others.map(nameOfSeat))];
  const names = all.length > MAX_NAMES ? `${others.length} players` : listed(all);
  if (seats[game.player?.seat ?? ""]?.computer)
    return ["The computer is playing your seat", "Ask the host to hand it back."];
  if (game.player && isLent(seats[game.player.seat]) && !prompt && !answered)
    return ["A team-mate has your command", "Ask the host to hand it back."];
  if (prompt) return [prompt.text, others.length > 0 ? `Also deciding: ${names}.` : undefined];
  return [`Waiting for ${names || "the clock"}`, answered && "Your orders are in."];
}

/** @param {Table} table */
function problems(table) {
  const { draft, answering } = table;
  const more = draft.faults.length - MAX_FAULTS;
  const ofOrders = draft.faults.slice(0, MAX_FAULTS).map(({ detail, rule, order }) => {
    const name = nameOf(table, order);
    const show = h(
      "button",
      { class: "link", "aria-label": `Show ${name}`, onclick: () => goTo(table, subjectOf(order)) },
      "show",
    );
    const clear = h(
      "button",
      { class: "link", "aria-label": `Clear the order for ${name}`, onclick: () => draft.remove(order) },
      "clear",
    );
    return h("p", { class: "problem" }, detail.replaceAll("`", ""), " ", rule && ruleLink(rule), " ", show, " ", clear);
  });
  const refusals = answering.problem?.errors.length
    ? answering.problem.errors
    : answering.problem
      ? [{ detail: answering.problem.message, rule: undefined }]
      : [];
  const ofRequest = refusals.map(({ detail, rule }) =>
    h("p", { class: "problem" }, detail, " ", rule && ruleLink(rule)),
  );
  return [
    ofOrders,
    more > 0 && h("p", { class: "note" }, `And ${more} more to mend.`),
    ofOrders.length === 0 && ofRequest,
  ];
}

/** They stay in place, so that a press is never lost to a redrawing. @param {Table} table */
function buttons(table) {
  const { game, draft, answering, playback } = table;
  const next = h("button", { class: "next", onclick: () => nextUnit(table) });
  const suggest = h("button", { onclick: () => answering.suggest() }, "Suggest");
  const undo = h("button", { onclick: () => draft.undo() }, "Undo");
  const ready = h("button", { class: "primary", onclick: () => answering.ready() }, "Ready");
  const change = h("button", { onclick: () => answering.takeBack() }, "Change my orders");
  watch(() => {
    const isOpen = isDeciding(table) && !game.view.prompt?.repeats;
    const [all, idle] = isOpen ? [unitsToOrder(table).length, unitsWithoutOrders(table).length] : [0, 0];
    fill(next, idle > 0 ? `○ ${idle} of ${all} without orders` : "✓ All have orders", h("span", {}, "Next ›"));
    [next.hidden, suggest.hidden, undo.hidden, ready.hidden] = [
      all < 2,
      !isOpen || !game.view.advice,
      !isOpen,
      !isOpen,
    ];
    change.hidden =
      !game.view.answered || !playback.isCurrent || Boolean(game.view.seats[game.player?.seat ?? ""]?.computer);
    const isHeld = answering.isBusy || game.view.status === "paused";
    [suggest.disabled, change.disabled] = [answering.isBusy, isHeld];
    undo.disabled = draft.history.length === 0;
    ready.disabled = isHeld || (draft.isChecked && draft.faults.length > 0);
  });
  return h("div", { class: "buttons" }, next, suggest, undo, ready, change);
}
