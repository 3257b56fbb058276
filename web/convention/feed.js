// A convention's view, kept current by a WebSocket that reconnects by itself.

import { call, conventionPath, Problem } from "../lib/api.js";
import { Socket } from "../lib/socket.js";
import { patchedView } from "./view-patch.js";

/** @typedef {Schema<"ConventionView">} Convention */

const ANSWER_MS = 10_000;
/** The server sends an empty patch more often than this, so a longer silence means that the socket is dead. */
const SILENCE_MS = 30_000;
/** A hundred tables can step many times in this long, and are drawn once. */
const GATHER_MS = 100;

export class Feed {
  isLive = true;
  #socket;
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
    this.#socket = new Socket(conventionPath(view.id, "/ws?patches=true"), {
      answerMs: ANSWER_MS,
      silenceMs: SILENCE_MS,
      probe: () => call(conventionPath(view.id)),
      onFrame: (/** @type {Schema<"ConventionFrame">} */ frame) => this.#take(frame),
      onDrop: () => this.#drop(),
      onVoid: () => this.#giveUp(),
    });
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
      void this.#socket.check();
    });
  }

  /** @param {Schema<"ConventionFrame">} frame */
  #take(frame) {
    if (frame.type === "view") {
      [this.view, this.isLive] = [frame.view, true];
      this.#settle();
    }
    if (frame.type === "patch" && Object.keys(frame.patch).length > 0) this.view = patchedView(this.view, frame.patch);
    if (frame.type === "table") {
      const round = this.view.rounds.find((each) => each.round === frame.round);
      const table = round?.tables.find((each) => each.number === frame.number);
      if (table) table.play = frame.play;
    }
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
    this.isLive = false;
    this.#settle();
    this.#changed();
  }

  #giveUp() {
    this.#isGone = true;
    this.onGone(new Problem({ code: "unknown_convention", status: 404, detail: "The convention has been deleted." }));
  }
}
