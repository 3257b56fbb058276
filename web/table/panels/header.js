// The bar that is always in sight: the turn, the phase, the score, the connection, and the game's menu.

import { openHostPanel } from "../../host/panel.js";
import { address } from "../../lib/api.js";
import { fill, h, refill, set, svg } from "../../lib/dom.js";
import { ruleLink } from "../../lib/prose.js";
import { watch } from "../../lib/watch.js";
import { spoken, turnOf } from "../../lib/words.js";
import { confirmConceding, showBriefing, showHelp, showMyLink } from "./dialogs.js";

/** @typedef {import("../table.js").Table} Table */

/** @param {Table} table */
export function header(table) {
  const { game, playback } = table;
  const title = h("h1");
  const [turn, score] = [h("p", { class: "turn" }), h("p", { class: "score" })];
  watch(() => {
    fill(turn, h("strong", {}, turnOf(playback.view)), " ", h("span", {}, spoken(playback.view.phase)));
    fill(score, h("span", { class: "what" }, table.controls.score ?? "Score"), scores(table));
  });
  const connection = h("p", { class: "connection", role: "status" });
  watch(() =>
    fill(connection, game.connection === "dropped" && "Connection lost. Trying again; your orders are safe."),
  );
  watch(() => {
    title.textContent = game.view.name ?? game.scenario.name;
    document.title = `${game.view.prompt ? "Your turn · " : ""}${title.textContent} · Sandtable`;
  });
  const home = h(
    "a",
    { class: "brand", href: address("/") },
    h("img", { src: address("/web/icon.svg"), alt: "Sandtable home" }),
  );
  return h("header", {}, h("div", {}, home, title, turn, score, menu(table)), setting(table), pause(table), connection);
}

/** It takes room of its own, since it may stay for a week and must hide no piece. @param {Table} table */
function pause({ game }) {
  const element = h("p", { class: "paused", role: "status" });
  const words = [h("strong", {}, "The game is paused."), game.player && " You can plan, but not send orders."];
  watch(() => fill(element, game.view.status === "paused" && !game.view.ruling && words));
  return element;
}

/** Where the game is played, and who watches over it. @param {Table} table */
function setting({ game }) {
  const element = h("p", { class: "setting" });
  watch(() => {
    const { convention, umpire, umpire_name: name } = game.view;
    const overseer = game.isUmpire
      ? "You are the umpire, and see"
      : name
        ? `The umpire, ${name}, sees`
        : "An umpire, not here yet, will see";
    refill(
      element,
      convention && h("strong", {}, `Round ${convention.round}, table ${convention.table}`),
      conventionLink(game, "My convention page"),
      umpire && h("span", {}, `${overseer} everything.`),
    );
  });
  return element;
}

/**
 * A convention's player's way back to their own page.
 * @type {(game: Table["game"], text: string, kind?: string) => HTMLElement | undefined}
 */
export function conventionLink({ view: { convention }, player }, text, kind) {
  return convention && player && h("a", { class: kind, href: address(`/conventions/${convention.id}/me`) }, text);
}

/** A side whose score is secret has a question mark. @param {Table} table */
function scores({ game, playback, art }) {
  const { score } = playback.view;
  return [...new Set([...game.scenario.sides, ...Object.keys(score)])].map((side) =>
    h(
      "span",
      { "data-side": side },
      swatch(art.livery(side).colour),
      game.sideName(side),
      " ",
      h("strong", {}, score[side] ?? "?"),
    ),
  );
}

/** @param {string} colour */
export function swatch(colour) {
  return svg(
    "svg",
    { class: "swatch", viewBox: "0 0 10 10", "aria-hidden": "true" },
    svg("circle", { cx: 5, cy: 5, r: 4.5, fill: colour }),
  );
}

/** @param {Table} table */
function menu(table) {
  const { game } = table;
  /** @type {(text: string, onclick: () => unknown) => HTMLElement} */
  const item = (text, onclick) => h("button", { class: "quiet", onclick }, text);
  const concede = item("Concede", () => confirmConceding(table));
  watch(() => (concede.hidden = !game.player || Boolean(game.outcome)));
  const show = (/** @type {boolean} */ isOpen) => set(opener, { "aria-expanded": String(isOpen) });
  const opener = h(
    "button",
    { class: "quiet opener", "aria-expanded": "false", onclick: () => show(opener.ariaExpanded !== "true") },
    "Menu",
  );
  const items = h(
    "div",
    { onclick: () => show(false) },
    item("Briefing", () => showBriefing(table)),
    set(ruleLink(game.scenario.ruleset, "Rules"), { class: "button quiet" }),
    item("Help", showHelp),
    item(game.token ? "My link" : "Share", () => showMyLink(table)),
    game.hostToken && item("Host", () => openHostPanel(table)),
    concede,
  );
  return h("nav", { "aria-label": "Game" }, opener, items);
}
