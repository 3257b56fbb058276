// What the organiser does to the latest round as a whole.

import { Problem } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { counted } from "../../lib/words.js";
import { isHeldByRuling, unseated } from "../reading.js";
import { ask, field } from "./controls.js";
import { rosterChanges } from "./redraft.js";

/** @typedef {import("./desk.js").Desk} Desk */

/** @type {(desk: Desk, number: number) => Promise<void>} */
export async function startRound(desk, number) {
  desk.turnTo("Tables");
  const changes = desk.round?.status === "draft" && rosterChanges(desk.view, desk.round);
  if (changes) {
    const detail = `${changes} Mend the pairings, or pair again, before you start.`;
    throw new Problem({ code: "stale_draft", status: 409, detail });
  }
  await desk.send("POST", `/rounds/${number}/start`, {});
}

/** @param {Desk} desk */
export function askToCallTime(desk) {
  const { round } = desk;
  if (!round) return;
  const [open, held] = [round.tables.filter(({ result }) => !result), round.tables.filter(isHeldByRuling)];
  const warnings = [
    open.length > 0 &&
      `This ends ${counted(open.length, "unfinished game")} now. Each is judged as it stands, and you can still correct its result.`,
    held.length > 0 && `${counted(held.length, "game")} will end as you ruled, and cannot then be played on.`,
  ];
  ask(
    `Call time on round ${round.round}?`,
    warnings.map((text) => text && h("p", {}, text)),
    {
      verb: "Call time",
      act: () => desk.send("POST", `/rounds/${round.round}/end`, {}),
    },
  );
}

/** @param {Desk} desk */
export function askToDeleteRound(desk) {
  const { round } = desk;
  if (!round) return;
  const warning =
    "Its games and results go for good, and its players are sent back to wait for a table. You can then pair it again.";
  ask(`Delete round ${round.round}?`, h("p", {}, warning), {
    verb: `Delete round ${round.round}`,
    act: () => desk.send("DELETE", `/rounds/${round.round}`),
    isGrave: true,
  });
}

/** @param {Desk} desk */
export function askToSeat(desk) {
  const { round } = desk;
  if (!round) return;
  const hasBye = (/** @type {{id: string}} */ { id }) => round.byes.includes(id);
  const spare = unseated(desk.view, round).sort((one, other) => Number(hasBye(other)) - Number(hasBye(one)));
  const menus = [spare.at(-1), spare[0]].map((usual) =>
    h(
      "select",
      {},
      spare.map((each) =>
        h(
          "option",
          { value: each.id, selected: each === usual },
          desk.name(each.id),
          hasBye(each) && ", who has the bye",
        ),
      ),
    ),
  );
  const note = h(
    "p",
    {},
    "They get a new table in this round.",
    round.byes.length > 0 && " Whoever had the bye plays for their points instead.",
  );
  ask("Seat a latecomer", [field("Player", menus[0]), field("Opponent", menus[1]), note], {
    verb: "Seat them",
    act: async () => {
      await desk.send("POST", `/rounds/${round.round}/tables`, { players: menus.map(({ value }) => ({ id: value })) });
      desk.turnTo("Tables");
    },
  });
}
