// The Log panel: all that the organiser has done, the latest first.

import { h, refill } from "../../lib/dom.js";
import { watch } from "../../lib/watch.js";
import { timeOfDay } from "../reading.js";

/** @param {import("./desk.js").Desk} desk */
export function logPanel(desk) {
  const list = h("ol", { class: "entries" });
  watch(() => refill(list, desk.view.log.toReversed().map(entry)));
  const note = "Announcements, rulings and changes to rounds and players are kept here, the latest first.";
  return h("section", {}, h("p", { class: "note" }, note), list);
}

/** @param {Schema<"LogEntry">} entry */
function entry({ at, type, text }) {
  const time = h("time", { datetime: at, title: new Date(at).toLocaleString("en-GB") }, timeOfDay(at));
  return h("li", {}, time, " ", h("span", {}, type === "announcement" && h("strong", {}, "Announced: "), text));
}
