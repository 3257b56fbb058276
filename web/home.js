// The home page.

import { showCatalogue } from "./home/catalogue.js";
import { showMyConventions } from "./home/my-conventions.js";
import { showMyGames } from "./home/my-games.js";
import { showOwnScenarios } from "./home/own-scenarios.js";
import { call } from "./lib/api.js";
import { openKeyring } from "./lib/keyring.js";
import { trying } from "./lib/trying.js";

const section = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

const [alert, attempt] = trying();
section("conventions").before(alert);
await attempt(async () => {
  await openKeyring();
  showMyConventions(section("conventions"));
  /** @type {Schema<"ScenarioList">} */
  const { scenarios } = await call("/v1/scenarios");
  await Promise.all([
    showCatalogue(section("games"), scenarios),
    showOwnScenarios(section("own")),
    showMyGames(section("mine"), scenarios),
  ]);
});
