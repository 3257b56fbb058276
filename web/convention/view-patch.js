// Applies frames to a convention's view. In a patch the long lists are keyed, and the standings have no ranks.

import { patched } from "../lib/patch.js";

/** @typedef {Schema<"ConventionView">} Convention */

/** @type {(view: Convention, patch: object) => Convention} */
export function patchedView(view, patch) {
  const keyed = {
    ...view,
    players: { ...view.players },
    rounds: { ...view.rounds.map((round) => ({ ...round, tables: { ...round.tables } })) },
    standings: Object.fromEntries(view.standings.map((standing) => [standing.player, standing])),
    log: { ...view.log },
  };
  const next = patched(keyed, patch);
  const players = Object.values(next.players);
  return {
    ...next,
    players,
    rounds: Object.values(next.rounds).map((round) => ({ ...round, tables: Object.values(round.tables) })),
    standings: ranked(players.map(({ id }) => next.standings[id])),
    log: Object.values(next.log),
  };
}

/** @type {(view: Convention, frame: Extract<Schema<"ConventionFrame">, {type: "table"}>) => Convention} */
export function withPlay(view, { round, number, play }) {
  const stepped = (/** @type {Schema<"Table">} */ table) => (table.number === number ? { ...table, play } : table);
  const rounds = view.rounds.map((each) =>
    each.round === round ? { ...each, tables: each.tables.map(stepped) } : each,
  );
  return { ...view, rounds };
}

/** @param {Schema<"Standing">[]} standings In the roster's order, which those who tie keep. */
function ranked(standings) {
  /** @type {(one: Schema<"Standing">, other: Schema<"Standing">) => number} */
  const compare = (one, other) => other.points - one.points || other.opponents_points - one.opponents_points;
  let rank = 1;
  return standings.toSorted(compare).map((standing, index, sorted) => {
    if (index > 0 && compare(sorted[index - 1], standing) !== 0) rank = index + 1;
    return { ...standing, rank };
  });
}
