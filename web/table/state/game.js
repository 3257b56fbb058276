// The game as this viewer has it from the server: its latest view, and every step so far.

import { call, gamePath } from "../../lib/api.js";
import { sideTitle, spoken } from "../../lib/words.js";
import { Socket } from "./socket.js";

/** @typedef {Extract<Schema<"ServerFrame">, {type: "point"}>} Finger */

export class Game {
  /** @type {Step[]} */
  steps = [];
  /** @type {"connecting" | "connected" | "dropped"} */
  connection = "connecting";
  /** @type {Finger | undefined} The last to be laid on the table. */
  finger;
  /** @type {import("../../lib/api.js").Problem | undefined} Why the viewer can look no more. */
  voided;
  /** @type {(step: Step, view: View) => void} Told of each step that is taken while connected. */
  onStep = () => {};
  /** @type {number | undefined} How far the server's clock is ahead of this device's. */
  #clockOffset;
  #socket;
  #changed;

  /**
   * @param {string | undefined} token
   * @param {{view: View, map: GameMap, scenario: Schema<"ScenarioDetails">}} opening
   * @param {() => void} changed
   */
  constructor(token, { view, map, scenario }, changed) {
    this.id = view.id;
    this.token = token;
    this.view = view;
    this.map = map;
    this.scenario = scenario;
    this.#changed = changed;
    this.#socket = new Socket(this.id, token, {
      lastSeq: () => this.steps.at(-1)?.seq ?? 0,
      onFrame: (frame) => this.#hear(frame),
      onDrop: () => this.#set({ connection: "dropped" }),
      onVoid: (voided) => this.#set({ voided }),
    });
  }

  /** The viewer's seat and side, if the viewer plays. */
  get player() {
    return this.view.you.role === "player" ? this.view.you : undefined;
  }

  /** The time by the server's clock, in milliseconds. */
  now() {
    return Date.now() + (this.#clockOffset ?? 0);
  }

  /**
   * Calls one of the game's routes as this viewer.
   * @param {string} route Such as `/orders`.
   * @param {unknown} [body] Makes it a POST.
   */
  ask(route, body) {
    return call(gamePath(this.id, route), { token: this.token, body });
  }

  /**
   * Takes a step, and makes sure that the socket brings it.
   * @param {string} route
   * @param {unknown} body
   * @returns {Promise<number>} The step's `seq`.
   */
  async act(route, body = {}) {
    const { seq } = await this.ask(route, body);
    setTimeout(() => this.view.seq < seq && this.#socket.checkPulse(), 2000);
    return seq;
  }

  /** @type {(point: Point, to: Finger["to"]) => void} */
  pointAt({ x, y }, to) {
    this.#socket.send({ type: "point", x, y, to });
  }

  /** @param {string} side */
  sideName(side) {
    return sideTitle(this.scenario, side);
  }

  /** @param {string} seat */
  seatName(seat) {
    const { name, side, computer } = this.view.seats[seat];
    return (computer ? "The computer" : name) ?? (seat === side ? this.sideName(side) : spoken(seat));
  }

  /** @param {string} id */
  formationName(id) {
    return this.scenario.formations.find((formation) => formation.id === id)?.name ?? spoken(id);
  }

  /** @param {Schema<"ServerFrame">} frame */
  #hear(frame) {
    if (frame.type === "view") this.#see(/** @type {View} */ (frame.view));
    if (frame.type === "point") this.#set({ finger: frame });
    if (frame.type !== "step") return;
    const step = { seq: frame.seq, at: frame.at, events: frame.events };
    this.steps = [...this.steps, step];
    if (!frame.patch) return;
    // The step that was least delayed on its way says most about the server's clock.
    this.#clockOffset = Math.max(this.#clockOffset ?? -Infinity, Date.parse(step.at) - Date.now());
    const view = patched(this.view, frame.patch);
    this.onStep(step, view);
    this.#see(view);
  }

  /** @param {View} view */
  #see(view) {
    const hasEnded = view.status === "finished" && this.view.status !== "finished";
    this.#set({ view, connection: "connected" });
    // If this fails, the log merely stays as it was told at the time.
    if (hasEnded) this.#learnSecrets().catch(() => {});
  }

  /** Once a game is over, its earlier steps tell what they had kept back. */
  async #learnSecrets() {
    /** @type {Step[]} */
    const steps = [];
    for (let more = true; more;) {
      const page = await this.ask(`/events?after=${steps.length}&limit=1000`);
      steps.push(...page.steps);
      more = page.more;
    }
    this.#set({ steps: [...steps, ...this.steps.slice(steps.length)] });
  }

  /** @param {Partial<Game>} changes */
  #set(changes) {
    Object.assign(this, changes);
    this.#changed();
  }
}

/**
 * Applies an RFC 7386 merge patch. What it leaves alone keeps its identity, and so is not drawn again.
 * @type {(target: any, patch: any) => any}
 */
function patched(target, patch) {
  if (typeof patch !== "object" || Array.isArray(patch)) return patch;
  const result = new Map(typeof target === "object" && !Array.isArray(target) ? Object.entries(target) : []);
  for (const [name, value] of Object.entries(patch)) {
    if (value === null) result.delete(name);
    else result.set(name, patched(result.get(name), value));
  }
  return Object.fromEntries(result);
}
