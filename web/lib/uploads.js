// Players' own scenarios. A device remembers those that it uploaded, and the owner's key finds those of other devices.

import { bytesOf, call, Problem } from "./api.js";
import { callAsOwner, NEEDS_KEY } from "./creating.js";
import { recall, remember } from "./storage.js";

/** @typedef {Schema<"ScenarioSummary">} Scenario */

const MOST_BYTES = 2 ** 20;

/** @param {string} id A scenario's. */
export function isUpload(id) {
  return /^upload-[0-9a-f]+$/.test(id);
}

/** @returns {Scenario[]} Oldest first. */
export function rememberedScenarios() {
  return recall("scenarios") ?? [];
}

/** Brings what the device remembers up to date with the server, and gives it. */
export async function ownScenarios() {
  const token = recall("key");
  /** @type {Schema<"ScenarioList"> | undefined} A void key is explained when it is used to create something. */
  const listed = token && (await call("/v1/scenarios", { token }).catch(() => undefined));
  const ofKey = (listed?.scenarios ?? []).filter(({ id }) => isUpload(id));
  const others = rememberedScenarios().filter(({ id }) => ofKey.every((each) => each.id !== id));
  const found = await Promise.all(others.map(({ id }) => readScenario(id)));
  remember("scenarios", [...others.filter((_, index) => found[index]), ...ofKey]);
  return rememberedScenarios();
}

/**
 * @param {string} id
 * @returns {Promise<Schema<"ScenarioDetails"> | undefined>} Undefined if it has been removed.
 */
export function readScenario(id) {
  return call(`/v1/scenarios/${id}`).catch(unlessGone);
}

/**
 * @param {File} file
 * @returns {Promise<Scenario>}
 */
export async function uploadScenario(file) {
  if (file.size > MOST_BYTES) {
    throw new Problem({ code: "too_large", status: 413, detail: "A scenario file may have at most 1 MiB." });
  }
  const scenario = await callAsOwner("/v1/scenarios", { toml: await bytesOf(file) }, NEEDS_KEY);
  remember("scenarios", [...rememberedScenarios(), scenario]);
  return scenario;
}

/** @param {string} id */
export async function removeScenario(id) {
  await callAsOwner(`/v1/scenarios/${id}`, { method: "DELETE" }, NEEDS_KEY).catch(unlessGone);
  const others = rememberedScenarios().filter((each) => each.id !== id);
  remember("scenarios", others);
}

/** @param {unknown} problem */
function unlessGone(problem) {
  if (!(problem instanceof Problem && problem.code === "unknown_scenario")) throw problem;
}
