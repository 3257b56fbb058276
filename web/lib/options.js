// The fields for a scenario's options, for a new game or a convention's round.

import { h, tick } from "./dom.js";
import { spoken } from "./words.js";

/**
 * @param {Schema<"ScenarioSummary">} scenario
 * @param {string} look The class of a menu's label.
 * @param {Schema<"NewRound">["options"]} [chosen] In place of the defaults.
 */
export function optionsOf(scenario, look, chosen) {
  return Object.entries(scenario.options).map(([name, { text, values, default: usual }]) => {
    const initial = chosen?.[name] ?? usual;
    if (typeof initial === "boolean") {
      const box = h("input", { type: "checkbox", checked: initial });
      return { name, value: () => box.checked, element: tick(text, box) };
    }
    const menu = h(
      "select",
      {},
      values.map((value) => h("option", { value: String(value), selected: value === initial }, spoken(String(value)))),
    );
    const element = h("div", {}, h("label", { class: look }, spoken(name), menu), h("p", { class: "note" }, text));
    return { name, value: () => menu.value, element };
  });
}
