// The buttons under the board: the camera, the tape, and what is drawn.

import { h, set, svg } from "../../lib/dom.js";
import { watch } from "../../lib/watch.js";

const ICONS = {
  in: "M10 4v12M4 10h12",
  out: "M4 10h12",
  fit: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4",
  tape: "M2 13 13 2l5 5L7 18ZM5.5 9.5l2 2M8 7l2 2M10.5 4.5l2 2",
  sight: "M10 17 2 7q8-7 16 0ZM6 12q4-3.5 8 0",
  labels: "M2 6h12l4 4-4 4H2ZM5 10h7",
  point: "M10 10v.1M10 2a8 8 0 1 0 .1 0M10 6a4 4 0 1 0 .1 0",
};

/** @param {import("../table.js").Table} table */
export function tools({ camera, hand, game }) {
  /** @type {(icon: keyof typeof ICONS, name: string, onclick: () => void, isOn?: () => boolean) => HTMLElement} */
  const tool = (icon, name, onclick, isOn) => {
    const picture = svg("svg", { viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d: ICONS[icon] }));
    const button = h("button", { class: "quiet", onclick }, picture, h("span", { class: isOn ? "" : "unseen" }, name));
    if (isOn) watch(() => set(button, { "aria-pressed": String(isOn()) }));
    return button;
  };
  return h(
    "div",
    { class: "tools", role: "group", "aria-label": "Table tools" },
    tool("in", "Zoom in", () => camera.zoom(1.5)),
    tool("out", "Zoom out", () => camera.zoom(1 / 1.5)),
    tool("fit", "Follow the action", () => camera.follow()),
    tool(
      "tape",
      "Tape",
      () => hand.toggle("tape"),
      () => hand.tool === "tape",
    ),
    tool(
      "sight",
      "Arcs",
      () => hand.set({ showsSight: !hand.showsSight }),
      () => hand.showsSight,
    ),
    tool(
      "labels",
      "Names",
      () => hand.set({ showsLabels: !hand.showsLabels }),
      () => hand.showsLabels,
    ),
    game.token &&
      tool(
        "point",
        "Point",
        () => hand.toggle("point"),
        () => hand.tool === "point",
      ),
  );
}
