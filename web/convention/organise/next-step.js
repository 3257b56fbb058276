// Says where the convention stands, and offers what comes next.

import { h, refill } from "../../lib/dom.js";
import { trying } from "../../lib/trying.js";
import { onChange, watch } from "../../lib/watch.js";
import { counted, listed } from "../../lib/words.js";
import { pageAddress } from "../page.js";
import { activity, isHeldByRuling, present, unseated } from "../reading.js";
import { button } from "./controls.js";
import { openPairing } from "./pairing.js";
import { askToCallTime, askToSeat, startRound } from "./round-actions.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {{title: string, text: string, actions: (HTMLElement | false)[]}} NextStep */

const PRIMARY = { class: "primary" };

/** @param {Desk} desk */
export function nextStep(desk) {
  const [heading, words, buttons] = [h("h2"), h("p"), h("div", { class: "actions" })];
  const [alert, attempt] = trying();
  watch(() => {
    const { title, text, actions } = stepOf(desk, attempt);
    refill(heading, title);
    refill(words, text);
    refill(buttons, actions);
  });
  // A refusal is about the convention as it was.
  onChange(
    () => desk.feed.revision,
    () => refill(alert),
  );
  return h("section", { class: "next", "aria-label": "What to do next" }, h("div", {}, heading, words), buttons, alert);
}

/** @type {(desk: Desk, attempt: (request: () => Promise<unknown>) => unknown) => NextStep} */
function stepOf(desk, attempt) {
  const { round } = desk;
  if (!round) return beforePlay(desk);
  if (round.status === "playing") return inPlay(desk, round);
  if (round.status === "finished") {
    return {
      title: `Round ${round.round} is over`,
      text: "Correct any result that is wrong, then pair the next round. If that was the last, the standings are final.",
      actions: [
        button(`Pair round ${round.round + 1}`, () => openPairing(desk), PRIMARY),
        button("See the standings", () => desk.turnTo("Standings")),
        // After the last round, nothing else would end these games and give their players a report.
        round.tables.some(isHeldByRuling) && button("Call time", () => askToCallTime(desk)),
      ],
    };
  }
  return {
    title: `Check round ${round.round}, then start it`,
    text: "The pairings are under Tables. Nobody is sent to a table until you start.",
    actions: [
      button(`Start round ${round.round}`, () => attempt(() => startRound(desk, round.round)), PRIMARY),
      button("Pair again", () => openPairing(desk)),
    ],
  };
}

/** @type {(desk: Desk) => NextStep} */
function beforePlay(desk) {
  const players = present(desk.view);
  if (players.length < 2) {
    const text = "Under Players, load your spreadsheet or paste a list of names. A round needs at least two.";
    return { title: "Add the players", text, actions: [] };
  }
  const arrived = players.filter(({ joined }) => joined).length;
  const slips = { class: arrived === 0 ? "button primary" : "button", href: pageAddress("/slips"), target: "_blank" };
  return {
    title: "Hand out the slips, then pair round 1",
    text: `A player checks in by scanning their slip. So far ${arrived} of ${players.length} have.`,
    actions: [
      h("a", slips, "Print the slips"),
      button("Pair round 1", () => openPairing(desk), arrived > 0 ? PRIMARY : {}),
    ],
  };
}

/** @type {(desk: Desk, round: Schema<"Round">) => NextStep} */
function inPlay(desk, round) {
  const { playing, paused } = activity(desk.view);
  const done = round.tables.filter(({ result }) => result).length;
  const spare = unseated(desk.view, round);
  const names = spare.length > 4 ? counted(spare.length, "player") : listed(spare.map(({ id }) => desk.name(id)));
  const isLeftOut = spare.length === 1 && !round.byes.includes(spare[0].id);
  const text = [
    `Results are in from ${done} of ${counted(round.tables.length, "table")}.`,
    playing > 0 || paused === 0 ? "Wait for the rest, or call time." : "Nobody can give orders until you resume.",
    spare.length > 1 && `${names} have no table.`,
    isLeftOut && `${names} has nobody to play until the next round.`,
  ];
  return {
    title: `Round ${round.round} is ${paused > 0 && playing === 0 ? "paused" : "being played"}`,
    text: text.filter(Boolean).join(" "),
    actions: [
      spare.length > 1 && button("Seat a latecomer", () => askToSeat(desk), PRIMARY),
      button("Call time", () => askToCallTime(desk)),
    ],
  };
}
