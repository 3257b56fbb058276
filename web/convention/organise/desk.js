// What every part of the organiser's page works with.

import { address, call, conventionPath } from "../../lib/api.js";
import { nameIn, titlesOf } from "../reading.js";

export class Desk {
  /** @type {(tab: string) => void} */
  turnTo = () => {};

  /**
   * @param {import("../feed.js").Feed} feed
   * @param {string} token The organiser's.
   * @param {Schema<"ScenarioSummary">[]} scenarios
   */
  constructor(feed, token, scenarios) {
    this.feed = feed;
    this.token = token;
    this.scenarios = scenarios;
  }

  get view() {
    return this.feed.view;
  }

  /** The last to be paired, which may be a draft. */
  get round() {
    return this.view.rounds.at(-1);
  }

  /**
   * What it changes comes back through the feed.
   * @param {string} method
   * @param {string} route
   * @param {unknown} [body]
   */
  send(method, route, body) {
    return call(conventionPath(this.view.id, route), { token: this.token, method, body });
  }

  /** @param {string} player */
  name(player) {
    return nameIn(this.view, player);
  }

  /** @param {Schema<"Round">} round */
  titles(round) {
    return titlesOf(this.scenarios, round.scenario);
  }

  /** Opens a table with its host's panel. @param {Schema<"Table">} table */
  hostLink({ game }) {
    return address(`/games/${game}#host=${this.token}`);
  }
}
