// The Standings panel.

import { address, conventionPath } from "../../lib/api.js";
import { h, refill } from "../../lib/dom.js";
import { watch } from "../../lib/watch.js";
import { startedRounds } from "../reading.js";
import { headRow, sheet } from "./controls.js";

const HEADINGS = ["Rank", "Name", "Club", "Points", "Opponents' points", "Won", "Drawn", "Lost", "Byes"];

/** @param {import("./desk.js").Desk} desk */
export function standingsPanel(desk) {
  const [heading, body] = [h("h2"), h("tbody")];
  watch(() => {
    const last = startedRounds(desk.view).at(-1);
    refill(heading, last ? `${last.status === "finished" ? "After" : "During"} round ${last.round}` : "Before round 1");
  });
  watch(() => refill(body, desk.view.standings.map(row)));
  const href = address(conventionPath(desk.view.id, "/standings.csv"));
  return h(
    "section",
    { class: "standings" },
    h(
      "div",
      { class: "bar" },
      heading,
      h("a", { class: "button", href, download: "standings.csv" }, "Download as CSV"),
    ),
    sheet("Standings", headRow(HEADINGS), body),
    h("p", { class: "note" }, "A win or a bye scores 3, and a draw 1. The sum of opponents' points breaks ties."),
  );
}

/** @param {Schema<"Standing">} standing */
function row({ rank, name, club, dropped, points, opponents_points: opponents, wins, draws, losses, byes }) {
  return h(
    "tr",
    {},
    h("td", {}, rank),
    h("th", { scope: "row" }, name, dropped && h("small", {}, "dropped out")),
    [club, h("strong", {}, points), opponents, wins, draws, losses, byes].map((cell) => h("td", {}, cell)),
  );
}
