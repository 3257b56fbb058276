// The lobby, large enough to project: how to join, and the seats as they fill.

import { call, isAccepted } from "../lib/api.js";
import { fill, h, openDialog } from "../lib/dom.js";
import { qrCode } from "../lib/qr.js";
import { commandOf, isOffered, seatsByCommand } from "../lib/seats.js";
import { localWarning } from "../lib/share.js";
import { knownGame, rememberGame } from "../lib/storage.js";
import { Desk } from "./desk.js";

/**
 * Opens one first, unless this device has the code of one that is open.
 * @param {ConstructorParameters<typeof Desk>[0]} table
 */
export async function showLobby(table) {
  const desk = new Desk(table);
  const { game } = desk;
  let lobby = await openLobby(desk);
  if (!lobby) return;
  const [count, seats] = [h("h3", { "aria-live": "polite" }), h("div")];
  desk.watch(() => {
    const states = Object.values(game.view.seats);
    const [free, all] = [states.filter(isOffered).length, states.length];
    fill(count, free === 0 ? "Every seat is taken" : `${all - free} of ${all} seats taken`);
    fill(
      seats,
      game.scenario.sides.flatMap((side) => ofSide(game, side)),
    );
  });
  const [way, foot] = [h("div", { class: "way-in" }), h("p", { class: "actions" })];
  const reopen = async () => {
    const opened = await openLobby(desk);
    if (opened) show((lobby = opened));
  };
  const close = desk.button("Close the lobby", () => desk.send("DELETE", "/lobby").then(() => dialog.close()));
  const note = h("span", { class: "note" }, "Until you do, anyone with the code can take a free seat.");
  /** @param {Schema<"Lobby"> | string} state The way in, or why there is none. */
  const show = (state) => {
    const isOpen = typeof state !== "string";
    fill(way, isOpen ? wayIn(state) : h("p", { role: "alert" }, h("strong", {}, state)));
    fill(foot, isOpen ? [close, note] : desk.button("Show a new code", reopen, "primary"));
  };
  show(lobby);
  // A new invite closes it, and another device may close it or change its code.
  let wasOpen = false;
  desk.onChange(
    () => game.view.lobby && game.count("lobby"),
    async () => {
      if (!game.view.lobby) return wasOpen && show("The lobby is closed");
      wasOpen = true;
      const asked = lobby;
      // If the server cannot be asked, the code may as well stay up.
      const isVoid = asked && !(await isCurrent(asked).catch(() => true));
      if (isVoid && asked === lobby && game.view.lobby) show("The code has been changed");
    },
  );
  const roll = h("div", {}, localWarning(lobby.url), count, seats, foot, desk.alert);
  const dialog = desk.serve(openDialog(`Join ${game.view.name ?? game.scenario.name}`, h("div", {}, way, roll)));
  dialog.className = "lobby";
}

/** @type {(desk: Desk) => Promise<Schema<"Lobby"> | undefined>} */
async function openLobby(desk) {
  const { id, view } = desk.game;
  const known = knownGame(id)?.lobby;
  if (view.lobby && known && (await isCurrent(known))) return known;
  if (view.lobby && !confirm("The lobby was opened on another device. Make a new code? The old one will stop working."))
    return;
  const lobby = await desk.send("POST", "/lobby");
  rememberGame(id, { lobby });
  return lobby;
}

/** @param {Schema<"Lobby">} lobby */
function isCurrent({ code }) {
  return isAccepted(call("/v1/lobby", { body: { code } }));
}

/** @param {Schema<"Lobby">} lobby */
function wayIn({ qr, url, code }) {
  return [
    qrCode(qr, "A QR code that leads to the lobby"),
    h("p", {}, "Scan it, or go to ", h("strong", {}, url.split("#")[0].replace(/^http:\/\//, "")), " and type"),
    h("p", { class: "code" }, code),
  ];
}

/** @type {(game: Desk["game"], side: string) => HTMLElement[]} */
function ofSide(game, side) {
  const { view, scenario } = game;
  const card = (/** @type {string} */ seat) =>
    h(
      "li",
      { class: isOffered(view.seats[seat]) ? "free" : "taken" },
      h("strong", {}, isOffered(view.seats[seat]) ? "Free" : game.seatName(seat)),
      h("span", {}, commandOf(scenario, view, seat)),
    );
  return [h("h4", {}, game.sideName(side)), h("ul", {}, seatsByCommand(scenario, view, side).map(card))];
}
