// The games on offer, each with a way to start at once.

import { address } from "../lib/api.js";
import { createGame, LEVELS, NEEDS_KEY } from "../lib/creating.js";
import { fill, h } from "../lib/dom.js";
import { serverFacts } from "../lib/share.js";
import { recall, remember } from "../lib/storage.js";
import { trying } from "../lib/trying.js";

/** @typedef {Schema<"ScenarioSummary">} Scenario */

const HEADLINE = "houter-junction";

/**
 * @param {HTMLElement} section
 * @param {Scenario[]} scenarios
 */
export async function showCatalogue(section, scenarios) {
  const mayCreate = !(await serverFacts()).needs_key || recall("key") !== undefined;
  const levels = LEVELS.map(([value, text]) => h("option", { value, selected: value === recall("level") }, text));
  const level = h("select", { onchange: () => remember("level", level.value) }, levels);
  const ordered = scenarios.toSorted((one, other) => Number(other.id === HEADLINE) - Number(one.id === HEADLINE));
  const chosenLevel = () => /** @type {Schema<"Level">} */ (level.value);
  fill(
    section,
    h("header", {}, h("h2", {}, "The games"), mayCreate && h("label", {}, "The computer plays as ", level)),
    !mayCreate && h("p", { class: "note" }, NEEDS_KEY),
    h(
      "div",
      { class: "cards" },
      ordered.map((scenario) => card(scenario, mayCreate ? chosenLevel : undefined)),
    ),
  );
}

/**
 * @param {Scenario} scenario
 * @param {(() => Schema<"Level">) | undefined} level Absent for a visitor who may not create games.
 */
function card(scenario, level) {
  const { id, name, blurb, ruleset, sides, side_names: names } = scenario;
  const [alert, attempt] = trying();
  /** @param {string | undefined} own The side to play, or none to watch. */
  const start = (own) =>
    attempt(async () => {
      const seats = sides.map((side) =>
        side === own ? { side, name: recall("name"), claim: true } : { side, computer: level?.() },
      );
      location.assign(address(`/games/${(await createGame({ scenario: id, seats })).id}`));
    });
  /** @param {string} side */
  const playAs = (side) =>
    h(
      "button",
      { class: side === sides[0] && "primary", onclick: () => start(side) },
      h("span", {}, "Play the computer ", h("small", {}, `as ${names[side]}`)),
    );
  return h(
    "article",
    { class: "card", "aria-label": name },
    h("img", { src: address(`/v1/scenarios/${id}/picture.svg`), alt: `A close view of the ${name} table` }),
    h(
      "div",
      {},
      h("h3", {}, name),
      h("p", {}, blurb),
      level && h("div", { class: "starts" }, sides.map(playAs)),
      alert,
      h(
        "div",
        { class: "links" },
        level && h("a", { href: address(`/new?scenario=${id}`) }, "Play with friends"),
        level && h("button", { class: "link", onclick: () => start(undefined) }, "Watch"),
        h("a", { href: address(`/rules/${ruleset}`) }, "Rules"),
      ),
    ),
  );
}
