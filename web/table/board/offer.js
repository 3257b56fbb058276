// A small menu on the table, when a tap or a drop could mean more than one thing.

import { fill, h } from "../../lib/dom.js";
import { onChange } from "../../lib/watch.js";
import { clamp } from "../geometry.js";

/**
 * @param {import("../table.js").Table} table
 * @param {HTMLElement} surface
 */
export function offer({ hand, camera }, surface) {
  /** @param {() => void} act */
  const choose = (act) => {
    hand.select(hand.selection);
    act();
    surface.focus();
  };
  const onkeydown = (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && choose(() => {});
  const element = h("div", { class: "offer", role: "group", "aria-label": "What to do here", onkeydown });
  // A tap ends with a click, which would otherwise land on the menu that the tap has just opened.
  let isPressed = false;
  element.addEventListener("pointerdown", () => (isPressed = true));
  onChange(
    () => hand.offer,
    () => {
      [element.hidden, isPressed] = [!hand.offer, false];
      if (!hand.offer) return;
      /** @param {{text: string, act: () => void}} option */
      const button = ({ text, act }) =>
        h("button", { onclick: (event) => (isPressed || event.detail === 0) && choose(act) }, text);
      fill(element, hand.offer.options.map(button));
      const { x, y } = camera.toScreen(hand.offer.at);
      element.style.left = `${clamp(x - element.offsetWidth / 2, 4, camera.size.width - element.offsetWidth - 4)}px`;
      element.style.top = `${clamp(y + 16, 4, camera.size.height - element.offsetHeight - 4)}px`;
      element.querySelector("button")?.focus();
    },
  );
  return element;
}
