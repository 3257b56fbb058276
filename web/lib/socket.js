// A WebSocket to a game or a convention, which reconnects by itself.

import { address, Problem } from "./api.js";

const CLOSE_VOID = 4401;
/** The refusals that no later try will get past. */
const VOID_CODES = ["unknown_game", "unknown_convention", "bad_token"];
const FIRST_WAIT_MS = 250;
const MAX_WAIT_MS = 5000;

/**
 * @template Frame
 * @typedef {object} Subscriber
 * @property {number} answerMs How long a new connection has to bring its first frame.
 * @property {number} silenceMs A page cannot see the server's pings, so the connection is checked after this long.
 * @property {() => object} [hello] The fields of each connection's first frame, such as where to resume.
 * @property {() => Promise<unknown>} probe Asks over HTTP, since a browser is not told why a socket was refused.
 * @property {() => Promise<boolean>} [hasKeptUp] Checks a connection. Without it, a check makes a new one.
 * @property {(frame: Frame) => void} onFrame
 * @property {() => void} onDrop It will try again.
 * @property {(problem: Problem) => void} onVoid It will not.
 */

/** @template Frame */
export class Socket {
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  #timer = 0;
  #isVoid = false;
  #url;
  #subscriber;

  /**
   * @param {string} path
   * @param {Subscriber<Frame>} subscriber
   */
  constructor(path, subscriber) {
    this.#url = address(path).replace(/^http/, "ws");
    this.#subscriber = subscriber;
    addEventListener("offline", () => this.#drop());
    addEventListener("online", () => this.check());
    document.addEventListener("visibilitychange", () => document.hidden || this.check());
    this.#connect();
  }

  /** @param {Schema<"ClientFrame">} frame */
  send(frame) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(frame));
  }

  /** Starts again unless the server can be reached and the connection is known to have kept up with it. */
  async check() {
    const [socket, { hasKeptUp, silenceMs }] = [this.#socket, this.#subscriber];
    if (!socket || !hasKeptUp) return this.#connect();
    const isSound = await hasKeptUp().catch((problem) => this.#giveUpIfVoid(problem));
    if (socket !== this.#socket) return;
    if (isSound) this.#after(silenceMs, () => this.check());
    else this.#drop();
  }

  #connect() {
    if (this.#isVoid) return;
    this.#close();
    const { answerMs, silenceMs, hello, probe, onFrame } = this.#subscriber;
    const socket = new WebSocket(this.#url);
    let refusal = new Problem({ code: "bad_token", status: 401, detail: "This link is void." });
    socket.onopen = () => this.send({ type: "hello", ...hello?.() });
    socket.onerror = () => probe().catch((problem) => this.#giveUpIfVoid(problem));
    socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      if (frame.type === "error") refusal = new Problem(frame.problem);
      if (frame.type === "view") this.#failures = 0;
      this.#after(silenceMs, () => this.check());
      onFrame(frame);
    };
    socket.onclose = ({ code }) => (code === CLOSE_VOID ? this.#giveUp(refusal) : this.#drop());
    this.#socket = socket;
    this.#after(answerMs, () => this.#drop());
  }

  #drop() {
    if (this.#isVoid) return;
    this.#close();
    this.#subscriber.onDrop();
    // At random, so that a whole hall does not come back at one moment.
    const wait = Math.min(FIRST_WAIT_MS * 2 ** this.#failures++, MAX_WAIT_MS) * (0.5 + Math.random() / 2);
    this.#after(wait, () => this.#connect());
  }

  /** @param {Problem} problem */
  #giveUpIfVoid(problem) {
    if (VOID_CODES.includes(problem.code)) this.#giveUp(problem);
  }

  /** @param {Problem} refusal */
  #giveUp(refusal) {
    this.#isVoid = true;
    this.#close();
    this.#subscriber.onVoid(refusal);
  }

  #close() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onerror = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  /** @type {(milliseconds: number, action: () => unknown) => void} */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}
