// The game as this viewer has it from the server: its latest view, and every step so far.

import { call, gamePath } from "../../lib/api.js";
import { gameSocket } from "../../lib/game-socket.js";
import { patched } from "../../lib/patch.js";
import { seatTitle } from "../../lib/seats.js";
import { knownGame } from "../../lib/storage.js";
import { heardAt, serverNow } from "../../lib/time.js";
import { fieldsOf, observe } from "../../lib/watch.js";
import { sideTitle, spoken } from "../../lib/words.js";
import { followRuling } from "./ruling.js";

/** @typedef {Extract<Schema<"ServerFrame">, {type: "point"}>} PointFrame */

export class Game {
  /** @type {Step[]} */
  steps = [];
  /** @type {"connecting" | "connected" | "dropped"} */
  connection = "connecting";
  /** @type {import("../../lib/api.js").Problem | undefined} Why the viewer can look no more. */
  voided;
  /** @type {Schema<"GameResult"> | undefined} What a convention's organiser has ruled, once the game is over. */
  finalRuling;
  /** @type {Promise<Schema<"Invitation"> | undefined> | undefined} The reply, if this page has re-issued its own seat. */
  ownInvite;
  /** @type {(step: Step, view: View) => void} Told of each step that is taken while connected. */
  onStep = () => {};
  /** @type {(frame: PointFrame) => void} Told when anyone points. */
  onPoint = () => {};
  #socket;

  /**
   * @param {string | undefined} token
   * @param {{view: View, map: GameMap, scenario: Schema<"ScenarioDetails">}} opening
   */
  constructor(token, { view, map, scenario }) {
    this.id = view.id;
    this.token = token;
    /** The latest view, whole. */
    this.snapshot = view;
    /** The same, field by field. */
    this.view = fieldsOf(() => this.snapshot);
    this.map = map;
    this.scenario = scenario;
    observe(this);
    this.#socket = gameSocket(this.id, token, {
      lastSeq: () => this.steps.at(-1)?.seq ?? 0,
      onFrame: (frame) => this.#hear(frame),
      onDrop: () => (this.connection = "dropped"),
      onVoid: (voided) => (this.voided = voided),
    });
    if (view.result) this.#followRuling();
  }

  /** The result that counts, which may be a convention's organiser's. */
  get outcome() {
    return this.finalRuling ?? this.view.result ?? this.view.ruling;
  }

  /** The viewer's seat and side, if the viewer plays. */
  get player() {
    return this.view.you.role === "player" ? this.view.you : undefined;
  }

  get isUmpire() {
    return this.view.you.role === "umpire";
  }

  /** The other seats of the viewer's side that are a person's, or are waiting for one. */
  get mates() {
    const { seats } = this.view;
    const others = Object.keys(seats).filter((id) => id !== this.player?.seat && !seats[id].computer);
    return others.filter((id) => seats[id].side === this.player?.side);
  }

  /** The token with which this device can manage the game, if it can. */
  get hostToken() {
    return knownGame(this.id)?.hostToken ?? (this.isUmpire ? this.token : undefined);
  }

  /** The time by the server's clock, in milliseconds. */
  now() {
    return serverNow();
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
    setTimeout(() => this.view.seq < seq && this.#socket.check(), 2000);
    return seq;
  }

  /** @type {(point: Point, to: PointFrame["to"]) => void} */
  pointAt({ x, y }, to) {
    this.#socket.send({ type: "point", x, y, to });
  }

  /**
   * How many events of a type there have been, about one seat if it is given.
   * @type {(type: string, seat?: string) => number}
   */
  count(type, seat) {
    const events = this.steps.flatMap((step) => step.events);
    return events.filter((event) => event.type === type && (seat === undefined || event.seat === seat)).length;
  }

  /** @param {string} side */
  sideName(side) {
    return sideTitle(this.scenario, side);
  }

  /** @param {string} seat */
  seatName(seat) {
    if (!(seat in this.view.seats)) return "The umpire";
    const { name, side, computer } = this.view.seats[seat];
    return (computer ? "The computer" : name) ?? seatTitle(this.scenario, seat, side);
  }

  /** @param {string} id */
  formationName(id) {
    return this.scenario.formations.find((formation) => formation.id === id)?.name ?? spoken(id);
  }

  /** @param {Schema<"ServerFrame">} frame */
  #hear(frame) {
    if (frame.type === "view") this.#see(/** @type {View} */ (frame.view));
    if (frame.type === "point") this.onPoint(frame);
    if (frame.type !== "step") return;
    const step = { seq: frame.seq, at: frame.at, events: frame.events };
    this.steps = [...this.steps, step];
    if (!frame.patch) return;
    heardAt(step.at);
    const view = patched(this.snapshot, frame.patch);
    this.onStep(step, view);
    this.#see(view);
  }

  /** @param {View} view */
  #see(view) {
    const hasEnded = view.status === "finished" && this.view.status !== "finished";
    [this.snapshot, this.connection] = [view, "connected"];
    // If this fails, the log merely stays as it was told at the time.
    if (hasEnded) this.#learnSecrets().catch(() => {});
    if (hasEnded) this.#followRuling();
  }

  #followRuling() {
    if (this.view.convention)
      followRuling(this.view.convention, this.token, (finalRuling) => (this.finalRuling = finalRuling));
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
    this.steps = [...steps, ...this.steps.slice(steps.length)];
  }
}
