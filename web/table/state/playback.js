// What stands on the table at this moment. Steps play out beat by beat, so it may lag the game, or be looking back at it.

import { fieldsOf, observe, untracked } from "../../lib/watch.js";
import { along, isStanding, turnBetween } from "../geometry.js";
import { actorsOf, beatsOf, isPlay } from "./beats.js";

/** @typedef {import("./beats.js").Beat} Beat */

/** A longer step is played faster. */
const LONGEST_STEP_MS = 16_000;
/** A prompt with a countdown will not wait. */
const BEFORE_COUNTDOWN_MS = 1200;
const STILLNESS = matchMedia("(prefers-reduced-motion: reduce)");

export class Playback {
  /** @type {Beat | undefined} */
  beat;
  /** @type {{seq: number, events: number} | undefined} The step being played out, and how much of it has been told. */
  told;
  /** Whether the viewer has gone back to an earlier step. */
  isReplay = false;
  /** @type {AbortController | undefined} */
  playing;
  /** @type {{step: Step, after: View}[]} */
  #queue = [];
  #game;

  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.#game = game;
    /** The view that is shown: the one before the step, while a step plays out. */
    this.snapshot = game.snapshot;
    /** The same, field by field. */
    this.view = fieldsOf(() => this.snapshot);
    /** @type {View["pieces"] | undefined} While a step plays out, the pieces as this beat found them. */
    this.atBeat = undefined;
    /** @type {View["pieces"] | undefined} The same, as this frame has them. */
    this.atFrame = undefined;
    observe(this);
    game.onStep = (step, after) => this.isReplay || void this.play(step, after);
    document.addEventListener("visibilitychange", () => document.hidden && this.skip());
  }

  /** The pieces, as far as the step has moved them. A watcher of these waits for the step's end. */
  get pieces() {
    const { pieces } = this.view;
    return untracked(() => this.atFrame) ?? pieces;
  }

  get isPlaying() {
    return this.playing !== undefined;
  }

  /** Whether the table shows the game as it is now. */
  get isCurrent() {
    return !this.isPlaying && !this.isReplay;
  }

  /** Keeps up with a view that came without steps to play, as one does on reconnecting. */
  follow() {
    if (this.isCurrent) this.#show(this.#game.snapshot);
  }

  /**
   * Plays a step out, after any that are waiting.
   * @param {Step} step
   * @param {View} after
   */
  async play(step, after) {
    this.#queue.push({ step, after });
    if (this.playing) return;
    const { signal } = (this.playing = new AbortController());
    for (let next; (next = this.#queue[0]); this.#queue.shift()) {
      const beats = document.hidden ? [] : beatsOf(next.step.events);
      if (beats.length > 0) await this.#playOut(next.step.seq, beats, next.after, signal);
      if (signal.aborted) return;
      this.#show(next.after);
    }
    this.playing = undefined;
    this.follow();
  }

  /** Goes straight to the end of all that is waiting to be played out. */
  skip() {
    const last = this.#queue.at(-1)?.after ?? this.snapshot;
    this.#stop();
    this.#show(this.isReplay ? last : this.#game.snapshot);
  }

  /** @param {View} view An earlier one, or undefined to return to the present. */
  lookBack(view = this.#game.snapshot) {
    this.#stop();
    this.isReplay = view.seq < this.#game.view.seq;
    this.#show(this.isReplay ? view : this.#game.snapshot);
  }

  #stop() {
    this.playing?.abort();
    [this.playing, this.#queue] = [undefined, []];
  }

  /** @param {View} view */
  #show(view) {
    this.snapshot = view;
    this.beat = this.told = this.atBeat = this.atFrame = undefined;
  }

  /** @type {(seq: number, beats: Beat[], after: View, signal: AbortSignal) => Promise<void>} */
  async #playOut(seq, beats, after, signal) {
    const whole = beats.reduce((sum, beat) => sum + beat.duration, 0);
    const involved = beats.map(({ events }) => events.flatMap((event) => [...actorsOf(event), event.target ?? ""]));
    for (const [index, beat] of beats.entries()) {
      const pace = Math.min(1, this.#timeForStep() / whole);
      if (pace === 0) return;
      [this.beat, this.told] = [beat, { seq, events: beat.end }];
      const arriving = involved[index].filter((id) => !isStanding(this.pieces[id]) && isStanding(after.pieces[id]));
      this.#take(arriving, after);
      const [start, moves] = [this.pieces, beat.events.flatMap((event) => event.moves ?? [])];
      await animate(beat.duration * pace, signal, (share) => this.#advance(start, moves, after, share));
      if (signal.aborted) return;
      // A piece shows its losses as soon as the step has no more to say of it.
      const later = new Set(involved.slice(index + 1).flat());
      const finished = involved[index].filter((id) => !later.has(id));
      this.#take(finished, after);
    }
  }

  #timeForStep() {
    const { prompt } = this.#game.view;
    const waiting = this.#queue.filter(({ step }) => step.events.some(isPlay)).length;
    if (this.isReplay || !prompt?.opens_at) return LONGEST_STEP_MS / waiting;
    return Date.parse(prompt.opens_at) > this.#game.now() ? BEFORE_COUNTDOWN_MS / waiting : 0;
  }

  /** @type {(ids: string[], view: View) => void} */
  #take(ids, view) {
    const pieces = { ...this.pieces };
    for (const id of ids) {
      if (view.pieces[id]) pieces[id] = view.pieces[id];
      else delete pieces[id];
    }
    this.atBeat = this.atFrame = pieces;
  }

  /** @type {(start: Record<string, Piece>, moves: Schema<"Move">[], after: View, share: number) => void} */
  #advance(start, moves, after, share) {
    if (moves.length === 0) return;
    const eased = STILLNESS.matches ? 1 : share * share * (3 - 2 * share);
    const pieces = { ...start };
    for (const { piece: id, path } of moves.filter((move) => start[move.piece] && move.path.length > 0)) {
      const { x, y } = along(path, eased);
      const facing = start[id].facing ?? 0;
      const turn = turnBetween(facing, after.pieces[id]?.facing ?? facing);
      pieces[id] = { ...start[id], x, y, facing: facing + turn * eased };
    }
    this.atFrame = pieces;
  }
}

/**
 * Calls `draw` on each frame, with a share that rises to 1.
 * @param {number} duration
 * @param {AbortSignal} signal
 * @param {(share: number) => void} draw
 */
async function animate(duration, signal, draw) {
  const start = performance.now();
  for (let share = 0; !signal.aborted; share = Math.min((performance.now() - start) / duration, 1)) {
    draw(share);
    if (share === 1) return;
    await new Promise(requestAnimationFrame);
  }
}
