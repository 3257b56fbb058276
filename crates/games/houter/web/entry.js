// The Union's entry points, and the brigades queued at each.

import { fieldTaking } from "../../table/state/orders.js";

/** @typedef {import("../../games/controls.js").Table} Table */

/** @param {Table} table */
export function entryPoints({ game, draft }) {
  const [choice] = Object.values(draft.choices.formations)
    .flat()
    .filter(({ type }) => type === "enter");
  const options = fieldTaking(choice, "one_of")?.options ?? [];
  return game.map.places.filter(({ id }) => options.some(({ value }) => value === id));
}

/** @param {Table} table */
export function entryNotices(table) {
  const { game, playback } = table;
  const isChoosing = playback.view.phase === "entry" && game.player?.side === "union";
  const queued = isChoosing ? planned(table) : waiting(table);
  return game.map.places.flatMap((place) => {
    const brigades = queued.filter(({ at }) => at === place.id);
    const lines = brigades.map(
      ({ formation, turn }, index) =>
        `Turn ${turn ?? index + 1}: ${game.formationName(formation).replace(/'s .*/, "")}`,
    );
    const isOnOffer = entryPoints(table).includes(place);
    return lines.length > 0 || isOnOffer ? [{ at: place, lines: [place.name.replace(/^the /, ""), ...lines] }] : [];
  });
}

/** @typedef {{formation: string, at: unknown, turn?: number}} Arrival */

/** Brigades with no order follow the rest, at their usual points. @type {(table: Table) => Arrival[]} */
function planned({ draft }) {
  const usual = Object.values(draft.choices.formations)
    .flat()
    .map(({ example }) => example);
  const orders = [...draft.orders, ...usual.filter((example) => !draft.orderOf(example))];
  return orders.filter(({ type }) => type === "enter").map(({ formation = "", at }) => ({ formation, at }));
}

/** @type {(table: Table) => Arrival[]} */
function waiting({ playback }) {
  const pieces = Object.values(playback.pieces).filter(({ entry }) => entry !== undefined);
  const brigades = new Map(
    pieces.map(({ formation = "", entry, entry_turn: turn }) => [formation, { formation, at: entry, turn }]),
  );
  return [...brigades.values()].sort((one, other) => (one.turn ?? 0) - (other.turn ?? 0));
}
