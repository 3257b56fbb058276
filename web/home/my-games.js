// The games in which this device has a part, with those that wait for it first.

import { address, call, gamePath, Problem } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { forgetGame, knownGame, knownGames } from "../lib/storage.js";
import { isUpload } from "../lib/uploads.js";
import { listed, sideTitle, turnOf } from "../lib/words.js";
import { readRuling } from "../table/state/ruling.js";

/** @typedef {{id: string, since: number, view?: View, upload?: Schema<"ScenarioSummary">, trouble?: string, isDeleted?: boolean, isYourTurn: boolean}} Entry */

const REFRESH_MS = 15_000;

/**
 * @param {HTMLElement} section
 * @param {Schema<"ScenarioSummary">[]} scenarios
 */
export async function showMyGames(section, scenarios) {
  /** @type {Map<string, Entry>} A finished game is not asked about again. */
  const finished = new Map();
  const refresh = async () => {
    const known = Object.entries(knownGames());
    const entries = await Promise.all(known.map(([id, game]) => finished.get(id) ?? look(id, game)));
    for (const entry of entries) if (entry.view?.result) finished.set(entry.id, entry);
    const urgency = (/** @type {Entry} */ { isYourTurn, view }) => Number(isYourTurn) - Number(!view || !!view.result);
    entries.sort((one, other) => urgency(other) - urgency(one) || other.since - one.since);
    section.hidden = entries.length === 0;
    fill(
      section,
      h("h2", {}, "My games"),
      h(
        "ul",
        { class: "my-games" },
        entries.map((entry) => row(entry, scenarios, refresh)),
      ),
    );
  };
  await refresh();
  setInterval(() => document.hidden || refresh(), REFRESH_MS);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
}

/**
 * @param {string} id
 * @param {import("../lib/storage.js").KnownGame} game
 * @returns {Promise<Entry>}
 */
async function look(id, { since, seats }) {
  try {
    /** @type {View} */
    const view = await call(gamePath(id), { token: seats[0]?.token });
    if (view.result && view.convention) view.ruling = await readRuling(view.convention, seats[0]?.token);
    const isYourTurn = seats.some(({ seat }) => view.waiting_for.includes(seat) && !view.seats[seat].computer);
    const upload = isUpload(view.scenario) ? await call(gamePath(id, "/scenario")) : undefined;
    return { id, since, view, upload, isYourTurn };
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    const troubles = {
      unknown_game: "This game has been deleted.",
      bad_token: "Your seat was re-issued. Ask the host for the new link.",
    };
    const trouble = Object(troubles)[problem.code] ?? problem.message;
    return { id, since, trouble, isDeleted: problem.code === "unknown_game", isYourTurn: false };
  }
}

/**
 * @param {Entry} entry
 * @param {Schema<"ScenarioSummary">[]} scenarios
 * @param {() => unknown} refresh
 */
function row({ id, since, view, upload, trouble, isDeleted, isYourTurn }, scenarios, refresh) {
  const scenario = upload ?? scenarios.find((each) => each.id === view?.scenario);
  const title = view?.name ?? scenario?.name ?? "A game";
  const role = view?.you.role === "player" && scenario ? sideTitle(scenario, view.you.side) : view && "Watching";
  const date = new Date(since).toLocaleDateString(undefined, { day: "numeric", month: "short" });
  const forget = () => {
    const isHost = knownGame(id)?.hostToken !== undefined;
    const question = `Forget this game here? Only ${isHost ? "your links could make you its host, or" : "your link could"} open your seat again.`;
    if (isDeleted || (view?.result && !isHost) || confirm(question)) forgetGame(id);
    refresh();
  };
  return h(
    "li",
    {},
    h(
      "a",
      { href: address(`/games/${id}`), "data-key": id },
      h("strong", {}, title),
      h("span", { class: "note" }, [role, view && turnOf(view), date].filter(Boolean).join(" · ")),
      isYourTurn
        ? h("span", { class: "your-turn" }, "Your turn")
        : h("span", { class: "state" }, view ? stateOf(view) : trouble),
    ),
    h("button", { class: "quiet", "aria-label": `Forget ${title}`, "data-key": `forget ${id}`, onclick: forget }, "✕"),
  );
}

/** @param {View} view */
function stateOf({ ruling, result: played, you, waiting_for: awaited, seats }) {
  const result = ruling ?? played;
  if (!result)
    return `Waiting for ${listed(awaited.map((seat) => (seats[seat].computer ? "the computer" : (seats[seat].name ?? seat))))}`;
  if (!result.winner) return result.ending === "both_lose" ? "Both lost" : "Drawn";
  if (you.role !== "player") return "Finished";
  return result.winner === you.side ? "Won" : "Lost";
}
