// Reads orders, and the choices that they are made from.

import { isStanding } from "../geometry.js";

/** @typedef {import("../table.js").Table} Table */
/** @typedef {{piece?: string, formation?: string}} Subject Whom an order is for: one or the other. */

/** @type {(one: Subject | undefined, other: Subject | undefined) => boolean} */
export const isSameSubject = (one, other) => one?.piece === other?.piece && one?.formation === other?.formation;

/** @type {(order: Subject) => Subject} */
export const subjectOf = ({ piece, formation }) => (piece === undefined ? { formation } : { piece });

/** @type {(subject: Subject) => string} */
export const keyOf = ({ piece, formation }) => (piece === undefined ? `formation:${formation}` : `piece:${piece}`);

/**
 * The ids of a subject's pieces, on the table or off it. To a player who shares a formation, it is their own half.
 * @param {Pick<Table, "game" | "playback">} table
 * @param {Subject | undefined} subject
 */
export function membersOf({ game, playback: { pieces } }, subject) {
  const own = game.player ? commandedIn(pieces, subject, game.player.seat) : [];
  return own.length > 0 ? own : commandedIn(pieces, subject);
}

/**
 * The ids of those of a subject's pieces that one seat commands, or of them all.
 * @param {Record<string, Piece>} pieces
 * @param {Subject | undefined} subject
 * @param {string} [seat]
 */
export function commandedIn(pieces, subject, seat) {
  if (!subject) return [];
  const { piece, formation } = subject;
  const ids = piece === undefined ? (byFormation(pieces).get(formation) ?? []) : [piece];
  return ids.filter((id) => pieces[id] && (seat === undefined || pieces[id].seat === seat));
}

/** @type {WeakMap<object, Map<string | undefined, string[]>>} */
const indexes = new WeakMap();

/**
 * Each formation's ids. They are kept, since one redrawing asks for those of every formation several times.
 * @param {Record<string, Piece>} pieces
 */
function byFormation(pieces) {
  let index = indexes.get(pieces);
  if (index) return index;
  indexes.set(pieces, (index = new Map()));
  for (const [id, { formation }] of Object.entries(pieces)) {
    if (!index.has(formation)) index.set(formation, []);
    index.get(formation)?.push(id);
  }
  return index;
}

/** @type {(table: Table, subject: Subject | undefined) => import("../geometry.js").Standing[]} */
export const standingOf = (table, subject) =>
  membersOf(table, subject)
    .map((id) => table.playback.pieces[id])
    .filter(isStanding);

/**
 * The orders that the server holds, each with the seat that gave it.
 * @param {View} view
 */
export function savedOrders({ orders = [], orders_by: seats = [] }) {
  return orders.map((order, index) => ({ order, seat: seats[index] }));
}

/**
 * Those of team-mates, or for the umpire everyone's, while the table shows the decision that they are for.
 * @param {Table} table
 */
export function othersOrders({ game, playback }) {
  return playback.isCurrent ? savedOrders(playback.view).filter(({ seat }) => seat !== game.player?.seat) : [];
}

/**
 * A choice's first field of one kind.
 * @template {Field["takes"]} Takes
 * @param {Choice | undefined} choice
 * @param {Takes} takes
 */
export function fieldTaking(choice, takes) {
  const field = choice?.fields?.find((field) => field.takes === takes);
  return /** @type {Extract<Field, {takes: Takes}> | undefined} */ (field);
}

/**
 * The entry of a menu that an order is most like. Several entries may share a type, as the train's throttles do.
 * @param {Choice[]} menu
 * @param {Order | undefined} order
 */
export function choiceBehind(menu, order) {
  if (!order) return undefined;
  /** @param {Choice} choice */
  const unlikeness = ({ example, fields = [] }) => {
    const isFixed = (/** @type {string} */ name) => !fields.some((field) => field.name === name);
    const names = [...new Set([...Object.keys(example), ...Object.keys(order)])].filter(isFixed);
    return names.filter((name) => JSON.stringify(example[name]) !== JSON.stringify(order[name])).length;
  };
  return menu.filter(({ type }) => type === order.type).sort((one, other) => unlikeness(one) - unlikeness(other))[0];
}

/**
 * An order in a few words, such as "Move: column".
 * @param {Choice | undefined} choice
 * @param {Order} order
 */
export function summary(choice, order) {
  const picks = (choice?.fields ?? []).flatMap((field) =>
    field.takes === "one_of" ? field.options.filter(({ value }) => value === order[field.name]) : [],
  );
  const title = choice?.text ?? order.type.replaceAll("_", " ");
  return picks.length > 0 ? `${title}: ${picks.map(({ text }) => text).join(", ")}` : title;
}
