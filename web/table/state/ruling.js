// A convention's organiser can correct a result after the game is over. The game takes no more steps, so pages must ask.

import { call, conventionPath, Problem } from "../../lib/api.js";

/** @typedef {Schema<"GameResult"> | undefined} Ruling Undefined if the game's own result counts. */

const POLL_MS = 5000;

/**
 * @param {Schema<"Venue">} venue
 * @param {string | undefined} token The viewer's.
 * @returns {Promise<Ruling>}
 */
export async function readRuling({ id, round, table }, token) {
  // A hall may share one address, so each player is counted against a rate limit of their own.
  const request = { token: token?.startsWith("st_player_") ? token : undefined };
  /** @type {Schema<"Table">} */
  const { players, result } = await call(conventionPath(id, `/rounds/${round}/tables/${table}`), request);
  if (!result?.ruled) return undefined;
  return {
    winner: players.find((player) => player.id === result.winner)?.side,
    ending: result.both_lose ? "both_lose" : "ruled",
    text: `The organiser's ruling: ${result.text}`,
  };
}

/**
 * Calls `show` every few seconds, until the table or the token is gone.
 * @type {(venue: Schema<"Venue">, token: string | undefined, show: (ruling: Ruling) => void) => Promise<void>}
 */
export async function followRuling(venue, token, show) {
  for (;;) {
    try {
      if (!document.hidden) show(await readRuling(venue, token));
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (!problem.isPassing) return;
    }
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
}
