// The dialogs of the game's menu.

import { call, gamePath, Problem } from "../../lib/api.js";
import { h, openDialog } from "../../lib/dom.js";
import { paragraphs } from "../../lib/prose.js";
import { linkTo, shareLink } from "../../lib/share.js";
import { knownGame, recall, rememberGame, rememberSeat } from "../../lib/storage.js";
import { trying } from "../../lib/trying.js";

/** @typedef {import("../table.js").Table} Table */

/** A spectator is given both sides'. @param {Table} table */
export function showBriefing({ game }) {
  const { blurb, briefing, credit, sides } = game.scenario;
  const told = game.player ? [game.player.side] : sides;
  const sections = told.flatMap((side) => [h("h3", {}, game.sideName(side)), ...paragraphs(briefing[side] ?? blurb)]);
  openDialog("Briefing", sections, h("p", { class: "note" }, credit));
}

const HELP = [
  [
    "Select",
    "Tap a piece or its name. Tap again to turn between the piece and its formation.",
    "N for the next, Esc to let go",
  ],
  ["Move", "Drag it. The ghost shows where it would stop this turn.", "Arrow keys; with Shift, finely"],
  ["Wheel", "Drag the brass handle in front of it.", "[ and ]"],
  ["Aim", "With your unit selected, tap anything marked ◎. Its menu has every other order.", "Tab to the menu"],
  ["Take back", "Undo, or Clear in the unit's menu.", "U, and Delete"],
  ["Look around", "Drag the ground. Pinch or scroll to zoom.", "Arrow keys, + and −; 0 follows the action"],
  ["Measure", "Take the tape, and drag.", "T, arrow keys, Enter"],
  ["Point", "Take Point, choose whom to show, and tap.", "P, arrow keys, Enter"],
  ["Finish", "Press Ready. Units without orders do the usual thing. Skip cuts the results short.", "Space skips"],
];

export function showHelp() {
  const head = h(
    "tr",
    {},
    ["To", "By hand", "With the table in focus"].map((text) => h("th", { scope: "col" }, text)),
  );
  const rows = HELP.map(([what, ...ways]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, what),
      ways.map((text) => h("td", {}, text)),
    ),
  );
  openDialog(
    "How to play",
    h("table", { class: "help" }, head, rows),
    h(
      "p",
      { class: "note" },
      "Your own units have a pale edge. On a name, ○ means no orders, ✓ orders, and ⚠ an order that needs mending. Blue arrows are your team-mates' orders so far.",
    ),
  );
}

/** @param {Table} table */
export async function showMyLink({ game }) {
  const link = await linkTo(`/games/${game.id}`);
  const otherSeats = (knownGame(game.id)?.seats ?? []).filter(
    ({ seat }) => seat !== (game.player?.seat ?? game.view.you.role),
  );
  /** @param {Membership} membership */
  const switchTo = (membership) => {
    rememberSeat(game.id, membership);
    history.replaceState({ seat: membership.seat }, "");
    location.reload();
  };
  openDialog(
    game.token ? "My link" : "Share",
    game.token && [
      h(
        "p",
        {},
        "This opens your seat on any other device. Keep it to yourself: whoever has it can see ",
        game.isUmpire ? "every secret and correct the table." : "your secrets and give your orders.",
      ),
      shareLink("My link", `${link}#token=${game.token}`),
    ],
    h("p", {}, "Anyone may watch with this one. It shows no secrets."),
    shareLink("Spectators' link", link),
    h(
      "p",
      { class: "actions" },
      otherSeats.map((each) => h("button", { onclick: () => switchTo(each) }, `Switch to the ${each.seat} seat`)),
    ),
    recall("key") && !game.view.convention && hostLinkReplacement(game.id),
  );
}

/** For a device that has the owner's link. @param {string} gameId */
function hostLinkReplacement(gameId) {
  const [alert, attempt] = trying();
  const replace = async () => {
    if (!confirm("Host this game from this device? The old host's link will stop working.")) return;
    /** @type {Schema<"HostLink">} */
    const link = await call(gamePath(gameId, "/host/reissue"), { token: recall("key"), body: {} }).catch((problem) => {
      if (![401, 403].includes(problem.status)) throw problem;
      const detail = "This game was not made with this device's owner's link. Ask whoever runs the server.";
      throw new Problem({ code: problem.code, status: problem.status, detail });
    });
    rememberGame(gameId, { hostToken: link.host_token });
    location.reload();
  };
  return [
    h("p", {}, "If the host's link is lost, the owner's link on this device can replace it."),
    h("p", { class: "actions" }, h("button", { onclick: () => attempt(replace) }, "Replace the host's link")),
    alert,
  ];
}

/** @param {Table} table */
export function confirmConceding({ answering }) {
  const concede = () => {
    dialog.close();
    void answering.concede();
  };
  const dialog = openDialog(
    "Concede?",
    h("p", {}, "This ends the game for your whole side, and cannot be undone."),
    h(
      "p",
      { class: "actions" },
      h("button", { class: "danger", onclick: concede }, "Concede the game"),
      h("button", { onclick: () => dialog.close() }, "Play on"),
    ),
  );
}
