// The page for a lobby's code: finds its game, and leads to a free command or back to this device's own.

import { pickCommand } from "./join/commands.js";
import { address, call, gamePath, isAccepted } from "./lib/api.js";
import { fill, form, h } from "./lib/dom.js";
import { takeSeat, unansweredJoin } from "./lib/joining.js";
import { openKeyring } from "./lib/keyring.js";
import { knownGame, knownGames, rememberGame } from "./lib/storage.js";
import { trying } from "./lib/trying.js";

const root = /** @type {HTMLElement} */ (document.getElementById("root"));

/** @param {string} typed */
async function enter(typed) {
  await openKeyring();
  const code = typed.toUpperCase().replaceAll(/[\s-]/g, "");
  // A seat outlasts the lobby through which it was taken.
  let gameId = Object.entries(knownGames()).find(([, game]) => game.code === code)?.[0];
  if (gameId === undefined || !(await isSeated(gameId))) {
    gameId = String((await call("/v1/lobby", { body: { code } })).game);
    if (!(await isSeated(gameId)) && !(await finishJoining(gameId, code))) await pickCommand(root, gameId, code);
    rememberGame(gameId, { code });
  }
  location.replace(address(`/games/${gameId}`));
}

/** Whether this device has a seat that the host has not re-issued. @param {string} gameId */
async function isSeated(gameId) {
  const [held, ...others] = knownGame(gameId)?.seats ?? [];
  if (!held) return false;
  if (await isAccepted(call(gamePath(gameId), { token: held.token }))) return true;
  rememberGame(gameId, { seats: others });
  return false;
}

/** @type {(gameId: string, invite: string) => Promise<boolean>} */
async function finishJoining(gameId, invite) {
  const request = unansweredJoin(invite);
  return request !== undefined && isAccepted(takeSeat(gameId, { invite, ...request }));
}

const scanned = new URLSearchParams(location.hash.slice(1)).get("code") ?? "";
const box = h("input", {
  required: true,
  value: scanned,
  autocomplete: "off",
  autocapitalize: "characters",
  spellcheck: "false",
});
const [alert, attempt] = trying();
const find = () => attempt(() => enter(box.value));
fill(
  root,
  h("h1", {}, "Join a game"),
  h("p", { class: "lead" }, "Type the code that your host is showing."),
  form("join code", find, h("label", {}, "Code", box), h("button", { class: "primary" }, "Find the game")),
  alert,
);
addEventListener("hashchange", () => location.reload());
if (scanned) await find();
else box.focus();
