// The keyboard. Its keys work while the table has the focus, so that they never get in the way of a control.

import { showHelp } from "../panels/dialogs.js";
import { correcting, propose } from "../state/correcting.js";
import { isSameSubject } from "../state/orders.js";
import { canSend, goalOf, send, wheel } from "../state/steering.js";
import { isDeciding, unitsToOrder, unitsWithoutOrders } from "../state/units.js";
import { goTo, reveal } from "./framing.js";
import { wheelHandle } from "./handles.js";
import { tap } from "./taps.js";

/** @typedef {import("../table.js").Table} Table */

/** @type {Record<string, Point>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const PAN_PX = 60;
const WHEEL_DEGREES = 15;

/** Goes on to the next unit that has no orders or, when all have, just to the next. @param {Table} table */
export function nextUnit(table) {
  const [all, idle] = [unitsToOrder(table), unitsWithoutOrders(table)];
  const after = all.findIndex((unit) => isSameSubject(unit, table.hand.selection)) + 1;
  const inTurn = [...all.slice(after), ...all.slice(0, after)];
  const next = inTurn.find((unit) => idle.some((each) => isSameSubject(each, unit))) ?? inTurn[0];
  if (next) goTo(table, next);
}

/**
 * @param {Table} table
 * @param {HTMLElement} surface
 * @param {import("./labels.js").Labels} labels
 */
export function listenForKeys(table, surface, labels) {
  const { hand, camera, draft, playback, game } = table;
  const turn = (/** @type {number} */ degrees) => {
    const [handle, corrected] = [wheelHandle(table), correcting(table)];
    if (corrected) propose(table, { facing: corrected.facing + degrees });
    if (handle && hand.selection) wheel(table, hand.selection, handle.facing + degrees);
  };
  /** @type {Record<string, () => unknown>} */
  const actions = {
    n: () => nextUnit(table),
    t: () => hand.toggle("tape"),
    p: () => {
      if (game.token) hand.toggle("point");
      if (hand.tool === "point") hand.set({ cursor: goalOf(table, hand.selection) ?? camera.shot });
    },
    u: () => isDeciding(table) && draft.undo(),
    "[": () => turn(-WHEEL_DEGREES),
    "]": () => turn(WHEEL_DEGREES),
    "+": () => camera.zoom(1.4),
    "=": () => camera.zoom(1.4),
    "-": () => camera.zoom(1 / 1.4),
    0: () => camera.follow(),
    "?": () => showHelp(),
    " ": () => playback.skip(),
    escape: () => hand.release(),
    enter: () => hand.cursor && tap(table, labels, camera.toScreen(hand.cursor)),
    delete: () => isDeciding(table) && hand.selection && draft.remove({ ...hand.selection, type: "" }),
  };
  surface.addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z";
    const action = isUndo
      ? actions.u
      : event.key in ARROWS
        ? () => nudge(table, ARROWS[event.key], event.shiftKey)
        : actions[event.key.toLowerCase()];
    if (!action || ((event.ctrlKey || event.metaKey) && !event.altKey && !isUndo)) return;
    event.preventDefault();
    action();
  });
}

/** @type {(table: Table, way: Point, isFine: boolean) => void} */
function nudge(table, way, isFine) {
  const { hand, camera, art } = table;
  const step = (art.isMagnified ? 9 : 1) / (isFine ? 4 : 1);
  const from = hand.cursor ?? correcting(table) ?? goalOf(table, hand.selection) ?? camera.shot;
  const to = camera.onTable({ x: from.x + way.x * step, y: from.y + way.y * step });
  if (hand.tool || (hand.armed && hand.armed.field.takes !== "point")) hand.set({ cursor: to });
  else if (correcting(table)) propose(table, to);
  else if (hand.selection && canSend(table, hand.selection)) send(table, hand.selection, to);
  else return camera.move({ x: 0, y: 0 }, { x: -way.x * PAN_PX, y: -way.y * PAN_PX });
  reveal(table, [to]);
}
