// The gunner's view, over the foot of the board: the target's side to aim at, and the holes as they are made.

import { fill, h } from "../../lib/dom.js";
import { derived, watch } from "../../lib/watch.js";
import { spoken } from "../../lib/words.js";
import { clamp } from "../../table/geometry.js";
import { eventsTold, isPlay } from "../../table/state/beats.js";
import { fieldTaking } from "../../table/state/orders.js";
import { isDeciding } from "../../table/state/units.js";
import { LiveFire } from "./live-fire.js";
import { pointClicked, sideView } from "./side-view.js";

/** @typedef {import("../../games/controls.js").Table} Table */

/**
 * Something to shoot at, and how.
 * @typedef {object} Aiming
 * @property {Choice} choice The order that aims each shot.
 * @property {string} target
 * @property {Point[]} aims
 * @property {(target: string) => void} turnTo
 * @property {(aim: Point) => void} shoot
 * @property {Node | string} status
 */

/** @param {Table} table */
export function gunnery(table) {
  const { game, playback } = table;
  const live = new LiveFire(table);
  const element = h("section", { class: "gunnery", "aria-label": "Gunnery" });
  watch(() => {
    const aiming = game.view.prompt?.repeats && !playback.isReplay ? live.aiming() : salvo(table);
    const shown = aiming ? sights(table, aiming) : fallOfShot(table);
    fill(element, shown).hidden = !shown;
  });
  return element;
}

/** @type {(table: Table) => Aiming | undefined} */
function salvo(table) {
  const { draft, hand } = table;
  const choice = draft.menu(hand.selection).find((each) => fieldTaking(each, "points"));
  const most = fieldTaking(choice, "points")?.most;
  if (!choice || !most || !derived(() => isDeciding(table))) return undefined;
  const order = draft.orderOf(hand.selection);
  const [target, aims] = [String(order?.target ?? choice.example.target), /** @type {Point[]} */ (order?.aim ?? [])];
  return {
    choice,
    target,
    aims,
    turnTo: (other) =>
      draft.put({ ...(order?.type === choice.type ? order : draft.menu(hand.selection)[0].example), target: other }),
    shoot: (aim) => draft.put({ ...choice.example, target, aim: [...aims, aim].slice(-most) }),
    status: aims.length > 0 ? `${aims.length} of ${most} shots aimed` : `Tap the ship to aim up to ${most} shots`,
  };
}

/** @type {(table: Table, aiming: Aiming) => import("../../lib/dom.js").Child} */
function sights({ game, art }, { choice, target, aims, turnTo, shoot, status }) {
  const [ship, box] = [game.view.pieces[target], fieldTaking(choice, "points")];
  // Step by step, so that talk does not close the list of targets.
  const played = (/** @type {number} */ index) =>
    derived(() => game.steps.filter(({ events }) => events.some(isPlay)).at(index))?.events ?? [];
  const shots = game.view.prompt?.repeats
    ? [-3, -2, -1].flatMap(played).filter((event) => event.target === target)
    : [];
  const picture = sideView(ship, art, { aims, shots });
  /** @type {(point: Point) => void} */
  const shootAt = ({ x, y }) =>
    shoot({ x: Number(clamp(x, 0, box?.max.x ?? 0).toFixed(2)), y: Number(clamp(y, 0, box?.max.y ?? 0).toFixed(2)) });
  picture.addEventListener("pointerdown", (event) => shootAt(pointClicked(picture, event)));
  const parts = (ship.side_view ?? []).filter(
    ({ zone }, index, all) => zone !== "upperworks" && all.findIndex((each) => each.zone === zone) === index,
  );
  /** @param {Schema<"SantiagoPart">} part */
  const partButton = ({ zone, min, max }) =>
    h(
      "button",
      { "data-key": zone, onclick: () => shootAt({ x: (min.x + max.x) / 2, y: (min.y + max.y) / 2 }) },
      spoken(zone),
    );
  const options = fieldTaking(choice, "one_of")?.options.map(({ value, text }) =>
    h("option", { value, selected: value === target }, text),
  );
  const targets = h(
    "select",
    { "aria-label": "Target", "data-key": "target", onchange: () => turnTo(targets.value) },
    options,
  );
  return [
    h("header", {}, targets, h("p", {}, status)),
    picture,
    h("div", { role: "group", "aria-label": "Aim a shot at" }, parts.map(partButton)),
  ];
}

/** The target of the shots that are being played out. @param {Table} table */
function fallOfShot({ game, playback, art }) {
  const target = playback.beat?.events.findLast(({ rule }) => rule?.startsWith("santiago.fire"))?.target;
  const [ship, seq] = [playback.view.pieces[target ?? ""], playback.told?.seq];
  if (!ship) return undefined;
  const shots = eventsTold(
    game.steps.filter((step) => step.seq === seq),
    playback,
  ).filter((event) => event.target === target);
  return [h("header", {}, h("p", {}, ship.name)), sideView(ship, art, { shots })];
}
