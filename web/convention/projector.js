// The projector's page. It sends no token, so it cannot be told a secret, and it needs no touch.

import { conventionPath } from "../lib/api.js";
import { fill, h, refill, set } from "../lib/dom.js";
import { watch } from "../lib/watch.js";
import { counted } from "../lib/words.js";
import { Feed } from "./feed.js";
import { callPatiently, conventionId, explain, loadScenarios, root } from "./page.js";
import { mapsPanel } from "./projector/maps.js";
import { seatingPanel, standingsPanel } from "./projector/lists.js";
import { activity, startedRounds, timeOfDay, titlesOf } from "./reading.js";

/**
 * @param {Schema<"Round"> | undefined} round
 * @param {Schema<"ScenarioSummary">[]} scenarios
 */
function progress(round, scenarios) {
  if (!round) return "Scan your slip to check in";
  if (round.status === "finished") return `Round ${round.round} is over`;
  const open = round.tables.filter(({ result }) => !result).length;
  return `Round ${round.round} · ${titlesOf(scenarios, round.scenario).name} · ${counted(open, "table")} in play`;
}

async function show() {
  const [first, scenarios] = await Promise.all([callPatiently(conventionPath(conventionId)), loadScenarios()]);
  document.title = `${first.name} · Sandtable`;
  const feed = new Feed(first, explain);
  const [state, alarm, news] = [
    h("p"),
    h("p", { class: "alarm", role: "status" }),
    h("p", { class: "news", role: "status" }),
  ];
  const panels = [seatingPanel(), mapsPanel(), standingsPanel()];
  const stage = h(
    "div",
    { class: "stage" },
    panels.map(({ element }) => element),
  );
  fill(root, h("header", {}, h("h1", {}, first.name), state), alarm, stage, news);
  watch(() => {
    const { view, isLive } = feed;
    const round = startedRounds(view).at(-1);
    const { playing, paused } = activity(view);
    const latest = view.log.findLast(({ type }) => type === "announcement");
    set(stage, { "data-stage": round?.status ?? "gathering" });
    refill(state, progress(round, scenarios));
    refill(alarm, isLive ? paused > 0 && playing === 0 && "Play is paused" : "Waiting for the server…");
    refill(news, latest && [h("time", { datetime: latest.at }, timeOfDay(latest.at)), " ", latest.text]);
    set(news, { "data-long": (latest?.text.length ?? 0) > 140 });
    for (const panel of panels) panel.show(view, round);
  });
}

show().catch(explain);
