// What a player asks of the server: advice, sending orders, taking them back, and giving up.

import { Problem } from "../../lib/api.js";
import { derived, observe, untracked } from "../../lib/watch.js";

const ASK_AGAIN_MS = 3000;

export class Answering {
  /** @type {Problem | undefined} Why the last request failed. */
  problem;
  isAsking = false;
  /** The step that the last request made. */
  awaited = 0;
  #retry = 0;
  #game;
  #draft;
  #saving;

  /**
   * @param {import("./game.js").Game} game
   * @param {import("./draft.js").Draft} draft
   * @param {import("./saving.js").Saving} saving
   */
  constructor(game, draft, saving) {
    this.#game = game;
    this.#draft = draft;
    this.#saving = saving;
    observe(this);
  }

  /** Whether a request, or the step that it made, is still on its way. */
  get isBusy() {
    return derived(() => this.isAsking || this.#game.view.seq < this.awaited);
  }

  /** Brings the draft up to date. No further step may come to prompt it, so a passing failure is tried again. */
  async follow() {
    clearTimeout(this.#retry);
    if (this.#game.connection !== "connected") return;
    const { prompt, answered, pieces } = this.#game.view;
    // The draft reads what it goes on to change, and must not set itself off again.
    await this.report(untracked(() => this.#draft.follow({ prompt, answered, pieces })));
    if (this.problem?.isPassing) this.#retry = setTimeout(() => this.follow(), ASK_AGAIN_MS);
  }

  /** Sends the draft, unless the server has found fault with it. */
  ready() {
    return this.#attempt(async (prompt) => {
      await this.#draft.check();
      if (this.#draft.isChecked && this.#draft.faults.length > 0) return;
      await this.#saving.standDown();
      this.awaited = await this.#game.act("/orders", { prompt, orders: this.#draft.orders });
    });
  }

  /**
   * Sends orders at once, under a prompt that repeats. It does not wait for the last ones.
   * @param {Order[]} orders
   */
  async sendNow(orders) {
    await this.report(this.#game.act("/orders", { prompt: this.#game.view.prompt?.id, orders }));
  }

  suggest() {
    return this.#attempt(async () => {
      const { prompt, orders } = await this.#game.ask("/suggestion");
      if (prompt === this.#game.view.prompt?.id)
        this.#draft.replace(orders.map((/** @type {Order} */ order) => this.#draft.singled(order)));
    });
  }

  takeBack() {
    return this.#attempt(async () => (this.awaited = await this.#game.act("/undo")));
  }

  concede() {
    return this.#attempt(async () => (this.awaited = await this.#game.act("/concede")));
  }

  /**
   * Shows why a request fails, if it does.
   * @param {Promise<unknown>} request
   */
  async report(request) {
    this.problem = undefined;
    try {
      await request;
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      this.problem = problem;
    }
  }

  /** @param {(prompt: string | undefined) => Promise<unknown>} request */
  async #attempt(request) {
    if (this.isBusy) return;
    this.isAsking = true;
    await this.report(request(this.#game.view.prompt?.id));
    this.isAsking = false;
    if (this.problem) this.#saving.follow();
  }
}
