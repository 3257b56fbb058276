// The form that sets a game up.

import { address } from "../lib/api.js";
import { createGame, NEEDS_KEY } from "../lib/creating.js";
import { fill, h } from "../lib/dom.js";
import { serverFacts } from "../lib/share.js";
import { recall, remember } from "../lib/storage.js";
import { trying } from "../lib/trying.js";
import { spoken } from "../lib/words.js";
import { sideSeats } from "./seats.js";

/** @typedef {Schema<"ScenarioDetails">} Scenario */

/**
 * @param {Scenario[]} scenarios
 * @param {(scenario: Scenario, created: Schema<"CreatedGame">) => void} onCreated
 */
export async function newGameForm(scenarios, onCreated) {
  if ((await serverFacts()).needs_key && recall("key") === undefined) return h("p", { class: "problem" }, NEEDS_KEY);
  const wanted = new URLSearchParams(location.search).get("scenario") ?? "houter-junction";
  const details = h("div");
  const show = (/** @type {Scenario} */ scenario) => {
    const chosen = {
      scenario,
      options: optionsOf(scenario),
      sides: scenario.sides.map((side) => sideSeats(scenario, side)),
    };
    fill(
      details,
      h("p", {}, scenario.blurb),
      chosen.sides.map(({ element }) => element),
      chosen.options.map(({ element }) => element),
    );
    return chosen;
  };
  let chosen = show(scenarios.find(({ id }) => id === wanted) ?? scenarios[0]);
  const pick = (/** @type {Scenario} */ scenario) =>
    h(
      "label",
      {},
      h("img", { src: address(`/v1/scenarios/${scenario.id}/picture.svg`), alt: "" }),
      h("input", {
        type: "radio",
        name: "scenario",
        checked: scenario === chosen.scenario,
        onchange: () => (chosen = show(scenario)),
      }),
      scenario.name,
    );

  const gameName = h("input", { maxlength: 80, placeholder: "Optional" });
  const ownName = h("input", {
    maxlength: 80,
    autocomplete: "nickname",
    value: recall("name"),
    placeholder: "Optional",
  });
  const advice = h("input", { type: "checkbox", checked: true });
  const [alert, attempt] = trying();
  const create = async () => {
    const { scenario, options, sides } = chosen;
    const name = ownName.value.trim() || undefined;
    const created = await createGame({
      scenario: scenario.id,
      name: gameName.value.trim() || undefined,
      options: Object.fromEntries(options.map(({ name, value }) => [name, value()])),
      seats: sides.flatMap(({ seats }) => seats(name)),
      advice: advice.checked,
    });
    remember("name", name);
    onCreated(scenario, created);
  };
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    void attempt(create);
  };
  return h(
    "form",
    { onsubmit: submit },
    h("fieldset", { class: "scenarios" }, h("legend", {}, "Game"), scenarios.map(pick)),
    details,
    h("label", { class: "tick" }, advice, "Players may ask the computer to suggest orders"),
    h("label", { class: "field" }, "Your name", ownName),
    h("label", { class: "field" }, "A name for this game", gameName),
    alert,
    h("button", { class: "primary" }, "Create the game"),
  );
}

/** @param {Scenario} scenario */
function optionsOf(scenario) {
  return Object.entries(scenario.options).map(([name, { text, values, default: usual }]) => {
    if (typeof usual === "boolean") {
      const box = h("input", { type: "checkbox", checked: usual });
      return { name, value: () => box.checked, element: h("label", { class: "tick" }, box, text) };
    }
    const menu = h(
      "select",
      {},
      values.map((value) => h("option", { value: String(value), selected: value === usual }, spoken(String(value)))),
    );
    const element = h("div", {}, h("label", { class: "field" }, spoken(name), menu), h("p", { class: "note" }, text));
    return { name, value: () => menu.value, element };
  });
}
