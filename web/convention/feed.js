// A convention's view, kept current by a WebSocket that reconnects by itself.

import { address, call, conventionPath, Problem } from "../lib/api.js";
import { patchedView } from "./view-patch.js";

/** @typedef {Schema<"ConventionView">} Convention */

const CLOSE_VOID = 4401;
const LONGEST_WAIT_MS = 5000;
const ANSWER_MS = 10_000;
/** The server sends an empty patch more often than this, so a longer silence means that the socket is dead. */
const SILENCE_MS = 30_000;
/** A hundred tables can step many times in this long, and are drawn once. */
const GATHER_MS = 100;

export class Feed {
  isLive = true;
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  #timer = 0;
  #isDue = false;
  #isGone = false;
  /** @type {((value?: unknown) => void)[]} */
  #waiting = [];
  /** @type {(() => unknown)[]} */
  #drawers = [];

  /**
   * @param {Convention} view
   * @param {(problem: Problem) => void} onGone The convention has been deleted.
   */
  constructor(view, onGone) {
    this.view = view;
    this.onGone = onGone;
    addEventListener("offline", () => this.#drop());
    addEventListener("online", () => this.#connect());
    document.addEventListener("visibilitychange", () => document.hidden || this.#connect());
    this.#connect();
  }

  /** @param {() => unknown} draw Is called now, and after every change. */
  watch(draw) {
    this.#drawers.push(draw);
    draw();
  }

  /** Resolves once the view has every change so far, or the server has proved to be out of reach. */
  catchUp() {
    return new Promise((resolve) => {
      this.#waiting.push(resolve);
      this.#connect();
    });
  }

  #connect() {
    if (this.#isGone) return;
    this.#close();
    const socket = new WebSocket(address(conventionPath(this.view.id, "/ws?patches=true")).replace(/^http/, "ws"));
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello" }));
    socket.onmessage = ({ data }) => this.#take(JSON.parse(data));
    // A browser is not told why a socket was refused.
    socket.onerror = () =>
      call(conventionPath(this.view.id)).catch(({ code }) => code === "unknown_convention" && this.#giveUp());
    socket.onclose = ({ code }) => (code === CLOSE_VOID ? this.#giveUp() : this.#drop());
    this.#socket = socket;
    this.#after(ANSWER_MS, () => this.#drop());
  }

  /** @param {Schema<"ConventionFrame">} frame */
  #take(frame) {
    if (frame.type === "view") {
      [this.view, this.isLive, this.#failures] = [frame.view, true, 0];
      this.#settle();
    }
    if (frame.type === "patch" && Object.keys(frame.patch).length > 0) this.view = patchedView(this.view, frame.patch);
    if (frame.type === "table") {
      const round = this.view.rounds.find((each) => each.round === frame.round);
      const table = round?.tables.find((each) => each.number === frame.number);
      if (table) table.play = frame.play;
    }
    this.#after(SILENCE_MS, () => this.#connect());
    this.#changed();
  }

  #changed() {
    if (this.#isDue) return;
    this.#isDue = true;
    setTimeout(() => {
      this.#isDue = false;
      this.#draw();
    }, GATHER_MS);
  }

  #draw() {
    if (!this.#isGone) for (const draw of this.#drawers) draw();
  }

  #settle() {
    if (this.#waiting.length > 0) this.#draw();
    for (const resolve of this.#waiting.splice(0)) resolve();
  }

  #drop() {
    if (this.#isGone) return;
    this.#close();
    this.isLive = false;
    this.#settle();
    this.#changed();
    this.#after(Math.min(250 * 2 ** this.#failures++, LONGEST_WAIT_MS), () => this.#connect());
  }

  #giveUp() {
    this.#isGone = true;
    this.#close();
    this.onGone(new Problem({ code: "unknown_convention", status: 404, detail: "The convention has been deleted." }));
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
