// What a convention's view says, in the terms that its pages use.

import { isUpload } from "../lib/uploads.js";
import { sideTitle, spoken } from "../lib/words.js";

/** @typedef {Schema<"ConventionView">} Convention */

/** @type {WeakMap<Convention["players"], Map<string, Schema<"Player">>>} */
const indexes = new WeakMap();

/** @type {(view: Convention, id: string) => Schema<"Player"> | undefined} */
export function playerIn({ players }, id) {
  if (!indexes.has(players)) indexes.set(players, new Map(players.map((player) => [player.id, player])));
  return indexes.get(players)?.get(id);
}

/** @type {WeakMap<Convention["players"], Map<string, string>>} */
const namings = new WeakMap();

/**
 * A player's name, with their club if a namesake is playing too.
 * @type {(view: Convention, id: string) => string}
 */
export function nameIn({ players }, id) {
  if (!namings.has(players)) {
    const counts = new Map();
    for (const { name } of players) counts.set(name, (counts.get(name) ?? 0) + 1);
    /** @type {(player: Schema<"Player">) => [string, string]} */
    const naming = ({ id, name, club }) => [id, club && counts.get(name) > 1 ? `${name} (${club})` : name];
    namings.set(players, new Map(players.map(naming)));
  }
  return namings.get(players)?.get(id) ?? "Somebody";
}

/** Those who have not dropped out. @param {Convention} view */
export function present(view) {
  return view.players.filter(({ dropped }) => !dropped);
}

/** @type {<Named extends {name: string}>(players: Named[]) => Named[]} */
export function byName(players) {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  return players.toSorted((one, other) => compare(one.name, other.name));
}

/** @param {Convention} view */
export function startedRounds(view) {
  return view.rounds.filter(({ status }) => status !== "draft");
}

/**
 * Those with no table in a round: the bye, and latecomers.
 * @type {(view: Convention, round: Schema<"Round">) => Schema<"Player">[]}
 */
export function unseated(view, round) {
  const seated = new Set(round.tables.flatMap(({ players }) => players.map(({ id }) => id)));
  return present(view).filter(({ id }) => !seated.has(id));
}

/** How many of the tables that have no result yet are in play, and how many are paused. @param {Convention} view */
export function activity(view) {
  const open = startedRounds(view).flatMap(({ tables }) => tables.filter(({ result }) => !result));
  const count = (/** @type {Schema<"Status">} */ status) => open.filter(({ play }) => play?.status === status).length;
  return { playing: count("playing"), paused: count("paused") };
}

/** Whether its game could still go on, if its ruling were taken back. @param {Schema<"Table">} table */
export function isHeldByRuling({ play, result }) {
  return Boolean(result?.ruled) && play?.status !== "finished";
}

/** @type {(view: Convention, result: Schema<"TableResult">) => string} */
export function outcome(view, { winner, both_lose: bothLose }) {
  if (winner) return `${nameIn(view, winner)} won`;
  return bothLose ? "Both lost" : "Drawn";
}

/**
 * A scenario's name and its sides', even if this release no longer has it.
 * @param {Schema<"ScenarioSummary">[]} scenarios
 * @param {string} id
 */
export function titlesOf(scenarios, id) {
  const scenario = scenarios.find((each) => each.id === id);
  return {
    name: scenario?.name ?? (isUpload(id) ? "The organiser's scenario" : spoken(id)),
    side: (/** @type {string} */ side) => (scenario ? sideTitle(scenario, side) : spoken(side)),
  };
}

/** "14:05". @param {string} time */
export function timeOfDay(time) {
  return new Date(time).toLocaleTimeString("en-GB", { hour: "2-digit", minute: "2-digit" });
}
