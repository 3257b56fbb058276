// A game's socket, which resumes where it left off.

import { call, gamePath } from "./api.js";
import { Socket } from "./socket.js";

/** @typedef {import("./socket.js").Subscriber<Schema<"ServerFrame">>} Subscriber */

const SILENCE_MS = 20_000;

/**
 * @param {string} gameId
 * @param {string | undefined} token
 * @param {{lastSeq: () => number} & Pick<Subscriber, "onFrame" | "onDrop" | "onVoid">} listener
 */
export function gameSocket(gameId, token, { lastSeq, ...listener }) {
  const hasKeptUp = async () => {
    const after = lastSeq();
    const { steps } = await call(gamePath(gameId, `/events?after=${after}&limit=1`), { token });
    return steps.length === 0 || lastSeq() !== after;
  };
  return new Socket(gamePath(gameId, "/ws"), {
    answerMs: SILENCE_MS,
    silenceMs: SILENCE_MS,
    hello: () => ({ token, after: lastSeq() }),
    probe: hasKeptUp,
    hasKeptUp,
    ...listener,
  });
}
