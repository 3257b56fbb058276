// What this device remembers. Where the browser refuses storage, it lasts until the page closes.
// keyring.js has a second copy of the tokens.

const PREFIX = "sandtable:";

/** @type {Map<string, unknown>} */
const unstored = new Map();
/** @type {(name: string) => void} */
let listener = () => {};

/** @param {typeof listener} changed Told the name of whatever this page remembers or forgets. */
export function onRemember(changed) {
  listener = changed;
}

/**
 * @param {string} name
 * @returns {any} Undefined if nothing is remembered.
 */
export function recall(name) {
  if (unstored.has(name)) return unstored.get(name);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name
 * @param {unknown} value Undefined forgets it.
 */
export function remember(name, value) {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
  listener(name);
}

/**
 * This device's part in one game.
 * @typedef {object} KnownGame
 * @property {number} since When the device first had a part, in milliseconds.
 * @property {Membership[]} seats Those that it holds, the one last played first.
 * @property {string} [hostToken]
 * @property {Record<string, string | undefined>} [inviteUrls] The host's links, by seat.
 * @property {Schema<"Lobby">} [lobby] The last that was opened from here, which the server cannot show again.
 * @property {string} [code] That of the lobby through which it took a seat.
 * @property {Record<string, number>} [read] The last step that each viewer has read of the chat, and of the notices.
 */

/** @returns {Record<string, KnownGame>} By game id. */
export function knownGames() {
  return recall("games") ?? {};
}

/**
 * @param {string} gameId
 * @returns {KnownGame | undefined}
 */
export function knownGame(gameId) {
  const games = knownGames();
  return Object.hasOwn(games, gameId) ? games[gameId] : undefined;
}

/**
 * @param {string} gameId
 * @param {Partial<KnownGame>} changes
 */
export function rememberGame(gameId, changes) {
  const game = { since: Date.now(), seats: [], ...knownGame(gameId), ...changes };
  remember("games", { ...knownGames(), [gameId]: game });
}

/**
 * Makes it the seat that this device plays by default, and keeps any others.
 * @param {string} gameId
 * @param {Membership} membership
 */
export function rememberSeat(gameId, membership) {
  const others = (knownGame(gameId)?.seats ?? []).filter((each) => each.seat !== membership.seat);
  rememberGame(gameId, { seats: [membership, ...others] });
}

/** @param {string} gameId */
export function forgetGame(gameId) {
  for (const { seat } of knownGame(gameId)?.seats ?? []) remember(draftName(gameId, seat), undefined);
  remember("games", { ...knownGames(), [gameId]: undefined });
}

/**
 * The name under which a seat's unsent orders are remembered.
 * @param {string} gameId
 * @param {string} seat
 */
export function draftName(gameId, seat) {
  return `draft:${gameId}:${seat}`;
}
