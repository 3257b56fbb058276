// Belmont Island's own controls: the turned card, and the deck behind it.

import { fill, h } from "../../lib/dom.js";
import { onChange } from "../../lib/watch.js";
import { counted, spoken, titled } from "../../lib/words.js";
import { eventsTold } from "../../table/state/beats.js";

/** @typedef {import("../../games/controls.js").Table} Table */

const LONGEST_LABEL = 16;
const SUITS = { red: "♥", black: "♠", joker: "★" };

/** @type {import("../../games/controls.js").Controls} */
export const controls = {
  isStyled: true,
  score: "Units broken",
  shortName: ({ name }, id) => (name.length > LONGEST_LABEL ? titled(id) : name),
  asides: ["standing_order"],
  facts: ({ intervention }) => [
    ["Steps in", intervention && (intervention === "ask" ? "If you say so" : spoken(intervention))],
  ],
  overlay: deck,
  secrets: (table) =>
    h(
      "p",
      {},
      "The cards fell: ",
      cardsTurned(table)
        .map(({ colour }) => colour)
        .join(", "),
      ".",
    ),
};

/** @param {Table} table */
const cardsTurned = ({ game, playback }) =>
  eventsTold(game.steps, playback).filter(({ colour }) => colour !== undefined);

/** @param {Table} table */
function deck(table) {
  const element = h("div", { class: "deck" });
  onChange(
    () => cardsTurned(table).length,
    () => {
      const { colour, cards_left: left = 0, text } = cardsTurned(table).at(-1) ?? {};
      const card =
        colour &&
        h(
          "div",
          { class: `card ${colour}`, role: "img", "aria-label": text },
          h("b", {}, SUITS[colour]),
          spoken(colour),
        );
      fill(element, card, card && h("div", { class: "card back" }, counted(left, "card"), " left"));
    },
  );
  return element;
}
