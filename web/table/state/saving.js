// Saves a draft on the server as it changes, for team-mates to see and for a time-out to send.

import { Problem } from "../../lib/api.js";

/** Each save is a step, so a run of changes makes one. */
const SETTLE_MS = 600;
const AGAIN_MS = 3000;

export class Saving {
  /** Resolves when no save is on its way. An answer waits for it, so as never to be overtaken by an older draft. */
  settled = Promise.resolve();
  /** @type {Order[] | undefined} The draft as it was when last saved. */
  #saved;
  #timer = 0;
  #game;
  #draft;

  /**
   * @param {import("./game.js").Game} game
   * @param {import("./draft.js").Draft} draft
   */
  constructor(game, draft) {
    this.#game = game;
    this.#draft = draft;
  }

  /** Saves the draft soon, if it has changed and the game will take it. */
  follow(wait = SETTLE_MS) {
    if (!this.#isDue) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.settled = this.settled.then(() => this.#save())), wait);
  }

  /** Drops a save that is not yet on its way, since the orders are about to be sent. */
  standDown() {
    clearTimeout(this.#timer);
    return this.settled;
  }

  get #isDue() {
    const { view, mates, connection } = this.#game;
    const isWanted = mates.length > 0 || view.umpire || view.clock || view.convention;
    const isTaken = connection === "connected" && view.status === "playing" && !view.prompt?.repeats;
    return isWanted && isTaken && this.#draft.isOpen && !this.#draft.isSaved && this.#draft.orders !== this.#saved;
  }

  async #save() {
    if (this.#isDue) await this.#draft.check();
    if (!this.#isDue) return;
    if (!this.#draft.isChecked) return this.follow(AGAIN_MS);
    const { orders, faults } = this.#draft;
    // The server takes all or none, and one faulty order must not cost a late player the rest.
    const sound = orders.filter((order) => !faults.some((fault) => fault.order === order));
    try {
      await this.#game.act("/orders", { prompt: this.#game.view.prompt?.id, orders: sound, ready: false });
      this.#saved = orders;
      if (sound.length === orders.length) this.#draft.noteSaved(orders);
    } catch (problem) {
      // Play may have moved on meanwhile. If not, the orders are safe here, and Ready says what is wrong.
      if (!(problem instanceof Problem)) throw problem;
      if (problem.isPassing) this.follow(AGAIN_MS);
    }
  }
}
