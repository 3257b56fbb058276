// Cuts a step's events into beats: things that are shown together, and for how long.

/**
 * @typedef {object} Beat
 * @property {GameEvent[]} events
 * @property {number} end How many of the step's events have been told once it is shown.
 * @property {number} duration In milliseconds, at an easy pace.
 */

const MOVE_MS = 1100;
const ACTION_MS = 1300;
const NEWS_MS = 800;
/** For events that release 0.1 stored, which have no importance: the types in which nothing is played. */
const TABLE_TALK = "chat announcement joined reissued renamed lobby clock paused resumed extended outage".split(" ");

/**
 * The pieces that do what an event tells.
 * @param {GameEvent} event
 */
export function actorsOf({ piece, pieces = [], moves = [] }) {
  return [...new Set([...(piece === undefined ? [] : [piece]), ...pieces, ...moves.map((move) => move.piece)])];
}

/**
 * Whether an event is part of the battle, and not talk, or news of the seats or the clock.
 * @param {GameEvent} event
 */
export function isPlay({ type, seat, importance = TABLE_TALK.includes(type) ? "chatter" : "news" }) {
  return type === "correction" || (seat === undefined && importance !== "chatter" && importance !== "notice");
}

/**
 * Every event so far, as far as the table has shown them.
 * @param {Step[]} steps
 * @param {import("./playback.js").Playback} playback
 */
export function eventsTold(steps, { view, told }) {
  return steps.flatMap(({ seq, events }) =>
    seq <= view.seq ? events : events.slice(0, seq === told?.seq ? told.events : 0),
  );
}

/**
 * @param {GameEvent[]} events
 * @returns {Beat[]}
 */
export function beatsOf(events) {
  /** @type {Beat[]} */
  const beats = [];
  for (const [index, event] of events.entries()) {
    if (!isPlay(event)) continue;
    const last = beats.at(-1);
    if (last && goesWith(last.events, event)) last.events.push(event);
    else beats.push({ events: [event], end: 0, duration: 0 });
    const beat = beats[beats.length - 1];
    beat.end = index + 1;
    beat.duration = Math.max(beat.duration, event.moves ? MOVE_MS : event.target ? ACTION_MS : NEWS_MS);
  }
  return beats;
}

/**
 * Different pieces move together. A run of rolls under one rule is one handful of dice, told by the event that sums it up.
 * @param {GameEvent[]} earlier
 * @param {GameEvent} event
 */
function goesWith(earlier, event) {
  const last = earlier[earlier.length - 1];
  if (last.moves && event.moves) {
    const moving = earlier.flatMap(actorsOf);
    return !actorsOf(event).some((id) => moving.includes(id));
  }
  if (!last.dice) return false;
  if (event.dice) return event.rule === last.rule && (!event.target || event.target === last.target);
  return event.rule !== undefined && last.rule !== undefined && last.rule.startsWith(event.rule);
}
