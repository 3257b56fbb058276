// Words on the glass. Each is put where it covers no other, and the less important give way.

import { fill, svg } from "../../lib/dom.js";
import { observe, watch } from "../../lib/watch.js";
import { inches } from "../../lib/words.js";
import { between, bounds, corners, distance, isStanding, middle } from "../geometry.js";
import { commandedIn, keyOf, membersOf, othersOrders } from "../state/orders.js";
import { ordersNaming } from "../state/steering.js";
import { isDeciding, nameOf, unitsToOrder, unitsWithoutOrders } from "../state/units.js";
import { Sheet } from "./sheet.js";

/** @typedef {import("../table.js").Table} Table */
/** @typedef {import("../state/orders.js").Subject} Subject */
/** @typedef {import("./sheet.js").Box} Box */
/** @typedef {{id: string, subject: Subject, text: string, kind: string, rank: number, count?: number}} Tag */

export class Labels {
  element = svg("g");
  /** @type {{id: string, box: Box}[]} The pieces' labels, which can be tapped and dragged as the pieces can. */
  placed = [];
  #tags = observe({ byRank: /** @type {Tag[]} */ ([]) });

  /**
   * @param {Table} table
   * @param {import("./sight.js").Sight} sight
   */
  constructor(table, sight) {
    watch(() => (this.#tags.byRank = tagsOf(table).sort((one, other) => other.rank - one.rank)));
    watch(() => this.#draw(table, sight.shown));
  }

  /** @type {(table: Table, sight: Schema<"Sight">) => void} */
  #draw(table, sight) {
    const { playback, camera, art, game, draft, hand, controls } = table;
    const [pieces, magnified] = [playback.atFrame ?? playback.pieces, art.magnification(camera.shot.scale)];
    /** @param {import("../geometry.js").Standing} piece */
    const boxOf = (piece) =>
      bounds(
        corners({ ...piece, width: piece.width * magnified, depth: piece.depth * magnified }).map(camera.toScreen),
      );
    const sheet = new Sheet(camera.size, Object.values(pieces).filter(isStanding).map(boxOf));

    for (const { at, lines } of controls.notices?.(table) ?? []) sheet.notice(lines, camera.toScreen(at));
    this.placed = this.#tags.byRank.flatMap(({ id, text, kind, count, rank }) => {
      const piece = pieces[id];
      if (!isStanding(piece) || (!hand.showsLabels && rank < RANKS.target)) return [];
      const box = sheet.chip(
        { text, kind, count, colour: art.livery(piece.side).colour, id },
        boxOf(piece),
        rank >= RANKS.target,
      );
      return box ? [{ id, box }] : [];
    });
    for (const { from, to, range, text, clear } of sight.lines) {
      sheet.write(
        `${clear ? "" : "✕ "}${inches(range)} · ${text}`,
        "remark",
        [0.5, 0.7, 0.3].map((share) => camera.toScreen(between(from, to, share))),
      );
    }
    for (const { text, at } of [...sight.zones, ...((playback.isCurrent && draft.preview.areas) || [])]) {
      sheet.write(text.replaceAll('"', "″"), "remark", [camera.toScreen(at)]);
    }
    for (const place of hand.showsLabels ? game.map.places : [])
      sheet.write(place.name.replace(/^the /, ""), "place", [camera.toScreen(place)]);
    fill(this.element, sheet.drawn);
  }
}

const RANKS = { other: 0, own: 1, counted: 2, idle: 3, target: 4, selected: 5 };

/**
 * One for each piece, or for each seat's part of a formation in a game that is played by them.
 * @param {Table} table
 * @returns {Tag[]}
 */
function tagsOf(table) {
  const { playback, art, hand, game, controls, draft } = table;
  const pieces = playback.atBeat ?? playback.pieces;
  const keysOf = (/** @type {Subject[]} */ units) => new Set(units.flatMap((unit) => membersOf(table, unit)));
  const [asked, idle] = isDeciding(table) ? [keysOf(unitsToOrder(table)), keysOf(unitsWithoutOrders(table))] : [];
  const told = new Set(othersOrders(table).flatMap(({ order, seat }) => commandedIn(pieces, order, seat)));
  const faulty = keysOf(playback.isCurrent ? draft.faults.map(({ order }) => order) : []);

  /** @type {Map<string, {subject: Subject, ids: string[]}>} */
  const groups = new Map();
  for (const [id, piece] of Object.entries(pieces)) {
    const isSingledOut = hand.selection?.piece === id;
    if (!isStanding(piece) || !(isSingledOut || art.isLabelled(piece))) continue;
    const subject =
      art.isByFormation && piece.formation !== undefined && !isSingledOut
        ? { formation: piece.formation }
        : { piece: id };
    const key = `${keyOf(subject)} ${piece.seat}`;
    groups.set(key, { subject, ids: [...(groups.get(key)?.ids ?? []), id] });
  }
  const selected = membersOf(table, hand.selection);
  return [...groups.values()].map(({ subject, ids }) => {
    const id = heartOf(pieces, ids);
    const [piece, count] = [pieces[id], art.countOf(pieces[id])];
    const isOwn = piece.seat !== undefined && piece.seat === game.player?.seat;
    const isTarget = ordersNaming(table, [id, subject.formation]).length > 0;
    const mark = faulty.has(id)
      ? "⚠ "
      : isTarget
        ? "◎ "
        : idle?.has(id)
          ? "○ "
          : asked?.has(id) || told.has(id)
            ? "✓ "
            : "";
    const short =
      subject.piece === undefined || hand.selection?.piece === id ? undefined : controls.shortName?.(piece, id);
    const standing = selected.includes(id)
      ? "selected"
      : isTarget
        ? "target"
        : count !== undefined
          ? "counted"
          : idle?.has(id)
            ? "idle"
            : isOwn
              ? "own"
              : "other";
    const kind = selected.includes(id) ? "selected" : isOwn ? "own" : "other";
    return { id, subject, count, kind, rank: RANKS[standing], text: mark + (short ?? nameOf(table, subject)) };
  });
}

/**
 * The member nearest to the middle of a group, which may be scattered.
 * @type {(pieces: Record<string, Piece>, ids: string[]) => string}
 */
function heartOf(pieces, ids) {
  const spot = (/** @type {string} */ id) => /** @type {Point} */ (pieces[id]);
  const centre = middle(ids.map(spot));
  return ids.reduce((best, id) => (distance(spot(id), centre) < distance(spot(best), centre) ? id : best));
}
