// Players' own scenarios. A device remembers those that it uploaded, and the owner's key finds those of other devices.

import { bytesOf, call, Problem } from "./api.js";
import { callAsOwner, NEEDS_KEY } from "./creating.js";
import { recall, remember } from "./storage.js";

/** @typedef {Schema<"ScenarioSummary">} Scenario */

const MAX_BYTES = 2 ** 20;
const NOT_OWNER = "This device cannot show that the scenario is its own. Ask whoever runs the server to delete it.";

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
  const known = new Set([...rememberedScenarios().map(({ id }) => id), ...Object.keys(recall("uploadTokens") ?? {})]);
  const others = [...known].filter((id) => ofKey.every((each) => each.id !== id));
  const found = await Promise.all(others.map(readScenario));
  for (const gone of others.filter((_, index) => !found[index])) rememberToken(gone, undefined);
  remember("scenarios", [...found.filter((each) => each !== undefined).map(summaryOf), ...ofKey]);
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
  if (file.size > MAX_BYTES) {
    throw new Problem({ code: "too_large", status: 413, detail: "A scenario file may have at most 1 MiB." });
  }
  /** @type {Schema<"UploadedScenario">} */
  const uploaded = await callAsOwner("/v1/scenarios", { toml: await bytesOf(file) }, NEEDS_KEY);
  const scenario = summaryOf(uploaded);
  rememberToken(scenario.id, uploaded.owner_token);
  remember("scenarios", [...rememberedScenarios(), scenario]);
  return scenario;
}

/** @param {string} id */
export async function removeScenario(id) {
  const token = recall("uploadTokens")?.[id] ?? recall("key");
  await call(`/v1/scenarios/${id}`, { method: "DELETE", token }).catch((problem) => {
    if (![401, 403].includes(problem.status)) return unlessGone(problem);
    throw new Problem({ code: problem.code, status: problem.status, detail: NOT_OWNER });
  });
  rememberToken(id, undefined);
  const others = rememberedScenarios().filter((each) => each.id !== id);
  remember("scenarios", others);
}

/** @type {(id: string, token: string | undefined) => void} */
function rememberToken(id, token) {
  remember("uploadTokens", { ...recall("uploadTokens"), [id]: token });
}

/** @type {(scenario: Scenario) => Scenario} */
function summaryOf({ id, name, ruleset, blurb, sides, side_names, options }) {
  return { id, name, ruleset, blurb, sides, side_names, options };
}

/** @param {unknown} problem */
function unlessGone(problem) {
  if (!(problem instanceof Problem && problem.code === "unknown_scenario")) throw problem;
}
