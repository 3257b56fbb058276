// The Players panel: who is here, and the ways to add to them.

import { h, keyedList, refill } from "../../lib/dom.js";
import { trying } from "../../lib/trying.js";
import { watch } from "../../lib/watch.js";
import { counted } from "../../lib/words.js";
import { pageAddress } from "../page.js";
import { byName, present } from "../reading.js";
import { button, filter, finder, headRow, sheet } from "./controls.js";
import { askToAdd, askToReissue, askToRename, showSlip } from "./player-actions.js";
import { rosterLoader } from "./roster.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {Schema<"Player">} Player */

/** @param {Desk} desk */
export function playersPanel(desk) {
  const [count, body] = [h("h2"), h("tbody")];
  const [alert, attempt] = trying();
  /** @type {(players: Player[]) => void} */
  const showRows = keyedList(
    body,
    ({ id }) => id,
    (player) => playerRow(desk, player, attempt),
  );
  watch(() => {
    const { players } = desk.view;
    const here = present(desk.view);
    const [arrived, dropped] = [here.filter(({ joined }) => joined).length, players.length - here.length];
    refill(
      count,
      `${counted(here.length, "player")}, ${arrived} checked in`,
      dropped > 0 && `, and ${dropped} dropped out`,
    );
    const isWanted = (/** @type {Player} */ { name, club, joined, dropped }) =>
      !(onlyAbsent.isOn && (joined || dropped)) && find.matches(`${name}\n${club ?? ""}`);
    showRows(byName(players.filter(isWanted)));
    list.hidden = slips.hidden = players.length === 0;
  });
  const find = finder("Find a player or club");
  const onlyAbsent = filter("Only those not checked in");
  const slips = h("a", { class: "button", href: pageAddress("/slips"), target: "_blank" }, "All slips");
  const list = h(
    "div",
    {},
    h("div", { class: "bar" }, find.element, onlyAbsent.element),
    alert,
    sheet("Players", headRow(["Name", "Club", "Status", "Change"]), body),
  );
  const actions = h(
    "div",
    { class: "actions" },
    button("Add a player", () => askToAdd(desk)),
    slips,
  );
  return h("section", {}, h("div", { class: "bar" }, count, actions), rosterLoader(desk), list);
}

/**
 * @param {Desk} desk
 * @param {Player} player
 * @param {(request: () => Promise<unknown>) => unknown} attempt
 */
function playerRow(desk, player, attempt) {
  const [name, club, status, acts] = [h("th", { scope: "row" }), h("td"), h("td"), h("td", { class: "acts" })];
  const toggle = () => attempt(() => desk.send("PATCH", `/players/${player.id}`, { dropped: !player.dropped }));
  const update = (/** @type {Player} */ latest) => {
    player = latest;
    const [look, text] = player.dropped
      ? ["bad", "Dropped out"]
      : player.joined
        ? ["good", "Checked in"]
        : ["", "Not checked in"];
    refill(name, player.name);
    refill(club, player.club);
    refill(status, h("span", { class: `badge ${look}` }, text));
    refill(
      acts,
      button("Slip", () => attempt(() => showSlip(desk, player.id))),
      button("Lost slip", () => askToReissue(desk, player)),
      button("Rename", () => askToRename(desk, player)),
      button(player.dropped ? "Bring back" : "Drop out", toggle, { "data-key": "drop" }),
    );
  };
  return { element: h("tr", {}, name, club, status, acts), update };
}
