// The clock as everyone sees it: the time left by the server's reckoning, or why it is standing still.

import { fill, h } from "../../lib/dom.js";
import { freeSeats } from "../../lib/seats.js";
import { serverNow, spokenDuration } from "../../lib/time.js";

const TICK_MS = 250;
const HOUR = 3600;

/** @type {Record<Schema<"OnTimeout">, string>} */
const WARNINGS = {
  hold: "Time is short. When it runs out, your orders so far are sent.",
  computer: "Time is short. When it runs out, the computer gives your orders.",
  forfeit: "Time is short. Your side loses unless one of it has pressed Ready.",
};

/**
 * It stops ticking once it has left the page.
 * @param {import("../state/game.js").Game} game
 */
export function countdown(game) {
  const [time, note, warning] = [h("strong"), h("span"), h("p", { role: "alert" })];
  const element = h(
    "div",
    { class: "clock", hidden: true },
    h("p", { role: "timer", "aria-label": "Clock" }, time, " ", note),
    warning,
  );
  /** @type {(part: HTMLElement, text: string) => unknown} */
  const write = (part, text) => part.textContent === text || fill(part, text);
  const tick = () => {
    const { clock, prompt } = game.view;
    const face = faceOf(game.view, serverNow());
    element.hidden = !face;
    element.classList.toggle("low", Boolean(face?.isLow));
    write(time, face?.time ?? "");
    write(note, face?.note ?? "");
    write(warning, clock && prompt && face?.isLow ? WARNINGS[clock.on_timeout] : "");
  };
  const timer = setInterval(() => (element.isConnected ? tick() : clearInterval(timer)), TICK_MS);
  tick();
  return element;
}

/** @type {(view: View, now: number) => {time: string, note: string, isLow?: boolean} | undefined} */
function faceOf(view, now) {
  if (!view.clock || view.result || view.ruling) return undefined;
  const { seconds, deadline, seconds_left: held, quiet_hours: quiet } = view.clock;
  if (held !== undefined) return { time: spokenDuration(held), note: "left, and paused" };
  if (!deadline) {
    const isWaiting = freeSeats(view).length > 0;
    return isWaiting ? { time: spokenDuration(seconds), note: "starts when every seat is taken" } : undefined;
  }
  const left = (Date.parse(deadline) - now) / 1000;
  const due = new Date(deadline).toLocaleString("en-GB", {
    weekday: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
  });
  const notes = [
    left > HOUR ? `left, until ${due}` : "left",
    quiet &&
      isQuiet(quiet, now) &&
      `Quiet hours until ${quiet.to} (${quiet.zone.replaceAll("_", " ")}) are allowed for`,
  ];
  const isLow = left <= Math.min(Math.max(seconds / 5, 10), HOUR);
  return { time: spokenDuration(left), note: notes.filter(Boolean).join(". "), isLow };
}

/** @type {(hours: Schema<"QuietHours">, now: number) => boolean} */
function isQuiet({ from, to, zone }, now) {
  try {
    const time = new Date(now).toLocaleTimeString("en-GB", { timeZone: zone, timeStyle: "short", hourCycle: "h23" });
    const [start, end] = [from, to].map((each) => each.padStart(5, "0"));
    return start < end ? start <= time && time < end : start <= time || time < end;
  } catch {
    // The browser does not know the zone. The deadline is right all the same.
    return false;
  }
}
