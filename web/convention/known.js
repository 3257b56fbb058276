// The conventions that this device organises or plays in.

import { knownGames, recall, remember, rememberGame } from "../lib/storage.js";

/** @typedef {{id: string, name?: string, token: string, invite?: string}} KnownPlayer */

/**
 * @typedef {object} KnownConvention
 * @property {number} since When the device first had a part, in milliseconds.
 * @property {KnownPlayer[]} players Those whose slips it has opened, the latest first.
 * @property {string} [name]
 * @property {string} [organiserToken]
 */

/** @returns {Record<string, KnownConvention>} By id. */
export function knownConventions() {
  return recall("conventions") ?? {};
}

/**
 * @param {string} id
 * @returns {KnownConvention | undefined}
 */
export function knownConvention(id) {
  const conventions = knownConventions();
  return Object.hasOwn(conventions, id) ? conventions[id] : undefined;
}

/**
 * @param {string} id
 * @param {Partial<KnownConvention>} changes
 */
export function rememberConvention(id, changes) {
  const convention = { since: Date.now(), players: [], ...knownConvention(id), ...changes };
  remember("conventions", { ...knownConventions(), [id]: convention });
}

/**
 * Makes them the player whom this device shows by default, and keeps any others.
 * @param {string} id
 * @param {KnownPlayer} player
 */
export function rememberPlayer(id, player) {
  const others = (knownConvention(id)?.players ?? []).filter((each) => each.id !== player.id);
  rememberConvention(id, { players: [player, ...others] });
}

/**
 * Their seats go too, so that whoever has the device next cannot see their secrets.
 * @param {string} id
 * @param {KnownPlayer} player
 */
export function forgetPlayer(id, player) {
  rememberConvention(id, { players: knownConvention(id)?.players.filter((each) => each.id !== player.id) ?? [] });
  for (const [gameId, { seats }] of Object.entries(knownGames())) {
    const kept = seats.filter(({ token }) => token !== player.token);
    if (kept.length < seats.length) rememberGame(gameId, { seats: kept });
  }
}

/** @param {string} id */
export function forgetConvention(id) {
  for (const player of knownConvention(id)?.players ?? []) forgetPlayer(id, player);
  remember("conventions", { ...knownConventions(), [id]: undefined });
}
