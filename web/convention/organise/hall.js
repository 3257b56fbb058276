// Speaks to the whole hall, and stops and starts it.

import { h, refill } from "../../lib/dom.js";
import { trying } from "../../lib/trying.js";
import { watch } from "../../lib/watch.js";
import { activity } from "../reading.js";
import { ask, button, field } from "./controls.js";

/** @param {import("./desk.js").Desk} desk */
export function hallControls(desk) {
  const [alert, attempt] = trying();
  const pausing = h("span", { class: "actions" });
  const post = (/** @type {string} */ route) => attempt(() => desk.send("POST", route, {}));
  watch(() => {
    const { playing, paused } = activity(desk.view);
    refill(
      pausing,
      playing > 0 && button("Pause all", () => post("/pause"), { "data-key": "pause" }),
      paused > 0 && button("Resume all", () => post("/resume"), { class: "primary", "data-key": "pause" }),
    );
  });
  const announce = () => {
    const text = h("input", { required: true, maxlength: 500, autocomplete: "off" });
    const note = h(
      "p",
      { class: "note" },
      "It goes to every table and player, and stays on the projector until the next.",
    );
    ask("Announcement", [field("What to tell everyone", text), note], {
      verb: "Announce",
      act: () => desk.send("POST", "/announcements", { text: text.value.trim() }),
    });
  };
  return h("div", { class: "actions" }, alert, pausing, button("Announce…", announce));
}
