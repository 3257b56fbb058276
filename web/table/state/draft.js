// The orders that a player is writing: what may be chosen, what has been, and what the server says would come of it.

import { Problem } from "../../lib/api.js";
import { draftName, recall, remember } from "../../lib/storage.js";
import { observe } from "../../lib/watch.js";
import { choiceBehind, commandedIn, fieldTaking, keyOf, savedOrders, subjectOf } from "./orders.js";

/** @typedef {import("./orders.js").Subject} Subject */
/** @typedef {Schema<"OrderError"> & {order: Order}} Fault */

/** @type {Choices} */
const NO_CHOICES = { pieces: {}, formations: {} };
/** @type {Schema<"Preview">} */
const NO_PREVIEW = { moves: [], odds: [] };
/** Keeps a drag well inside the server's rate limit. */
const CHECK_EVERY_MS = 120;

export class Draft {
  choices = NO_CHOICES;
  /** @type {Order[]} */
  orders = [];
  preview = NO_PREVIEW;
  /** @type {Fault[]} */
  faults = [];
  /** @type {Order[] | undefined} The orders that `preview` and `faults` are of. */
  checked;
  /** @type {Order[][]} The orders before each change. */
  history = [];
  /** Whether this device has no change that the server lacks. */
  isSaved = true;
  /** @type {string | undefined} The prompt that these orders answer. */
  #prompt;
  /** @type {string[]} The seat's pieces, which the host may change under one prompt. */
  #command = [];
  /** @type {View["pieces"] | undefined} The table that the choices are for, which the umpire may change too. */
  #pieces;
  /** @type {Promise<void> | undefined} */
  #checking;
  #game;
  #asides;

  /**
   * @param {import("./game.js").Game} game
   * @param {string[]} asides The types of order that a piece may have beside its main one.
   */
  constructor(game, asides) {
    this.#game = game;
    this.#asides = asides;
    observe(this);
  }

  /** Whether there is a prompt to answer, and its choices have come. */
  get isOpen() {
    return this.choices.prompt !== undefined && this.choices.prompt === this.#game.view.prompt?.id;
  }

  /** Whether the preview is of the orders as they now stand. */
  get isChecked() {
    return this.checked === this.orders;
  }

  /** Keeps up with the game's latest view. @param {Pick<View, "prompt" | "answered" | "pieces">} view */
  async follow({ prompt, answered, pieces }) {
    const { player } = this.#game;
    const id = prompt?.id ?? answered;
    const command = Object.keys(pieces).filter((piece) => player && pieces[piece].seat === player.seat);
    const isBegun = () => id === this.#prompt && command.join() === this.#command.join();
    if (!isBegun()) this.#begin(id, command);
    if (answered) this.#adoptSent();
    // Under a prompt that takes several answers, what may be done also changes with the time.
    if (!prompt || (this.isOpen && !prompt.repeats && pieces === this.#pieces)) return;
    const choices = await this.#game.ask("/choices");
    if (choices.prompt !== prompt.id || !isBegun()) return;
    [this.choices, this.#pieces, this.checked] = [choices, pieces, undefined];
    if (this.orders.length === 0) [this.preview, this.faults, this.checked] = [choices.preview, [], this.orders];
    void this.check();
  }

  /** @param {Subject | undefined} subject */
  menu(subject) {
    if (!subject || this.choices.prompt !== this.#prompt) return [];
    const { pieces, formations } = this.choices;
    return (subject.piece === undefined ? formations[subject.formation ?? ""] : pieces[subject.piece]) ?? [];
  }

  /**
   * A subject's main order or, given a type, the order that one of that type would replace.
   * @param {Subject | undefined} subject
   */
  orderOf(subject, type = "") {
    return subject && this.orders.find((order) => this.#slot(order) === this.#slot({ ...subject, type }));
  }

  /** @param {Order | undefined} order */
  choiceOf(order) {
    return choiceBehind(this.menu(order), order);
  }

  /** @param {{type: string}} order */
  isAside({ type }) {
    return this.#asides.includes(type);
  }

  /**
   * An order for a formation of one is that piece's, which is how the table shows it.
   * @param {Order} order
   * @returns {Order}
   */
  singled(order) {
    const { formation, ...rest } = order;
    const [piece, ...others] = commandedIn(this.#game.view.pieces, { formation }, this.#game.player?.seat);
    const isSingle =
      formation !== undefined && others.length === 0 && this.menu({ piece }).some(({ type }) => type === order.type);
    return isSingle ? { ...rest, piece } : order;
  }

  /**
   * Gives an order, in place of any that it would clash with.
   * @param {Order} order
   * @param {{amends?: boolean}} how `amends` makes it part of the last change, as each moment of a drag is.
   */
  put(order, { amends = false } = {}) {
    const earlier = this.orderOf(order, order.type);
    const isNewToFormation = order.formation !== undefined && earlier?.type !== order.type;
    const kept = this.orders.filter((other) => !(isNewToFormation && this.#supersedes(order, other)));
    this.replace(earlier ? kept.map((other) => (other === earlier ? order : other)) : [...kept, order], { amends });
  }

  /** @param {Order} order */
  remove(order) {
    this.replace(this.orders.filter((other) => this.#slot(other) !== this.#slot(order)));
  }

  /** @param {Order[]} orders */
  replace(orders, { amends = false } = {}) {
    if (!amends) this.history = [...this.history, this.orders];
    [this.orders, this.isSaved] = [orders, false];
    this.#keep();
    void this.check();
  }

  /** @param {Order[]} orders Those that the server has taken, which may be out of date by now. */
  noteSaved(orders) {
    this.isSaved ||= orders === this.orders;
    this.#keep();
  }

  undo() {
    const earlier = this.history.at(-1);
    this.history = this.history.slice(0, -1);
    if (earlier) this.replace(earlier, { amends: true });
  }

  /** Resolves once the server has checked the orders as they now stand, or cannot. */
  check() {
    this.#checking ??= this.#checkUntilCurrent().finally(() => (this.#checking = undefined));
    return this.#checking;
  }

  async #checkUntilCurrent() {
    const isDue = () => this.isOpen && !this.isChecked && !this.#game.view.prompt?.repeats;
    while (isDue()) {
      const [prompt, orders] = [this.#prompt, this.orders];
      const pause = new Promise((resume) => setTimeout(resume, CHECK_EVERY_MS));
      try {
        /** @type {Schema<"CheckedOrders">} */
        const { errors, preview } = await this.#game.ask("/orders/check", { prompt, orders });
        if (prompt !== this.#prompt) continue;
        this.faults = errors.map((error) => ({ ...error, order: orders[Number(error.pointer.split("/")[2])] }));
        [this.preview, this.checked] = [preview, orders];
        this.#keep();
      } catch (problem) {
        // The orders are safe here, and are checked again when they are sent.
        if (problem instanceof Problem) return;
        throw problem;
      }
      if (isDue()) await pause;
    }
  }

  /** @type {(prompt: string | undefined, command: string[]) => void} */
  #begin(prompt, command) {
    const { view, player } = this.#game;
    const stored = player && recall(draftName(view.id, player.seat));
    const kept = prompt && stored?.prompt === prompt ? stored : undefined;
    /** @type {(order: Order, pieces: string[]) => boolean} */
    const concerns = (order, pieces) => commandedIn(view.pieces, order).some((id) => pieces.includes(id));
    const before = kept?.command ?? command;
    const isHandedOver = (/** @type {Order} */ order) => concerns(order, before) && !concerns(order, command);
    const isInherited = (/** @type {Order} */ order) => concerns(order, command) && !concerns(order, before);
    [this.#prompt, this.#command, this.isSaved] = [prompt, command, !kept || Boolean(kept.isSaved)];
    this.orders = this.isSaved
      ? this.#onServer()
      : [
          ...kept.orders.filter((/** @type {Order} */ order) => !isHandedOver(order)),
          ...this.#onServer().filter(isInherited),
        ];
    this.preview = kept?.preview ?? NO_PREVIEW;
    [this.choices, this.faults, this.history, this.checked] = [NO_CHOICES, [], [], undefined];
    this.#keep();
  }

  /** The answer may have come from the player's other device. */
  #adoptSent() {
    const sent = this.#onServer();
    const outline = (/** @type {Order[]} */ orders) => orders.map((order) => keyOf(order) + order.type).join();
    if (outline(sent) !== outline(this.orders)) this.preview = NO_PREVIEW;
    [this.orders, this.faults, this.isSaved] = [sent, [], true];
    this.#keep();
  }

  #onServer() {
    const { view, player } = this.#game;
    return savedOrders(view).flatMap(({ order, seat }) => (player && seat === player.seat ? [order] : []));
  }

  /** The preview is kept too, since orders that have been sent cannot be checked again. */
  #keep() {
    const { id, player } = this.#game;
    const kept = this.#prompt && {
      prompt: this.#prompt,
      command: this.#command,
      isSaved: this.isSaved,
      orders: this.orders,
      preview: this.preview,
    };
    if (player) remember(draftName(id, player.seat), kept);
  }

  /** @param {Order} order */
  #slot(order) {
    return `${keyOf(order)} ${this.isAside(order) ? order.type : ""}`;
  }

  /**
   * Whether a formation's order is meant for a piece that has one of its own, which would otherwise override it.
   * @type {(order: Order, other: Order) => boolean}
   */
  #supersedes(order, other) {
    const isMember = this.#game.view.pieces[other.piece ?? ""]?.formation === order.formation;
    const takesPoint = (/** @type {Choice | undefined} */ choice) => fieldTaking(choice, "point") !== undefined;
    const canObey = this.menu(other).some(
      (choice) => choice.type === order.type && takesPoint(choice) === takesPoint(this.choiceOf(order)),
    );
    return isMember && canObey && this.#slot(other) === this.#slot({ ...subjectOf(other), type: order.type });
  }
}
