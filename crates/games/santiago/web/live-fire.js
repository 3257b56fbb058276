// Live gunnery: a countdown, and then a shot for each tap, from whichever ship is loaded.

import { h } from "../../lib/dom.js";
import { observe } from "../../lib/watch.js";
import { counted } from "../../lib/words.js";
import { fieldTaking } from "../../table/state/orders.js";

const TICK_MS = 100;

export class LiveFire {
  /** @type {string | undefined} */
  target;
  /** @type {Map<string, Choice>} Each ship's order to fire. A ship that is reloading is offered none, so they are kept. */
  #choices = new Map();
  /** @type {Set<string>} Ships whose shots are on their way to the server. */
  #firing = new Set();
  /** @type {string | undefined} */
  #prompt;
  #status = h("span", { class: "countdown", role: "timer" });
  #table;

  /** @param {import("../../games/controls.js").Table} table */
  constructor(table) {
    this.#table = table;
    observe(this);
    setInterval(() => this.#status.isConnected && this.#tick(), TICK_MS);
  }

  /** @returns {import("./gunnery.js").Aiming | undefined} */
  aiming() {
    const { draft, game, hand } = this.#table;
    if (this.#prompt !== game.view.prompt?.id) [this.#prompt, this.#choices] = [game.view.prompt?.id, new Map()];
    for (const id of Object.keys(draft.isOpen ? draft.choices.pieces : {})) {
      const choice = draft.menu({ piece: id }).find((each) => fieldTaking(each, "points"));
      if (choice) this.#choices.set(id, choice);
    }
    const choice = this.#choices.get(hand.selection?.piece ?? "") ?? [...this.#choices.values()][0];
    if (!choice) return undefined;
    const target = this.target !== undefined && sees(choice, this.target) ? this.target : String(choice.example.target);
    const turnTo = (/** @type {string} */ other) => (this.target = other);
    this.#tick();
    return { choice, target, aims: [], turnTo, shoot: (aim) => void this.#shoot(target, aim), status: this.#status };
  }

  /** The seconds until the period opens, and until it closes. */
  #times() {
    const { view } = this.#table.game;
    return [view.prompt?.opens_at, view.prompt?.closes_at].map(
      (time = "") => (Date.parse(time) - this.#table.game.now()) / 1000,
    );
  }

  #loaded() {
    const { game } = this.#table;
    return [...this.#choices.keys()].filter((id) => {
      const { pellets, loaded_at: loadedAt } = game.view.pieces[id];
      return pellets && !this.#firing.has(id) && !(Date.parse(loadedAt ?? "") > game.now());
    });
  }

  /** The period's times stand as they were until play resumes, and are then put back. */
  get #isPaused() {
    return this.#table.game.view.status === "paused";
  }

  #tick() {
    if (this.#isPaused) return void (this.#status.textContent = "Paused");
    const [opens, closes] = this.#times();
    const guns = this.#loaded().length > 0 ? `${counted(this.#loaded().length, "gun")} loaded` : "reloading";
    this.#status.textContent =
      opens > 0 ? `Stand by: ${Math.ceil(opens)}` : closes > 0 ? `Fire! ${closes.toFixed(1)} s, ${guns}` : "Cease fire";
  }

  /** @type {(target: string, aim: Point) => Promise<void>} */
  async #shoot(target, aim) {
    const { hand, answering } = this.#table;
    const [opens, closes] = this.#times();
    const able = this.#loaded().filter((id) => sees(this.#choices.get(id), target));
    const ship = able.find((id) => id === hand.selection?.piece) ?? able[0];
    const choice = this.#choices.get(ship);
    if (!choice || this.#isPaused || opens > 0 || !(closes > 0.1)) return;
    this.#firing.add(ship);
    await answering.sendNow([{ ...choice.example, target, aim: [aim] }]);
    // Long enough for the step to say when the gun will be loaded again.
    setTimeout(() => this.#firing.delete(ship), 5 * TICK_MS);
  }
}

/** @type {(choice: Choice | undefined, target: string) => boolean} */
function sees(choice, target) {
  return fieldTaking(choice, "one_of")?.options.some(({ value }) => value === target) ?? false;
}
