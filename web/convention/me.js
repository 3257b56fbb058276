// A player's page, to which their slip leads. It works out who they are, and keeps their itinerary current.

import { call, conventionPath, Problem, randomKey } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { openKeyring } from "../lib/keyring.js";
import { observe, watch } from "../lib/watch.js";
import { knownConvention, rememberConvention, rememberPlayer } from "./known.js";
import { devicePanel } from "./me/device.js";
import { itineraryPanel } from "./me/itinerary.js";
import { callPatiently, conventionId, explain, loadScenarios, LOST_TOUCH, root } from "./page.js";

/** @typedef {import("./known.js").KnownPlayer} KnownPlayer */

const POLL_MS = 3000;
const ANSWER_MS = 10_000;
const NEW_SLIP = "Ask the organiser for your new slip, and scan that. Your table and your results are safe.";

/** @type {Record<string, [title: string, explanation: string]>} */
const TURNED_AWAY = {
  bad_invite: ["This slip does not work", `It may have been replaced, or its link mistyped. ${NEW_SLIP}`],
  bad_token: [
    "Your slip has been replaced",
    `The organiser has made another, so this one has stopped working. ${NEW_SLIP}`,
  ],
  missing_token: [
    "Scan your slip",
    "Its code leads to your table in every round. If you have none, ask the organiser.",
  ],
};

/** @returns {Promise<KnownPlayer | undefined>} */
async function admit() {
  await openKeyring(callPatiently);
  const invite = new URLSearchParams(location.hash.slice(1)).get("invite");
  const players = knownConvention(conventionId)?.players ?? [];
  if (invite === null) {
    // The tab's history has its own player, so that a reload keeps them whatever other tabs have scanned.
    return history.state?.player ? players.find(({ id }) => id === history.state.player) : players.at(0);
  }
  // Players scan their slips again to find each table. A device that has the token gains nothing, so it alarms nobody.
  const held = players.find((each) => each.invite === invite);
  if (held) return held;
  const request = { body: { invite }, key: randomKey() };
  /** @type {Schema<"JoinedConvention">} */
  const { player: id, token } = await callPatiently(conventionPath(conventionId, "/join"), request);
  rememberPlayer(conventionId, { id, token, invite });
  return { id, token, invite };
}

/**
 * Ends only when the server refuses.
 * @param {KnownPlayer} player
 */
async function follow(player) {
  history.replaceState({ player: player.id }, "", location.pathname);
  const path = conventionPath(conventionId, "/me");
  /** @type {[Schema<"Itinerary">, Schema<"ScenarioSummary">[]]} */
  const [first, scenarios] = await Promise.all([callPatiently(path, { token: player.token }), loadScenarios()]);
  const named = { ...player, name: first.player.name };
  rememberPlayer(conventionId, named);
  rememberConvention(conventionId, { name: first.convention });
  const [connection, itinerary] = [h("p", { class: "connection", role: "status" }), itineraryPanel(named, scenarios)];
  const state = observe({ latest: first, isLive: true });
  watch(() => itinerary.show(state.latest));
  watch(() => fill(connection, !state.isLive && LOST_TOUCH));
  fill(root, connection, itinerary.element, devicePanel(named));
  for (;;) {
    await nextLook();
    try {
      state.latest = await call(path, { token: player.token, signal: AbortSignal.timeout(ANSWER_MS) });
      state.isLive = true;
    } catch (problem) {
      if (!(problem instanceof Problem) || [401, 404].includes(problem.status)) throw problem;
      state.isLive = false;
    }
  }
}

/** A few seconds, or until a phone is taken out of its pocket. */
function nextLook() {
  return new Promise((resume) => {
    const timer = setTimeout(resume, POLL_MS);
    document.onvisibilitychange = () => document.hidden || resume(clearTimeout(timer));
  });
}

/** @type {(code: string, player?: KnownPlayer) => void} */
function turnAway(code, player) {
  const [title, explanation] = TURNED_AWAY[code];
  document.title = `${title} · Sandtable`;
  fill(root, h("h1", {}, title), h("p", { class: "lead" }, explanation), devicePanel(player));
}

/** @type {(problem: unknown, player?: KnownPlayer) => void} */
function fail(problem, player) {
  if (problem instanceof Problem && problem.code in TURNED_AWAY) turnAway(problem.code, player);
  else explain(problem);
}

addEventListener("hashchange", () => location.reload());
admit().then(
  (player) => (player ? follow(player).catch((problem) => fail(problem, player)) : turnAway("missing_token")),
  fail,
);
