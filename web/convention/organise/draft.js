// A round's pairings before it starts, in which any two players can change places.

import { h, refill, set } from "../../lib/dom.js";
import { trying } from "../../lib/trying.js";
import { observe, watch } from "../../lib/watch.js";
import { counted } from "../../lib/words.js";
import { playerIn } from "../reading.js";
import { button, headRow, sheet } from "./controls.js";
import { draftRound, mended, rosterChanges, settingsOf, swapped } from "./redraft.js";

/** @param {import("./desk.js").Desk} desk */
export function draftSheet(desk) {
  const [head, body, hint, warnings] = [h("tr"), h("tbody"), h("p", { class: "hint", role: "status" }), h("div")];
  const [alert, attempt] = trying();
  /** @type {{picked?: string}} The first of two players to swap. */
  const state = observe({ picked: undefined });

  /** @param {(tables: Schema<"NewTable">[]) => Schema<"NewTable">[]} change */
  const edit = (change) =>
    attempt(async () => {
      const { round, view } = desk;
      if (round?.status !== "draft") return;
      set(element, { "aria-busy": "true" });
      const pairing = mended(view, change(round.tables));
      await draftRound(desk, { ...settingsOf(round), pairing }).finally(() => set(element, { "aria-busy": false }));
    });
  /** @type {(one: string, other: string) => unknown} */
  const swap = (one, other) => edit((tables) => swapped(tables, one, other));
  /** @param {string} id */
  const pick = (id) => {
    const { picked } = state;
    if (picked && picked !== id) swap(picked, id);
    state.picked = picked ? undefined : id;
  };

  /** @param {string} id */
  const place = (id) => {
    const points = desk.view.standings.find(({ player }) => player === id)?.points ?? 0;
    const player = playerIn(desk.view, id);
    const notes = [
      player?.club,
      desk.view.rounds.length > 1 && counted(points, "point"),
      !player?.joined && "not checked in",
    ];
    return h(
      "td",
      {},
      button(desk.name(id), () => pick(id), { "aria-pressed": String(id === state.picked), "data-key": id }),
      " ",
      h("span", { class: "note" }, notes.filter(Boolean).join(" · ")),
    );
  };
  /** @param {Schema<"Table">} table */
  const row = ({ number, players: [one, other], rematch }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, number),
      place(one.id),
      place(other.id),
      h(
        "td",
        {},
        button("Swap sides", () => swap(one.id, other.id), { "data-key": `sides ${number}` }),
        " ",
        rematch && h("span", { class: "badge bad" }, "Rematch"),
      ),
    );
  const byeRow = (/** @type {string} */ id) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, "Bye"),
      place(id),
      h("td", { colspan: 2 }, "Sits out, and scores as for a win."),
    );

  watch(() => {
    const { round, view } = desk;
    if (round?.status !== "draft") return void (state.picked = undefined);
    const sides = round.tables[0]?.players.map(({ side }) => desk.titles(round).side(side)) ?? [];
    refill(head, [...headRow(["Table", ...sides, "Change"]).children]);
    refill(body, round.tables.map(row), round.byes.map(byeRow));
    refill(
      hint,
      state.picked
        ? `Now choose who changes places with ${desk.name(state.picked)}.`
        : "To swap two players, choose one name and then the other.",
    );
    const [changes, rematches] = [rosterChanges(view, round), round.tables.filter(({ rematch }) => rematch).length];
    refill(
      warnings,
      changes &&
        h(
          "p",
          { class: "problem" },
          changes,
          " ",
          button("Mend the pairings", () => edit((tables) => tables)),
        ),
      rematches > 0 && h("p", { class: "problem" }, `The players at ${counted(rematches, "table")} have met before.`),
    );
  });
  const element = h("div", { class: "draft" }, warnings, alert, hint, sheet("Pairings", head, body));
  return element;
}
