// A unit's menu, made from its choices. The chosen entry shows its fields.

import { h } from "../../lib/dom.js";
import { ruleLink } from "../../lib/prose.js";
import { derived } from "../../lib/watch.js";
import { briefOf } from "../state/units.js";
import { fieldEditor } from "./fields.js";

/** @typedef {import("../table.js").Table} Table */

/**
 * @param {Table} table
 * @param {import("../state/orders.js").Subject} subject
 */
export function menu(table, subject) {
  const { draft } = table;
  const choices = draft.menu(subject);
  const entries = choices.map((choice, index) => {
    const order = draft.orderOf(subject, choice.type);
    const given = draft.choiceOf(order) === choice ? order : undefined;
    const onclick = () => choose(table, choice, given);
    return {
      choice,
      given,
      button: h(
        "button",
        { "aria-pressed": String(Boolean(given)), "data-key": `choice ${index}`, onclick },
        choice.text,
      ),
    };
  });
  const inherited = choices.length > 0 && !draft.orderOf(subject) && derived(() => briefOf(table, subject));
  const editors = entries.map(({ choice, given }, index) => {
    const clear =
      given &&
      h("button", { class: "link", "data-key": `clear ${index}`, onclick: () => draft.remove(given) }, "Clear");
    const fields = given && (choice.fields ?? []).map((field) => fieldEditor(table, choice, field, given));
    return (
      given &&
      h(
        "div",
        { class: "editor", role: "group", "aria-label": choice.text },
        fields,
        h("p", { class: "note" }, ruleLink(choice.rule, "Read the rule"), clear),
      )
    );
  });
  return [
    h(
      "div",
      { class: "entries" },
      entries.map(({ button }) => button),
    ),
    inherited && h("p", { class: "note" }, `Unless told otherwise: ${inherited}.`),
    editors,
  ];
}

/**
 * Gives the order as its example has it, and then waits for a tap if it names something on the table.
 * @type {(table: Table, choice: Choice, given: Order | undefined) => void}
 */
function choose({ draft, hand, game, playback }, choice, given) {
  if (!given) draft.put(choice.example);
  const isOnTable = (/** @type {string} */ id) =>
    game.map.places.some((place) => place.id === id) ||
    Object.entries(playback.pieces).some(([each, piece]) => id === each || id === piece.formation);
  const field = choice.fields?.find((each) => {
    if (each.takes === "one_of") return each.options.length > 1 && each.options.every(({ value }) => isOnTable(value));
    return each.takes === "point" || (each.takes === "points" && each.max.x === game.map.width);
  });
  hand.set({ armed: field && { choice, field, taps: 0 }, tool: undefined, offer: undefined });
}
