// The Tables panel: one round at a time, and the latest unless another is chosen.

import { h, refill } from "../../lib/dom.js";
import { inRoundUnits } from "../../lib/time.js";
import { observe, onChange, watch } from "../../lib/watch.js";
import { counted, spoken } from "../../lib/words.js";
import { timeOfDay } from "../reading.js";
import { button } from "./controls.js";
import { dashboard } from "./dashboard.js";
import { draftSheet } from "./draft.js";
import { askToDeleteRound } from "./round-actions.js";

/** @param {import("./desk.js").Desk} desk */
export function roundsPanel(desk) {
  const [choices, summary, foot] = [h("div", { class: "actions" }), h("p"), h("p")];
  const chosen = observe({ number: 0 });
  const chosenRound = () => desk.view.rounds.find((each) => each.round === chosen.number);
  onChange(
    () => desk.view.rounds.length,
    (latest) => (chosen.number = latest),
  );
  const draft = draftSheet(desk);
  const live = dashboard(desk, () => (chosenRound()?.status === "draft" ? undefined : chosenRound()));
  watch(() => {
    const [{ rounds }, round] = [desk.view, chosenRound()];
    refill(
      choices,
      rounds.map(({ round: number }) =>
        button(`Round ${number}`, () => (chosen.number = number), { "aria-pressed": String(number === chosen.number) }),
      ),
    );
    refill(summary, round ? described(desk, round) : "No round has been paired yet.");
    draft.hidden = round?.status !== "draft";
    refill(
      foot,
      round?.round === rounds.length &&
        button(`Delete round ${rounds.length}…`, () => askToDeleteRound(desk), { class: "danger" }),
    );
  });
  return h("section", {}, h("div", { class: "bar" }, choices, summary), draft, live, foot);
}

/** @type {(desk: import("./desk.js").Desk, round: Schema<"Round">) => string} */
function described(desk, round) {
  const usual = desk.scenarios.find(({ id }) => id === round.scenario)?.options;
  const options = Object.entries(round.options ?? {}).filter(([name, value]) => value !== usual?.[name]?.default);
  return [
    desk.titles(round).name,
    ...options.map(([name, value]) => `${spoken(name)}: ${value === true ? "yes" : value || "no"}`),
    round.clock ? `${counted(...inRoundUnits(round.clock.seconds))} a decision` : "No clock",
    round.advice ? "Advice on" : "No advice",
    round.started_at ? `Started at ${timeOfDay(round.started_at)}` : "Not started",
  ].join(" · ");
}
