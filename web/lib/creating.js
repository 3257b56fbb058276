// Creates games, and remembers this device's part in them.

import { call, Problem } from "./api.js";
import { serverFacts } from "./share.js";
import { recall, remember, rememberGame } from "./storage.js";

/** @type {[Schema<"Level">, string][]} The computer's levels, with what each is like. */
export const LEVELS = [
  ["recruit", "Recruit, who goes straight at it"],
  ["veteran", "Veteran, who has a plan"],
  ["random", "Random, who does anything legal"],
];

/** Whether this device may create games, conventions and scenarios. */
export async function mayCreate() {
  return !(await serverFacts()).needs_key || recall("key") !== undefined;
}

/** @param {Schema<"NewGame">} request */
export async function createGame(request) {
  /** @type {Schema<"CreatedGame">} */
  const created = await callAsOwner("/v1/games", { body: request }, NEEDS_KEY);
  const { id, host_token: hostToken, seats, umpire } = created;
  rememberGame(id, {
    hostToken,
    seats: seats.flatMap(({ id: seat, side, token }) => (token ? [{ seat, side, token }] : [])),
    inviteUrls: Object.fromEntries(
      [...seats, { id: "umpire", ...umpire }].flatMap((seat) => (seat.url ? [[seat.id, seat.url]] : [])),
    ),
  });
  return created;
}

/** Remembers the key in the owner's link, and takes it out of the address bar. */
export function keepOwnersKey() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key")?.replaceAll(/[^\w-]/g, "");
  if (key) remember("key", key);
  history.replaceState(null, "", location.pathname + location.search);
}

export const NEEDS_KEY =
  "Only its owner can start games on this server. Ask them for an invite, or for the owner's link that the server printed.";

/**
 * Calls with the owner's key, if this device has it.
 * @param {string} path
 * @param {import("./api.js").Request} request
 * @param {string} needsKey What to say if the owner's key is needed, and this device does not have it.
 */
export function callAsOwner(path, request, needsKey) {
  return call(path, { ...request, token: recall("key") }).catch((problem) => {
    if (!(problem instanceof Problem) || problem.status !== 401) throw problem;
    const detail =
      problem.code === "bad_token" ? `The owner's link on this device no longer works. ${needsKey}` : needsKey;
    throw new Problem({ code: problem.code, status: problem.status, detail });
  });
}
