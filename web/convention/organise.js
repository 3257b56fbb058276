// The organiser's page.

import { conventionPath } from "../lib/api.js";
import { fill, h, refill } from "../lib/dom.js";
import { tabbed } from "../lib/tabs.js";
import { watch } from "../lib/watch.js";
import { Feed } from "./feed.js";
import { rememberConvention } from "./known.js";
import { Desk } from "./organise/desk.js";
import { hallControls } from "./organise/hall.js";
import { logPanel } from "./organise/log.js";
import { nextStep } from "./organise/next-step.js";
import { playersPanel } from "./organise/players.js";
import { roundsPanel } from "./organise/rounds.js";
import { settingsPanel } from "./organise/settings.js";
import { standingsPanel } from "./organise/standings.js";
import {
  admitOrganiser,
  callPatiently,
  conventionId,
  explain,
  loadScenarios,
  LOST_TOUCH,
  pageAddress,
  root,
} from "./page.js";
import { reachWarning } from "./reach.js";

async function show() {
  const token = await admitOrganiser();
  const [view, offered, copies, warning] = await Promise.all([
    callPatiently(conventionPath(conventionId)),
    loadScenarios(),
    callPatiently(conventionPath(conventionId, "/scenarios"), { token }),
    reachWarning(),
  ]);
  rememberConvention(conventionId, { name: view.name });
  document.title = `${view.name} · Organiser`;
  const scenarios = [...new Map([...offered, ...copies.scenarios].map((each) => [each.id, each])).values()];
  const desk = new Desk(new Feed(view, explain), token, scenarios);
  const panels = tabbed("panel", {
    Players: playersPanel(desk),
    Tables: roundsPanel(desk),
    Standings: standingsPanel(desk),
    Log: logPanel(desk),
    Settings: await settingsPanel(desk),
  });
  desk.turnTo = panels.show;
  desk.turnTo(view.rounds.length > 0 ? "Tables" : "Players");
  const connection = h("p", { class: "connection", role: "status" });
  watch(() => refill(connection, !desk.feed.isLive && `${LOST_TOUCH} Nothing is lost.`));
  const projector = h("a", { class: "button", href: pageAddress(), target: "_blank" }, "Projector page");
  fill(
    root,
    connection,
    h("header", { class: "title" }, h("h1", {}, view.name), hallControls(desk), projector),
    warning,
    nextStep(desk),
    panels.element,
  );
}

addEventListener("hashchange", () => location.reload());
show().catch(explain);
