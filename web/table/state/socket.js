// A game's WebSocket, which reconnects by itself and resumes where it left off.

import { address, call, gamePath, Problem } from "../../lib/api.js";

const CLOSE_VOID = 4401;
const LONGEST_WAIT_MS = 5000;
/** A page cannot see the server's pings, so after this much silence it asks whether it has missed anything. */
const SILENCE_MS = 20_000;

/**
 * @typedef {object} Listener
 * @property {() => number} lastSeq
 * @property {(frame: Schema<"ServerFrame">) => void} onFrame
 * @property {() => void} onDrop It will try again.
 * @property {(problem: Problem) => void} onVoid It will not.
 */

export class Socket {
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  #timer = 0;
  #isVoid = false;

  /**
   * @param {string} gameId
   * @param {string | undefined} token
   * @param {Listener} listener
   */
  constructor(gameId, token, listener) {
    this.gameId = gameId;
    this.token = token;
    this.listener = listener;
    addEventListener("offline", () => this.#drop());
    addEventListener("online", () => this.#connect());
    document.addEventListener("visibilitychange", () => document.hidden || this.checkPulse());
    this.#connect();
  }

  /** @param {Schema<"ClientFrame">} frame */
  send(frame) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(frame));
  }

  /** Starts again unless the server can be reached and the socket has kept up with it. */
  async checkPulse() {
    const socket = this.#socket;
    if (!socket) return this.#connect();
    const after = this.listener.lastSeq();
    const page = await this.#stepsAfter(after);
    if (socket !== this.#socket) return;
    const isBehind = !page || (page.steps.length > 0 && this.listener.lastSeq() === after);
    if (isBehind) this.#drop();
    else this.#after(SILENCE_MS, () => this.checkPulse());
  }

  /**
   * Gives up if the game or the seat is gone, since a browser is not told why a socket was refused.
   * @type {(seq: number) => Promise<{steps: unknown[]} | undefined>}
   */
  async #stepsAfter(seq) {
    return call(gamePath(this.gameId, `/events?after=${seq}&limit=1`), { token: this.token }).catch((problem) => {
      if (["unknown_game", "bad_token"].includes(problem.code)) this.#giveUp(problem);
    });
  }

  #connect() {
    if (this.#socket || this.#isVoid) return;
    const socket = new WebSocket(address(gamePath(this.gameId, "/ws")).replace(/^http/, "ws"));
    /** @type {Problem | undefined} */
    let refusal;
    socket.onopen = () => this.send({ type: "hello", token: this.token, after: this.listener.lastSeq() });
    socket.onerror = () => this.#stepsAfter(this.listener.lastSeq());
    socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      if (frame.type === "error") refusal = new Problem(frame.problem);
      if (frame.type === "view") this.#failures = 0;
      this.#after(SILENCE_MS, () => this.checkPulse());
      this.listener.onFrame(frame);
    };
    socket.onclose = ({ code }) => (code === CLOSE_VOID ? this.#giveUp(refusal) : this.#drop());
    this.#socket = socket;
    this.#after(SILENCE_MS, () => this.#drop());
  }

  #drop() {
    if (this.#isVoid) return;
    this.#close();
    this.listener.onDrop();
    // At random, so that a whole hall does not come back at one moment.
    const wait = Math.min(250 * 2 ** this.#failures++, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2);
    this.#after(wait, () => this.#connect());
  }

  /** @param {Problem | undefined} refusal */
  #giveUp(refusal) {
    this.#isVoid = true;
    this.#close();
    this.listener.onVoid(refusal ?? new Problem({ code: "bad_token", status: 401, detail: "This link is void." }));
  }

  #close() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onerror = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  /** @type {(milliseconds: number, action: () => unknown) => void} */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}
