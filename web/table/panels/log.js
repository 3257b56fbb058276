// What has happened, turn by turn, as far as the table has shown it.

import { fill, h } from "../../lib/dom.js";
import { ruleLink } from "../../lib/prose.js";
import { watch } from "../../lib/watch.js";
import { eventsTold } from "../state/beats.js";
import { isOfficial } from "../state/talk.js";
import { dice } from "./dice.js";
import { followEnd } from "./scrolling.js";

/** @typedef {import("../table.js").Table} Table */
/** @typedef {{title: string, events: GameEvent[]}} Turn */

/** Routine news of the seats, which the decision panel shows better. */
const UNLOGGED = ["ready", "saved", "undone"];
/** Players' chat has a leaf of its own. @param {GameEvent} event */
const isLogged = (event) => !UNLOGGED.includes(event.type) && (event.type !== "chat" || isOfficial(event));
/** This many rolls in a row, under one rule, are folded away. */
const HANDFUL = 5;

/** @param {Table} table */
export function log(table) {
  const { game, playback } = table;
  const element = h("div");
  /** @type {{leaf: HTMLDetailsElement, turn: Turn}[]} */
  let shown = [];
  const keepUp = followEnd(element);
  watch(() => {
    const turns = turnsOf(eventsTold(game.steps, playback).filter(isLogged));
    const isSame = (/** @type {Turn} */ { events }, /** @type {Turn} */ other) =>
      events.length === other.events.length && events[0] === other.events[0];
    const next = turns.map((turn, index) => {
      const earlier = shown[index];
      return earlier && isSame(earlier.turn, turn)
        ? earlier
        : { turn, leaf: leafOf(turn, earlier?.leaf.open ?? index >= turns.length - 2) };
    });
    if (next.length > shown.length) next.slice(0, -2).forEach(({ leaf }) => (leaf.open = false));
    if (next.length !== shown.length || next.some((each, index) => each !== shown[index]))
      fill(
        element,
        next.map(({ leaf }) => leaf),
      );
    shown = next;
    keepUp();
  });
  return element;
}

/** @param {GameEvent[]} events */
function turnsOf(events) {
  /** @type {Turn[]} */
  const turns = [{ title: "Setting up", events: [] }];
  for (const event of events) {
    if (event.type === "turn") turns.push({ title: event.text, events: [] });
    turns[turns.length - 1].events.push(event);
  }
  return turns;
}

/** A turn may have hundreds of events, so it is drawn only when it is open. @type {(turn: Turn, open: boolean) => HTMLDetailsElement} */
function leafOf({ title, events }, open) {
  const runs = () => runsOf(events.filter(({ type }) => type !== "turn"));
  const lines = () => runs().flatMap((run) => (run.length < HANDFUL ? run.map(line) : [h("li", {}, handful(run))]));
  return folded(h("h3", {}, title), lines, open);
}

/** @param {GameEvent[]} events */
function runsOf(events) {
  /** @type {GameEvent[][]} */
  const runs = [];
  for (const event of events) {
    const last = runs.at(-1);
    if (last?.[0].dice && event.dice && last[0].rule === event.rule) last.push(event);
    else runs.push([event]);
  }
  return runs;
}

/** @param {GameEvent[]} rolls */
function handful(rolls) {
  const what = rolls[0].rule?.split(".")[1].replaceAll("-", " ");
  return folded(
    h("span", {}, `${rolls.length} rolls: ${what} `, h("span", { class: "dice" }, rolls.flatMap(dice).slice(0, 8))),
    () => rolls.map(line),
    false,
  );
}

/** @type {(summary: HTMLElement, lines: () => HTMLElement[], open: boolean) => HTMLDetailsElement} */
function folded(summary, lines, open) {
  const list = h("ul", {}, open && lines());
  const ontoggle = () => details.open && list.childElementCount === 0 && fill(list, lines());
  const details = h("details", { open, ontoggle }, h("summary", {}, summary), list);
  return details;
}

/** @param {GameEvent} event */
function line(event) {
  const rolled = event.dice && h("span", { class: "dice" }, dice(event));
  return h(
    "li",
    { "data-type": event.type, "data-importance": event.importance },
    rolled,
    event.text,
    " ",
    event.dice && event.rule && ruleLink(event.rule),
  );
}
