// The "New game" page: a form, and then the links to send out.

import { address, call } from "./lib/api.js";
import { fill, h } from "./lib/dom.js";
import { shareLink } from "./lib/share.js";
import { remember } from "./lib/storage.js";
import { trying } from "./lib/trying.js";
import { sideTitle } from "./lib/words.js";
import { newGameForm } from "./new/form.js";

const root = /** @type {HTMLElement} */ (document.getElementById("root"));

function keepOwnersKey() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key")?.replaceAll(/[^\w-]/g, "");
  if (key) remember("key", key);
  history.replaceState(null, "", location.pathname + location.search);
}

/**
 * @param {Schema<"ScenarioDetails">} scenario
 * @param {Schema<"CreatedGame">} created
 */
function showLinks(scenario, { id, seats, watch_url: watchUrl }) {
  const table = address(`/games/${id}`);
  const invites = seats.flatMap(({ id: seat, side, url }) => {
    const title = sideTitle(scenario, side) + (seat === side ? "" : `, seat ${seat.split("-").at(-1)}`);
    return url ? [h("h3", {}, title), shareLink(`Invite link: ${title}`, url)] : [];
  });
  if (invites.length === 0) return location.assign(table);
  const heading = h("h1", { tabindex: -1 }, "The table is set");
  fill(
    root,
    heading,
    h("h2", {}, "Invites"),
    h(
      "p",
      {},
      "Send each player their own link. It seats one person, and you can find it again under Host at the table.",
    ),
    invites,
    h("h2", {}, "Spectators"),
    h("p", {}, "Anyone with this link can watch. They see no secrets."),
    shareLink("Spectators' link", watchUrl),
    h("p", {}, h("a", { class: "button primary", href: table }, "Go to the table")),
  );
  heading.focus();
}

keepOwnersKey();
addEventListener("hashchange", () => location.reload());
const [alert, attempt] = trying();
root.append(alert);
await attempt(async () => {
  /** @type {Schema<"ScenarioList">} */
  const { scenarios } = await call("/v1/scenarios");
  const detailed = await Promise.all(scenarios.map(({ id }) => call(`/v1/scenarios/${id}`)));
  root.append(await newGameForm(detailed, showLinks));
});
