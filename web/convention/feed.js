// A convention's view, kept current by its socket.

import { call, conventionPath, Problem } from "../lib/api.js";
import { Socket } from "../lib/socket.js";
import { fieldsOf, observe } from "../lib/watch.js";
import { patchedView, withPlay } from "./view-patch.js";

/** @typedef {Schema<"ConventionView">} Convention */

const ANSWER_MS = 10_000;
/** The server sends an empty patch more often than this, so a longer silence means that the socket is dead. */
const SILENCE_MS = 30_000;
/** A hundred tables can step many times in this long, and are drawn once. */
const GATHER_MS = 100;

export class Feed {
  /** What has been heard. The revision counts every change but a table's step. */
  #heard;
  /** The same, as far as watchers have been told. */
  #shown;
  #socket;
  #timer = 0;
  /** @type {((value?: unknown) => void)[]} */
  #waiting = [];

  /**
   * @param {Convention} view
   * @param {(problem: Problem) => void} onGone The convention has been deleted.
   */
  constructor(view, onGone) {
    this.#heard = { view, revision: 0, isLive: true };
    this.#shown = observe({ ...this.#heard });
    this.view = fieldsOf(() => this.#shown.view);
    this.#socket = new Socket(conventionPath(view.id, "/ws?patches=true"), {
      answerMs: ANSWER_MS,
      silenceMs: SILENCE_MS,
      probe: () => call(conventionPath(view.id)),
      onFrame: (/** @type {Schema<"ConventionFrame">} */ frame) => this.#take(frame),
      onDrop: () => this.#settle(false),
      onVoid: () => {
        clearTimeout(this.#timer);
        onGone(new Problem({ code: "unknown_convention", status: 404, detail: "The convention has been deleted." }));
      },
    });
  }

  get isLive() {
    return this.#shown.isLive;
  }

  get revision() {
    return this.#shown.revision;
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
    const heard = this.#heard;
    if (frame.type === "view") {
      [heard.view, heard.revision] = [frame.view, heard.revision + 1];
      this.#settle(true);
    }
    if (frame.type === "patch" && Object.keys(frame.patch).length > 0)
      [heard.view, heard.revision] = [patchedView(heard.view, frame.patch), heard.revision + 1];
    if (frame.type === "table") heard.view = withPlay(heard.view, frame);
    this.#showSoon();
  }

  /** @param {boolean} isLive */
  #settle(isLive) {
    this.#heard.isLive = isLive;
    if (this.#waiting.length > 0) Object.assign(this.#shown, this.#heard);
    for (const resolve of this.#waiting.splice(0)) resolve();
    this.#showSoon();
  }

  #showSoon() {
    this.#timer ||= setTimeout(() => {
      this.#timer = 0;
      Object.assign(this.#shown, this.#heard);
    }, GATHER_MS);
  }
}
