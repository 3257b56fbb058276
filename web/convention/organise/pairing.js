// The form that pairs a round. It starts from the last round's settings, and always gives a draft.

import { clockForm } from "../../lib/clock-form.js";
import { fill, h, tick } from "../../lib/dom.js";
import { optionsOf } from "../../lib/options.js";
import { startedRounds } from "../reading.js";
import { ask, field } from "./controls.js";
import { draftRound, mended, settingsOf } from "./redraft.js";

const METHODS = {
  swiss: "Swiss: players meet others with as many points",
  random: "At random",
  hand: "By hand: start in the roster's order, and swap players",
};

/** @param {import("./desk.js").Desk} desk */
export function openPairing(desk) {
  const last = desk.round ? settingsOf(desk.round) : { scenario: "houter-junction" };
  const scenarios = desk.scenarios.filter(({ sides }) => sides.length === 2);
  const optionFields = h("div");
  const showOptions = () => {
    const chosen = scenarios[scenario.selectedIndex];
    const fields = optionsOf(chosen, "stacked", chosen.id === last.scenario ? last.options : undefined);
    fill(
      optionFields,
      fields.map(({ element }) => element),
    );
    return fields;
  };
  const scenario = h(
    "select",
    { onchange: () => (options = showOptions()) },
    scenarios.map(({ id, name }) => h("option", { value: id, selected: id === last.scenario }, name)),
  );
  let options = showOptions();
  const method = h(
    "select",
    {},
    Object.entries(METHODS).map(([value, text]) => h("option", { value }, text)),
  );
  const clock = clockForm(last.clock);
  const advice = h("input", { type: "checkbox", checked: last.advice });

  const act = async () => {
    await draftRound(desk, {
      scenario: scenario.value,
      options: Object.fromEntries(options.map(({ name, value }) => [name, value()])),
      pairing: method.value === "hand" ? mended(desk.view, []) : /** @type {Schema<"PairingMethod">} */ (method.value),
      clock: clock.clock(),
      advice: advice.checked,
    });
    desk.turnTo("Tables");
  };
  const fields = [
    field("Pairing", method),
    field("Game", scenario),
    optionFields,
    tick("Players may ask the computer to suggest orders", advice),
    clock.element,
  ];
  ask(`Pair round ${startedRounds(desk.view).length + 1}`, fields, { verb: "Show the pairings", act });
}
