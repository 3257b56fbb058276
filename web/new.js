// The "New game" page: a form, and then the links to send out.

import { address, call, gamePath } from "./lib/api.js";
import { keepOwnersKey } from "./lib/creating.js";
import { fill, h } from "./lib/dom.js";
import { openKeyring } from "./lib/keyring.js";
import { commandOf, seatTitle } from "./lib/seats.js";
import { localWarning, shareLink } from "./lib/share.js";
import { trying } from "./lib/trying.js";
import { isUpload, ownScenarios, readScenario } from "./lib/uploads.js";
import { newGameForm } from "./new/form.js";

const root = /** @type {HTMLElement} */ (document.getElementById("root"));

/**
 * @param {Schema<"ScenarioDetails">} scenario
 * @param {Schema<"CreatedGame">} created
 */
async function showLinks(scenario, { id, seats, umpire, watch_url: watchUrl }) {
  const table = address(`/games/${id}`);
  /** @type {View | undefined} The links matter more than who commands what. */
  const view = await call(gamePath(id)).catch(() => undefined);
  /** @type {(title: string, url: string, note?: string | false) => import("./lib/dom.js").Leaf[]} */
  const invite = (title, url, note) => [
    h("h3", {}, title),
    note && h("p", { class: "note" }, note),
    shareLink(`Invite link: ${title}`, url),
  ];
  const invites = seats.flatMap(({ id: seat, side, url }) =>
    url ? invite(seatTitle(scenario, seat, side), url, seat !== side && view && commandOf(scenario, view, seat)) : [],
  );
  if (umpire) invites.push(...invite("Umpire", umpire.url, "Whoever takes this one sees every secret."));
  if (invites.length === 0) return location.assign(table);
  const heading = h("h1", { tabindex: -1 }, "The table is set");
  fill(
    root,
    heading,
    h("h2", {}, "Invites"),
    localWarning(watchUrl),
    h(
      "p",
      {},
      "Send each player their own link. It seats one person, and you can find it again under Host at the table.",
    ),
    h("div", { class: "invites" }, invites),
    seats.some(({ url }) => url) &&
      h(
        "p",
        {},
        "All in one room? ",
        h("a", { href: `${table}#lobby` }, "Show one code that everyone can scan"),
        " instead.",
      ),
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
  await openKeyring();
  /** @type {Schema<"ScenarioList">} */
  const { scenarios } = await call("/v1/scenarios");
  const detailed = await Promise.all(scenarios.map(({ id }) => call(`/v1/scenarios/${id}`)));
  // A link may name an upload from another device.
  const wanted = new URLSearchParams(location.search).get("scenario") ?? "";
  const ids = new Set([...(await ownScenarios()).map(({ id }) => id), wanted].filter(isUpload));
  const uploads = (await Promise.all([...ids].map(readScenario))).filter((each) => each !== undefined);
  if (isUpload(wanted) && !uploads.some(({ id }) => id === wanted)) {
    root.append(h("p", { class: "problem" }, "That scenario has been removed. Upload it again, or choose another."));
  }
  root.append(await newGameForm([...detailed, ...uploads], showLinks));
});
