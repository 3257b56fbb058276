// The form that sets a game up.

import { address } from "../lib/api.js";
import { clockForm } from "../lib/clock-form.js";
import { createGame, mayCreate, NEEDS_KEY } from "../lib/creating.js";
import { fill, form, h, tick } from "../lib/dom.js";
import { optionsOf } from "../lib/options.js";
import { recall, remember } from "../lib/storage.js";
import { trying } from "../lib/trying.js";
import { crowdSeats } from "./crowd.js";
import { sideSeats } from "./seats.js";

/** @typedef {Schema<"ScenarioDetails">} Scenario */

/**
 * @param {Scenario[]} scenarios
 * @param {(scenario: Scenario, created: Schema<"CreatedGame">) => Promise<void>} onCreated
 */
export async function newGameForm(scenarios, onCreated) {
  if (!(await mayCreate())) return h("p", { class: "problem" }, NEEDS_KEY);
  const wanted = new URLSearchParams(location.search).get("scenario") ?? "houter-junction";
  const [blurb, seating, options] = [h("p"), h("div"), h("div")];
  const show = (/** @type {Scenario} */ scenario) => {
    const chosen = {
      scenario,
      options: optionsOf(scenario, "field"),
      sides: scenario.sides.map((side) => sideSeats(scenario, side)),
      crowd: crowdSeats(scenario),
    };
    fill(blurb, scenario.blurb);
    fill(
      options,
      chosen.options.map(({ element }) => element),
    );
    return chosen;
  };
  const seated = () => (byCode.checked ? [chosen.crowd] : chosen.sides);
  const showSeats = () =>
    fill(
      seating,
      seated().map(({ element }) => element),
    );
  const changeWay = () => {
    [chat.checked, ownRow.hidden] = [!byCode.checked, byCode.checked];
    showSeats();
  };
  const [byLink, byCode] = [true, false].map((checked) =>
    h("input", { type: "radio", name: "way", checked, onchange: changeWay }),
  );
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
        onchange: () => {
          chosen = show(scenario);
          showSeats();
        },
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
  const ownRow = h("label", { class: "field" }, "Your name", ownName);
  const [advice, chat, umpire] = [true, true, false].map((checked) => h("input", { type: "checkbox", checked }));
  const timing = clockForm();
  const [alert, attempt] = trying();
  const create = async () => {
    const name = ownName.value.trim() || undefined;
    const created = await createGame({
      scenario: chosen.scenario.id,
      name: gameName.value.trim() || undefined,
      options: Object.fromEntries(chosen.options.map(({ name, value }) => [name, value()])),
      seats: seated().flatMap(({ seats }) => seats(name)),
      advice: advice.checked,
      chat: chat.checked,
      umpire: umpire.checked,
      clock: timing.clock(),
    });
    remember("name", name);
    if (byCode.checked) location.assign(address(`/games/${created.id}#lobby`));
    else await onCreated(chosen.scenario, created);
  };
  showSeats();
  return form(
    "new-game",
    () => attempt(create),
    h("fieldset", { class: "scenarios" }, h("legend", {}, "Game"), scenarios.map(pick)),
    blurb,
    h(
      "fieldset",
      {},
      h("legend", {}, "Who is playing"),
      tick("A few people, each with their own link", byLink),
      tick("A class or a crowd, who join with one code", byCode),
    ),
    seating,
    h(
      "fieldset",
      {},
      h("legend", {}, "At the table"),
      options,
      tick("Players may ask the computer to suggest orders", advice),
      tick("Players may chat", chat),
      tick("Have an umpire, who sees everything and can correct the table", umpire),
      timing.element,
    ),
    ownRow,
    h("label", { class: "field" }, "A name for this game", gameName),
    alert,
    h("button", { class: "primary" }, "Create the game"),
  );
}
