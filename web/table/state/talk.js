// What has been said at the table, and how far this viewer has read.

import { knownGame, rememberGame } from "../../lib/storage.js";
import { observe } from "../../lib/watch.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {GameEvent & {seq: number}} Remark */

/**
 * Chat, announcements, and the umpire's reasons. They do not wait for play to be shown.
 * @type {(game: Game) => Remark[]}
 */
export function remarksOf(game) {
  return eventsOf(game, ({ said }) => said);
}

/**
 * The events that are wanted, each with its step.
 * @type {(game: Game, isWanted: (event: GameEvent) => unknown) => Remark[]}
 */
export function eventsOf({ steps }, isWanted) {
  return steps.flatMap(({ seq, events }) => events.filter(isWanted).map((event) => ({ ...event, seq })));
}

/** Whether it comes from the host, the umpire or the organiser. @param {GameEvent} remark */
export function isOfficial({ type, seat }) {
  return type !== "chat" || seat === undefined;
}

/** The last step that the viewer has read of one kind of talk, which outlasts a reload. */
export class ReadCursor {
  #game;
  #name;

  /**
   * @param {Game} game
   * @param {string} kind
   */
  constructor(game, kind) {
    this.#game = game;
    this.#name = `${kind}:${game.player?.seat ?? game.view.you.role}`;
    this.seq = knownGame(game.id)?.read?.[this.#name] ?? 0;
    observe(this);
  }

  /** @param {number} seq */
  moveTo(seq) {
    if (seq <= this.seq) return;
    this.seq = seq;
    // Merely watching a game does not put it among "My games".
    const known = knownGame(this.#game.id);
    if (known) rememberGame(this.#game.id, { read: { ...known.read, [this.#name]: seq } });
  }
}
