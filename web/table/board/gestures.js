// Mouse, pen and touch: tells taps from drags and pinches, and passes each on.

import { between, distance } from "../geometry.js";
import { beginDrag } from "./drags.js";
import { GRASP, tap } from "./taps.js";

const ZOOM_PER_PIXEL = 0.002;
const PIXELS_PER_LINE = 30;

/**
 * @param {import("../table.js").Table} table
 * @param {HTMLElement} surface
 * @param {import("./labels.js").Labels} labels
 */
export function listenForGestures(table, surface, labels) {
  const { camera, hand } = table;
  /** @type {Map<number, Point>} Where each pointer that is down was last. */
  const pointers = new Map();
  /** @type {{start: Point, mayHold: boolean, isMoving?: boolean, drag?: import("./drags.js").Drag} | undefined} */
  let gesture;

  /** @param {MouseEvent} event */
  const pixelOf = ({ clientX, clientY }) => {
    const { left, top } = surface.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };

  surface.addEventListener("pointerdown", (event) => {
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event));
    const isPinch = pointers.size > 1;
    gesture = { start: pixelOf(event), mayHold: event.button === 0 && !isPinch, isMoving: isPinch };
  });

  surface.addEventListener("pointermove", (event) => {
    const [before, pixel] = [pointers.get(event.pointerId), pixelOf(event)];
    if (!before || !gesture) return;
    const amends = gesture.isMoving ?? false;
    if (!gesture.isMoving) {
      if (distance(gesture.start, pixel) < GRASP / 2 + 1) return;
      gesture = {
        ...gesture,
        isMoving: true,
        drag: gesture.mayHold ? beginDrag(table, labels, gesture.start) : undefined,
      };
      hand.set({ offer: undefined, isDragging: gesture.drag !== undefined });
    }
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, pixel);
    if (gesture.drag) gesture.drag.move(pixel, { amends });
    else if (!other) camera.move(before, pixel);
    else
      camera.move(
        between(before, other, 0.5),
        between(pixel, other, 0.5),
        (distance(pixel, other) + 1) / (distance(before, other) + 1),
      );
  });

  /** @param {PointerEvent} event */
  const lift = (event) => {
    if (!pointers.delete(event.pointerId) || pointers.size > 0) return;
    if (event.type === "pointerup" && gesture?.isMoving) gesture.drag?.end?.(pixelOf(event));
    else if (event.type === "pointerup" && gesture?.mayHold) tap(table, labels, gesture.start);
    gesture = undefined;
    hand.set({ isDragging: false });
  };
  surface.addEventListener("pointerup", lift);
  surface.addEventListener("pointercancel", lift);
  surface.addEventListener("contextmenu", (event) => event.preventDefault());

  /** @param {WheelEvent} event */
  const scroll = (event) => {
    event.preventDefault();
    // A pinch on a trackpad arrives as small scrolls with the control key.
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : PIXELS_PER_LINE) * (event.ctrlKey ? 4 : 1);
    camera.move(pixelOf(event), pixelOf(event), Math.exp(-pixels * ZOOM_PER_PIXEL));
  };
  surface.addEventListener("wheel", scroll, { passive: false });
}
