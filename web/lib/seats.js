// Reads a game's seats: their order, their names, what each commands and which are free.

import { listed, sideTitle } from "./words.js";

/** @typedef {Schema<"ScenarioDetails">} Scenario */

/**
 * "Union", or "Union, seat 2" where a side has several.
 * @type {(scenario: Scenario, seat: string, side: string) => string}
 */
export function seatTitle(scenario, seat, side) {
  return sideTitle(scenario, side) + (seat === side ? "" : `, seat ${seat.split("-").at(-1)}`);
}

/**
 * A side's seats, with 2 before 10.
 * @type {(view: View, side: string) => string[]}
 */
export function seatsOf({ seats }, side) {
  const ids = Object.keys(seats).filter((id) => seats[id].side === side);
  return ids.sort((one, other) => one.localeCompare(other, "en", { numeric: true }));
}

/**
 * The same, with the two halves of a formation side by side.
 * @type {(scenario: Scenario, view: View, side: string) => string[]}
 */
export function seatsByCommand({ formations }, view, side) {
  const rank = (/** @type {string} */ seat) => formations.findIndex(({ id }) => id === view.seats[seat].commands[0]);
  return seatsOf(view, side).sort((one, other) => rank(one) - rank(other));
}

/**
 * Whether nobody answers for it: no person, no computer and no team-mate.
 * @param {Schema<"Seat">} seat
 */
export function isFree(seat) {
  return !seat.joined && !isLent(seat);
}

/**
 * Whether it has been handed to a team-mate. A first seat may have no formation, and still decide for its side.
 * @param {Schema<"Seat">} seat
 */
export function isLent({ commands, first }) {
  return commands.length === 0 && !first;
}

/**
 * Whether a lobby offers it: it is free, or the computer plays it only until a person comes.
 * @param {Schema<"Seat">} seat
 */
export function isOffered(seat) {
  return isFree(seat) || Boolean(seat.stand_in);
}

/** @param {View} view */
export function freeSeats({ seats }) {
  return Object.keys(seats).filter((id) => isFree(seats[id]));
}

/**
 * "Rough Riders (first half) and 9th Cavalry".
 * @type {(scenario: Scenario, view: View, seat: string) => string}
 */
export function commandOf(scenario, { seats, pieces }, seat) {
  const isShared = (/** @type {string} */ id) =>
    Object.values(seats).filter((each) => each.commands.includes(id)).length > 1;
  const own = scenario.formations.filter(({ id }) => seats[seat].commands.includes(id));
  if (own.length === 0 && seats[seat].first) return "the side as a whole";
  return listed(
    own.map(({ id, name, pieces: [first] }) =>
      isShared(id) ? `${name} (${pieces[first]?.seat === seat ? "first" : "second"} half)` : name,
    ),
  );
}

/**
 * The most seats that a side can have.
 * @type {(scenario: Scenario, side: string) => number}
 */
export function mostSeats({ formations }, side) {
  return formations.filter((each) => each.side === side).reduce((sum, { divisible }) => sum + (divisible ? 2 : 1), 0);
}
