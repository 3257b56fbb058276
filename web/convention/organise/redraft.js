// Changes a draft, by pairing its round again.

import { listed } from "../../lib/words.js";
import { nameIn, playerIn, present, unseated } from "../reading.js";

/** @typedef {Schema<"ConventionView">} Convention */
/** @typedef {Schema<"NewTable">} NewTable */

/** @type {(round: Schema<"Round">) => Schema<"NewRound">} */
export function settingsOf({ scenario, options, clock, advice }) {
  return { scenario, options, clock, advice };
}

/**
 * Pairs the next round as a draft, in place of any draft that is there.
 * @param {import("./desk.js").Desk} desk
 * @param {Schema<"NewRound">} request
 */
export async function draftRound(desk, request) {
  const { round } = desk;
  if (round?.status === "draft") await desk.send("PUT", `/rounds/${round.round}`, request);
  else await desk.send("POST", "/rounds", { ...request, draft: true });
  // The next swap must start from this one.
  await desk.feed.catchUp();
}

/**
 * Keeps the tables whose players are both still here, and seats everyone else in the roster's order.
 * @type {(view: Convention, tables: NewTable[]) => NewTable[]}
 */
export function mended(view, tables) {
  const kept = tables.filter(({ players }) => players.every(({ id }) => !playerIn(view, id)?.dropped));
  const seated = new Set(kept.flatMap(({ players }) => players.map(({ id }) => id)));
  const spare = present(view).flatMap(({ id }) => (seated.has(id) ? [] : [{ id }]));
  const added = () => (spare.length > 1 ? [{ players: spare.splice(0, 2) }] : []);
  // A table that has lost a player is filled where it stands, so that the others keep their numbers.
  const all = tables.flatMap((table) => (kept.includes(table) ? [{ players: table.players }] : added()));
  while (spare.length > 1) all.push(...added());
  return all;
}

/**
 * Two players change places, and so sides. Either may be the bye.
 * @type {(tables: NewTable[], one: string, other: string) => NewTable[]}
 */
export function swapped(tables, one, other) {
  const inPlaceOf = (/** @type {string} */ id) => (id === one ? other : id === other ? one : id);
  return tables.map(({ players }) => ({ players: players.map(({ id, side }) => ({ id: inPlaceOf(id), side })) }));
}

/**
 * Who has come or gone since a draft was paired, in words. It is empty if nobody has.
 * @type {(view: Convention, draft: Schema<"Round">) => string}
 */
export function rosterChanges(view, draft) {
  const paired = [...draft.tables.flatMap(({ players }) => players.map(({ id }) => id)), ...draft.byes];
  const gone = paired.filter((id) => playerIn(view, id)?.dropped);
  const come = unseated(view, draft).flatMap(({ id }) => (draft.byes.includes(id) ? [] : [id]));
  /** @type {(ids: string[], deed: string) => string[]} */
  const told = (ids, deed) => (ids.length > 0 ? [`${listed(ids.map((id) => nameIn(view, id)))} ${deed}`] : []);
  const changes = [...told(come, "came in"), ...told(gone, "dropped out")];
  return changes.length > 0 ? `Since this round was paired, ${changes.join(", and ")}.` : "";
}
