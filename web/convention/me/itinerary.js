// Where a player is to be now, what has been announced, and how they have done.

import { address } from "../../lib/api.js";
import { h, refill } from "../../lib/dom.js";
import { counted } from "../../lib/words.js";
import { rememberPlayer } from "../known.js";
import { conventionId, pageAddress } from "../page.js";
import { timeOfDay, titlesOf } from "../reading.js";

/** @typedef {Schema<"Itinerary">} Itinerary */
/** @typedef {Schema<"Fixture">} Fixture */

/**
 * @param {import("../known.js").KnownPlayer} player
 * @param {Schema<"ScenarioSummary">[]} scenarios
 */
export function itineraryPanel(player, scenarios) {
  const [heading, news, results] = [h("header"), h("div", { "aria-live": "polite" }), h("div")];
  const slip = h("section", { "aria-label": "Your slip" });
  const now = h("section", { class: "now", "aria-label": "Now", "aria-live": "polite" });

  /** @type {(fixture: Fixture, text: string, look?: string) => HTMLElement} */
  const tableLink = ({ game }, text, look) =>
    h(
      "a",
      // On a shared device, coming back from the table then leads to this player's page.
      {
        class: look,
        href: address(`/games/${game}#token=${player.token}`),
        onclick: () => rememberPlayer(conventionId, player),
      },
      text,
    );
  /** @param {Fixture} fixture */
  const summons = (fixture) => {
    const titles = titlesOf(scenarios, fixture.scenario);
    const { round, table, side, opponent } = fixture;
    return [
      h("p", {}, `Round ${round} · ${titles.name}`),
      h("h2", { class: "table-number" }, `Table ${table}`),
      h(
        "p",
        {},
        "You play ",
        h("strong", {}, titles.side(side ?? "")),
        " against ",
        h("strong", {}, opponent?.name),
        opponent?.club && ` of ${opponent.club}`,
        ".",
      ),
      tableLink(fixture, "Go to your table", "button primary"),
    ];
  };
  /** @param {Fixture} fixture */
  const past = (fixture) =>
    h(
      "li",
      {},
      h("strong", {}, `Round ${fixture.round}: ${verdict(fixture, player.id)}`),
      fixture.opponent && ` against ${fixture.opponent.name}`,
      fixture.result &&
        h(
          "p",
          { class: "note" },
          fixture.result.ruled && "The organiser's ruling: ",
          fixture.result.text,
          " ",
          fixture.game && tableLink(fixture, "See the game"),
        ),
    );

  /** @param {Itinerary} itinerary */
  const show = (itinerary) => {
    const {
      convention,
      player: { name, club },
      standing,
      fixtures,
      announcements,
      openings = [],
    } = itinerary;
    const due = itinerary.now?.game && !itinerary.now.result ? itinerary.now : undefined;
    document.title = `${due ? `Table ${due.table} · ` : ""}${name} · ${convention}`;
    refill(heading, h("h1", {}, name), h("p", { class: "note" }, club && `${club} · `, convention));
    refill(now, due ? summons(due) : waiting(itinerary).map((text, index) => h(index === 0 ? "h2" : "p", {}, text)));
    refill(
      news,
      announcements.length > 0 && [
        h("h2", {}, "Announcements"),
        h("ol", { class: "entries" }, announcements.toReversed().map(announcement)),
      ],
    );
    const played = fixtures.filter(({ bye, result }) => bye || result);
    refill(
      results,
      played.length > 0 && [
        h("h2", {}, "Your results"),
        h("p", {}, `You are ${ordinal(standing.rank)}, with ${counted(standing.points, "point")}.`),
        h("ol", { class: "results" }, played.map(past)),
      ],
      h("p", {}, h("a", { href: pageAddress() }, "Every table, and the standings")),
    );
    refill(slip, openings.length > 0 && slipOpenings(openings));
  };
  return { element: h("div", {}, heading, now, news, results, slip), show };
}

/** @param {Schema<"SlipOpening">[]} openings */
function slipOpenings(openings) {
  const times = openings[openings.length - 1].number;
  const lines = openings.map(({ number, at }, index) => {
    const text = number > 1 ? `Opened again (${ordinal(number)})` : index > 0 ? "New slip opened" : "Opened";
    const day = new Date(at).toLocaleDateString("en-GB", { day: "numeric", month: "short" });
    return h("li", {}, h("time", { datetime: at }, `${day}, ${timeOfDay(at)}`), " ", h("span", {}, text));
  });
  const warning = `It has been opened ${times} times, and whoever opens it can see your secrets. If any was not you, ask the organiser for a new slip.`;
  return [
    h("h2", {}, "Your slip"),
    times > 1 && h("p", { class: "problem" }, warning),
    h("ol", { class: "openings" }, lines.toReversed()),
  ];
}

/** A heading, and what follows it, for a player who has no game to play. @param {Itinerary} itinerary */
function waiting({ player, now }) {
  if (player.dropped) return ["You have dropped out", "To play in the next round, tell the organiser."];
  if (!now) return ["You are checked in", "Your table will appear here as soon as you have one."];
  if (now.bye && now.result?.both_lose) return [`Your bye in round ${now.round} is forfeited`, now.result.text];
  if (now.bye)
    return [
      `You have the bye in round ${now.round}`,
      "It scores as a win. Stay near, in case a latecomer needs an opponent.",
    ];
  return [`Round ${now.round}: ${verdict(now, player.id)}`, `If there is another round, your table will appear here.`];
}

/** @type {(fixture: Fixture, player: string) => string} */
function verdict({ bye, result }, player) {
  if (bye || !result) return result?.both_lose ? "you forfeited the bye" : "you had the bye";
  if (result.winner === player) return "you won";
  return result.winner || result.both_lose ? "you lost" : "you drew";
}

/** @param {Schema<"LogEntry">} entry */
function announcement({ at, text }) {
  return h("li", {}, h("time", { datetime: at }, timeOfDay(at)), " ", h("span", {}, text));
}

/** "1st", "12th", "22nd". @param {number} rank */
function ordinal(rank) {
  const form = new Intl.PluralRules("en-GB", { type: "ordinal" }).select(rank);
  return rank + (Object({ one: "st", two: "nd", few: "rd" })[form] ?? "th");
}
