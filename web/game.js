// A game's page. It works out who is looking, from the link and from what this device remembers, and opens the table.

import { showLobby } from "./host/lobby.js";
import { showBrokenLink, showInvite } from "./invite.js";
import { call, gamePath, Problem } from "./lib/api.js";
import { openKeyring } from "./lib/keyring.js";
import { knownGame, rememberGame, rememberSeat } from "./lib/storage.js";
import { openTable } from "./table/table.js";

const root = /** @type {HTMLElement} */ (document.getElementById("root"));
const gameId = location.pathname.split("/").at(-1) ?? "";
const link = new URLSearchParams(location.hash.slice(1));

/** Gives the token with which to look, or undefined for a spectator. */
async function admit() {
  await openKeyring();
  const [invite, token] = [link.get("invite"), link.get("token") ?? link.get("host")];
  if (invite !== null) rememberSeat(gameId, await showInvite(root, gameId, invite));
  else if (token !== null) await adopt(token);
  // The tab's history has its own seat, so that a reload keeps it whatever other tabs have joined.
  const seats = knownGame(gameId)?.seats ?? [];
  const held = seats.find(({ seat }) => seat === history.state?.seat) ?? seats.at(0);
  // A secret left in the address bar would be passed on with the link for spectators.
  history.replaceState({ seat: held?.seat }, "", location.pathname);
  return held?.token;
}

/** @param {string} token */
async function adopt(token) {
  const isWellFormed = /^[\w-]+$/.test(token);
  if (!isWellFormed) throw new Problem({ code: "bad_token", status: 401, detail: "This link is mistyped." });
  /** @type {View} */
  const { you } = await call(gamePath(gameId), { token });
  if (you.role === "player") rememberSeat(gameId, { seat: you.seat, side: you.side, token });
  else if (you.role === "umpire") rememberSeat(gameId, { seat: "umpire", token });
  else if (you.role === "host") rememberGame(gameId, { hostToken: token });
}

/** @param {string | undefined} token */
async function open(token) {
  const table = await openTable(root, gameId, token);
  if (link.has("lobby") && table.game.hostToken) await table.answering.report(showLobby(table));
}

/** @type {(problem: unknown, token?: string) => void} */
function explain(problem, token) {
  if (!(problem instanceof Problem)) throw problem;
  showBrokenLink(root, problem, gameId, token);
}

addEventListener("hashchange", () => location.reload());
admit().then(
  (token) => open(token).catch((problem) => explain(problem, token)),
  (problem) => explain(problem, problem.code === "unknown_game" ? (link.get("token") ?? undefined) : undefined),
);
