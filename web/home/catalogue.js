// The games on offer, each with a way to start at once.

import { address } from "../lib/api.js";
import { createGame, LEVELS, mayCreate, NEEDS_KEY } from "../lib/creating.js";
import { fill, h } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { trying } from "../lib/trying.js";

/** @typedef {Schema<"ScenarioSummary">} Scenario */

const HEADLINE = "houter-junction";

/**
 * @param {HTMLElement} section
 * @param {Scenario[]} scenarios
 */
export async function showCatalogue(section, scenarios) {
  const isCreator = await mayCreate();
  const levels = LEVELS.map(([value, text]) => h("option", { value, selected: value === recall("level") }, text));
  const level = h("select", { onchange: () => remember("level", level.value) }, levels);
  const ordered = scenarios.toSorted((one, other) => Number(other.id === HEADLINE) - Number(one.id === HEADLINE));
  fill(
    section,
    h("header", {}, h("h2", {}, "The games"), isCreator && h("label", {}, "The computer plays as ", level)),
    !isCreator && h("p", { class: "note" }, NEEDS_KEY),
    h(
      "div",
      { class: "cards" },
      ordered.map((scenario) => card(scenario, isCreator)),
    ),
  );
}

/**
 * @param {Scenario} scenario
 * @param {boolean} isCreator Whether the visitor may create games.
 * @param {HTMLElement} [control] One more, to go beside its links.
 */
export function card(scenario, isCreator, control) {
  const { id, name, blurb, ruleset, sides, side_names: names } = scenario;
  const [alert, attempt] = trying();
  /** @param {string | undefined} own The side to play, or none to watch. */
  const start = (own) =>
    attempt(async () => {
      const seats = sides.map((side) =>
        side === own
          ? { side, name: recall("name"), claim: true }
          : { side, computer: recall("level") ?? LEVELS[0][0] },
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
    h("img", { src: address(`/v1/scenarios/${id}/picture.svg`), alt: `A close view of ${name}` }),
    h(
      "div",
      {},
      h("h3", {}, name),
      h("p", {}, blurb),
      isCreator && h("div", { class: "starts" }, sides.map(playAs)),
      alert,
      h(
        "div",
        { class: "links" },
        isCreator && h("a", { href: address(`/new?scenario=${id}`) }, "Play with friends"),
        isCreator && h("button", { class: "link", onclick: () => start(undefined) }, "Watch"),
        h("a", { href: address(`/rules/${ruleset}`) }, "Rules"),
        control,
      ),
    ),
  );
}
