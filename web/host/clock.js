// The host's leaf for setting the clock, or taking it away.

import { clockForm } from "../lib/clock-form.js";
import { form, h } from "../lib/dom.js";

/** @param {import("./desk.js").Desk} desk */
export function clockLeaf(desk) {
  const { element, clock } = clockForm(desk.game.view.clock);
  const apply = h("button", { class: "primary" });
  const label = () => {
    const isRemoval = desk.game.view.clock && !clock();
    [apply.textContent, apply.hidden] = [isRemoval ? "Take the clock away" : "Set the clock", !clock() && !isRemoval];
  };
  element.addEventListener("change", label);
  desk.watch(label);
  const fields = form(
    "",
    () => desk.attempt(() => desk.send(clock() ? "PUT" : "DELETE", "/clock", clock())),
    element,
    h("p", { class: "note" }, "Setting a clock starts it afresh, even if some seats are free."),
    apply,
  );
  return h("div", {}, fields);
}
