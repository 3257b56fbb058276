// The organiser's word on one table: a no-show, or a result with its reason.

import { h, openDialog, tick } from "../../lib/dom.js";
import { trying } from "../../lib/trying.js";
import { listed } from "../../lib/words.js";
import { outcome } from "../reading.js";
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
    h("p", {}, "Whoever did not come loses the game."),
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
  const reason = h("input", { required: true, maxlength: 500, autocomplete: "off" });
  const isPast = round < desk.view.rounds.length;
  const fields = [
    result && h("p", {}, `As it stands: ${outcome(desk.view, result)}. ${result.text}`),
    h(
      "fieldset",
      {},
      h("legend", {}, "The result that counts"),
      rulings.map((ruling, index) => tick(outcome(desk.view, { ...ruling, text: "" }), boxes[index])),
    ),
    field("The reason, which everyone can read", reason),
    isPast && h("p", { class: "note" }, "The standings will change. Later rounds stay as they were paired."),
  ];
  const act = () =>
    desk.send("PUT", `/rounds/${round}/tables/${number}/result`, {
      ...rulings[boxes.findIndex(({ checked }) => checked)],
      reason: reason.value.trim(),
    });
  ask(`Round ${round}, table ${number}`, fields, { verb: "Record the result", act });
}
