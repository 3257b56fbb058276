// The host's leaf for keeping play going: who is holding it up, pausing, more time, moving on, and a word to all.

import { fill, h, refill } from "../lib/dom.js";
import { freeSeats, seatsOf } from "../lib/seats.js";
import { inRoundUnits } from "../lib/time.js";
import { counted, listed } from "../lib/words.js";
import { countdown } from "../table/panels/countdown.js";

/** @typedef {import("./desk.js").Desk} Desk */

/** The extensions on offer, in seconds, by the longest clock that each set suits. */
const EXTENSIONS = [
  { upTo: 120, lengths: [30, 60, 300] },
  { upTo: 3600, lengths: [60, 300, 900] },
  { upTo: Infinity, lengths: [3600, 6 * 3600, 86400] },
];

/** @param {Desk} desk */
export function playLeaf(desk) {
  const { game } = desk;
  const [awaited, controls, extensions] = [h("div"), h("p", { class: "actions" }), h("p", { class: "actions" })];
  desk.watch(() => fill(awaited, laggards(desk)));
  const advance = async () => {
    const names = listed(game.view.waiting_for.map((seat) => game.seatName(seat)));
    const { seq } = game.view;
    if (confirm(`Play on without waiting for ${names}?`)) await desk.send("POST", "/advance", { seq });
  };
  desk.watch(() => {
    const isPaused = game.view.status === "paused";
    const pause = desk.button(
      isPaused ? "Resume" : "Pause",
      () => desk.send("POST", isPaused ? "/resume" : "/pause"),
      "primary",
    );
    const moveOn = desk.button("Move play on", advance);
    [pause.dataset.key, moveOn.disabled] = ["pause", isPaused];
    fill(controls, game.view.result ? "The game is over." : [pause, moveOn]);
  });
  desk.watch(() => {
    const { seconds: usual = 0, deadline, seconds_left: left } = game.view.clock ?? {};
    const offered = (deadline ?? left) === undefined ? [] : EXTENSIONS.find(({ upTo }) => usual <= upTo)?.lengths;
    /** @param {number} seconds */
    const extend = (seconds) =>
      desk.button(`Add ${counted(...inRoundUnits(seconds))}`, () => desk.send("POST", "/extend", { seconds }));
    refill(extensions, offered?.map(extend));
  });
  const words = h("input", { required: true, maxlength: 500, autocomplete: "off" });
  const say = async () => {
    await desk.send("POST", "/chat", { text: words.value, to: "all" });
    words.value = "";
  };
  return h(
    "div",
    {},
    h("h3", {}, "Still deciding"),
    awaited,
    controls,
    h("p", { class: "note" }, "Moving on sends whatever orders they have saved. Their other units do the usual thing."),
    countdown(game),
    extensions,
    desk.line("A word to everyone, across the top of the table", words, "Say it", say),
  );
}

/** @param {Desk} desk */
function laggards({ game }) {
  const { view, scenario } = game;
  const free = freeSeats(view);
  const sides = scenario.sides.flatMap((side) => {
    const late = seatsOf(view, side).filter((seat) => view.waiting_for.includes(seat));
    const [present, empty] = [late.filter((seat) => !free.includes(seat)), late.filter((seat) => free.includes(seat))];
    const names = [
      ...present.map((seat) => game.seatName(seat)),
      ...(empty.length > 0 ? [counted(empty.length, "free seat")] : []),
    ];
    const [title, who] = [game.sideName(side), listed(names)];
    // A seat whose player gave no name goes by its side's.
    const line = who === title ? [h("strong", {}, title)] : [h("strong", {}, `${title}: `), who];
    return late.length > 0 ? [h("p", {}, ...line)] : [];
  });
  return sides.length > 0 ? sides : h("p", {}, "Nobody.");
}
