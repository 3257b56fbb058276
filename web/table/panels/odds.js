// The odds of the rolls that the selection's orders lead to, with their modifiers.

import { h } from "../../lib/dom.js";
import { ruleLink } from "../../lib/prose.js";
import { signed, spoken } from "../../lib/words.js";
import { membersOf } from "../state/orders.js";

const MAX_SHOWN = 8;

/** @param {import("../table.js").Table} table */
export function odds(table) {
  const { draft, hand, playback } = table;
  const selected = membersOf(table, hand.selection);
  const all = draft.preview.odds.filter(
    ({ piece, target = "" }) => selected.includes(piece) || selected.includes(target),
  );
  if (all.length === 0) return undefined;
  /** @param {Schema<"Odds">} odds */
  const row = ({ piece, target, text, chance, expected, modifiers, rule }) => {
    const [actor, mark] = [piece, target ?? ""].map((id) => playback.pieces[id]?.name);
    const isSentence = text.endsWith(".");
    const who = !isSentence && (mark || selected.length > 1) && `${[actor, mark].filter(Boolean).join(" → ")}. `;
    const average = Number(expected?.toFixed(1));
    const [figure, unit] = chance === undefined ? [average, "average"] : [`${Math.round(chance * 100)}%`, "chance"];
    return h(
      "li",
      {},
      h("strong", {}, figure, " ", h("small", {}, unit)),
      h(
        "div",
        {},
        who,
        text.replaceAll('"', "″"),
        isSentence ? " " : ". ",
        chance !== undefined && expected !== undefined && `${average} on average. `,
        modifiers.map(({ why, value }) =>
          h("span", { class: "modifier" }, `${signed(value)} ${spoken(why).toLowerCase()}`),
        ),
        ruleLink(rule),
      ),
    );
  };
  const more = all.length > MAX_SHOWN && h("p", { class: "note" }, `And ${all.length - MAX_SHOWN} more.`);
  return h("section", { class: "odds", "aria-label": "Odds" }, h("ul", {}, all.slice(0, MAX_SHOWN).map(row)), more);
}
