// The organiser's word on a table or a bye: a no-show, a result with its reason, or taking a ruling back.

import { h, openDialog, tick } from "../../lib/dom.js";
import { trying } from "../../lib/trying.js";
import { listed } from "../../lib/words.js";
import { outcome, playerIn } from "../reading.js";
import { ask, button, field } from "./controls.js";

/** @typedef {(desk: import("./desk.js").Desk, round: number, table: Schema<"Table">) => void} Asking */

/** @type {Asking} */
export function askForNoShow(desk, round, { number, players }) {
  const [alert, attempt] = trying();
  const drop = h("input", { type: "checkbox" });
  const ids = players.map(({ id }) => id);
  /** @param {string[]} absent */
  const rule = (absent) =>
    attempt(async () => {
      const winner = ids.find((id) => !absent.includes(id));
      const reason = `${listed(absent.map((id) => desk.name(id)))} did not come.`;
      await desk.send("PUT", `/rounds/${round}/tables/${number}/result`, { winner, both_lose: !winner, reason });
      if (drop.checked) for (const id of absent) await desk.send("PATCH", `/players/${id}`, { dropped: true });
      dialog.close();
    });
  const dialog = openDialog(
    `No-show at table ${number}`,
    h("p", {}, "Whoever did not come loses the game. If they turn up, you can take this back."),
    tick("Drop them from later rounds too", drop),
    h(
      "p",
      { class: "actions" },
      ids.map((id) => button(`${desk.name(id)} did not come`, () => rule([id]))),
      button("Neither came", () => rule(ids)),
    ),
    alert,
  );
}

/** @type {Asking} */
export function askForResult(desk, round, { number, players, result }) {
  /** @type {Omit<Schema<"Ruling">, "reason">[]} */
  const rulings = [...players.map(({ id }) => ({ winner: id })), {}, { both_lose: true }];
  const boxes = rulings.map(() => h("input", { type: "radio", name: "result", required: true }));
  const reason = reasonField(desk, round);
  const fields = [
    result && h("p", {}, `As it stands: ${outcome(desk.view, result)}. ${result.text}`),
    h(
      "fieldset",
      {},
      h("legend", {}, "The result that counts"),
      rulings.map((ruling, index) => tick(outcome(desk.view, { ...ruling, text: "" }), boxes[index])),
    ),
    reason.fields,
  ];
  const act = () =>
    desk.send("PUT", `/rounds/${round}/tables/${number}/result`, {
      ...rulings[boxes.findIndex(({ checked }) => checked)],
      reason: reason.value(),
    });
  ask(`Round ${round}, table ${number}`, fields, { verb: "Record the result", act });
}

/** @type {Asking} */
export function askToTakeBack(desk, round, { number, players }) {
  const dropped = players.map(({ id }) => id).filter((id) => playerIn(desk.view, id)?.dropped);
  const restore = h("input", { type: "checkbox", checked: true });
  const fields = [
    h("p", {}, "The table will have no result, and its game goes on from where it stopped."),
    dropped.length > 0 && tick(`Bring ${listed(dropped.map((id) => desk.name(id)))} back for later rounds`, restore),
  ];
  const act = async () => {
    await desk.send("DELETE", `/rounds/${round}/tables/${number}/result`);
    if (restore.checked) for (const id of dropped) await desk.send("PATCH", `/players/${id}`, { dropped: false });
  };
  ask(`Take back the ruling at table ${number}?`, fields, { verb: "Take it back", act });
}

/**
 * Makes a bye a loss, or a win again.
 * @type {(desk: import("./desk.js").Desk, round: Schema<"Round">) => void}
 */
export function askAboutBye(desk, { round, byes: [id], bye_result: result }) {
  const forfeit = !result?.both_lose;
  const reason = reasonField(desk, round, `${desk.name(id)} ${forfeit ? "did not come" : "came after all"}.`);
  const drop = h("input", { type: "checkbox" });
  const fields = [
    h("p", {}, forfeit ? "It will count as a loss, and score nothing." : "It will score as a win again."),
    reason.fields,
    forfeit && !playerIn(desk.view, id)?.dropped && tick("Drop them from later rounds too", drop),
  ];
  const act = async () => {
    await desk.send("PUT", `/rounds/${round}/bye`, { forfeit, reason: reason.value() });
    if (drop.checked) await desk.send("PATCH", `/players/${id}`, { dropped: true });
  };
  ask(`${desk.name(id)}'s bye in round ${round}`, fields, { verb: forfeit ? "Forfeit the bye" : "Give it back", act });
}

/**
 * @param {import("./desk.js").Desk} desk
 * @param {number} round
 * @param {string} [value]
 */
function reasonField(desk, round, value) {
  const box = h("input", { required: true, maxlength: 500, autocomplete: "off", value });
  const isPast = round < desk.view.rounds.length;
  return {
    fields: [
      field("The reason, which everyone can read", box),
      isPast && h("p", { class: "note" }, "The standings will change. Later rounds stay as they were paired."),
    ],
    value: () => box.value.trim(),
  };
}
