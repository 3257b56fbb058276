// Keeps a copy of this device's tokens on the server, behind a cookie, and fetches them back if storage is erased.

import { call, Problem } from "./api.js";
import { knownGames, onRemember, recall, remember } from "./storage.js";

const HOLDS_TOKENS = ["key", "uploadTokens", "conventions", "games"];
/** Each sync renews the cookie, and mends a copy that has been lost. */
const RESYNC_MS = 60 * 60 * 1000;
/** A convention's token opens many tables. Any but the latest are reached from the convention's page. */
const MAX_PLACES = 6;
/** Enough to name a token that is to be forgotten, and of no use without the rest. */
const ENDING_LENGTH = 10;

let syncing = Promise.resolve();

/**
 * Every page that reads or stores a token calls this first. It fails if tokens may be missing and the server is away,
 * so that a player is never taken for a spectator.
 * @param {typeof call} send
 */
export async function openKeyring(send = call) {
  if (!recall("keyring")) await sync(send);
  onRemember(syncInBackground);
  syncInBackground();
}

/** @param {string} [name] What has changed. */
function syncInBackground(name) {
  if (name !== undefined && !HOLDS_TOKENS.includes(name)) return;
  syncing = syncing.then(async () => {
    const { at = 0, held } = recall("keyring") ?? {};
    if (Math.abs(Date.now() - at) < RESYNC_MS && held === summary(heldTokens())) return;
    await sync(call).catch((problem) => {
      // The next change, or the next page, tries again.
      if (!(problem instanceof Problem)) throw problem;
    });
  });
}

/** @param {typeof call} send */
async function sync(send) {
  const keep = heldTokens();
  /** @type {() => string[]} The endings of the tokens that the server may have, and that this device has known of. */
  const sent = () => recall("keyring:sent") ?? [];
  const endings = Object.keys(keep).map(ending);
  const forget = sent().filter((each) => !endings.includes(each));
  // Before the request, since the page may close before the reply.
  remember("keyring:sent", [...forget, ...endings]);

  /** @type {{missing: Record<string, object[]>}} */
  const { missing } = await send("/device", { body: { keep, forget } });
  const lost = Object.keys(missing).filter((token) => !sent().includes(ending(token)));
  for (const [name, part] of lost.flatMap((token) => missing[token].flatMap(Object.entries))) {
    remember(name, merged(recall(name), part));
  }
  const stillSent = sent().filter((each) => !forget.includes(each));
  remember("keyring:sent", [...stillSent, ...lost.map(ending)]);
  remember("keyring", { at: Date.now(), held: summary({ ...missing, ...keep }) });
}

/** @returns {Record<string, object[]>} For each token, the parts of storage that hold it. */
function heldTokens() {
  /** @type {Record<string, object[]>} */
  const held = {};
  /** @type {(token: string | undefined, place: object) => void} */
  const add = (token, place) => {
    if (token && (held[token] ??= []).length < MAX_PLACES) held[token].push(place);
  };
  add(recall("key"), { key: recall("key") });
  for (const [id, token] of Object.entries(recall("uploadTokens") ?? {})) add(token, { uploadTokens: { [id]: token } });
  for (const [id, { since, name, organiserToken, players }] of Object.entries(recall("conventions") ?? {})) {
    add(organiserToken, { conventions: { [id]: { since, name, players: [], organiserToken } } });
    for (const player of players) add(player.token, { conventions: { [id]: { since, name, players: [player] } } });
  }
  const newestFirst = Object.entries(knownGames()).sort(([, one], [, other]) => other.since - one.since);
  for (const [id, { since, code, seats, hostToken, inviteUrls }] of newestFirst) {
    const place = (/** @type {object} */ part) => ({ games: { [id]: { since, seats: [], ...part } } });
    add(hostToken, place({ hostToken }));
    for (const seat of seats) add(seat.token, place({ code, seats: [seat] }));
    for (const [seat, url] of Object.entries(inviteUrls ?? {})) {
      add(url?.split("#invite=")[1], place({ inviteUrls: { [seat]: url } }));
    }
  }
  return held;
}

/**
 * What the device has now stands, and lists of seats or players gain those that they lack.
 * @type {(own: any, recovered: any) => unknown}
 */
function merged(own, recovered) {
  if (typeof own !== "object") return own ?? recovered;
  if (Array.isArray(own)) {
    const holder = (/** @type {any} */ each) => each.seat ?? each.id;
    return [...own, ...recovered.filter((/** @type {any} */ each) => !own.map(holder).includes(holder(each)))];
  }
  return {
    ...own,
    ...Object.fromEntries(Object.keys(recovered).map((key) => [key, merged(own[key], recovered[key])])),
  };
}

/**
 * Changes when a token is gained or lost, or its places do. It holds no token.
 * @param {Record<string, object[]>} held
 */
function summary(held) {
  const parts = Object.entries(held).map(([token, places]) => `${ending(token)}:${JSON.stringify(places).length}`);
  return parts.sort().join();
}

/** @param {string} token */
function ending(token) {
  return token.slice(-ENDING_LENGTH);
}
