// What the pages of one convention share: which it is, getting in, and saying why that failed.

import { address, call, conventionPath, Problem } from "../lib/api.js";
import { closeDialogs, fill, h } from "../lib/dom.js";
import { openKeyring } from "../lib/keyring.js";
import { rememberedScenarios } from "../lib/uploads.js";
import { knownConvention, rememberConvention } from "./known.js";

/** @typedef {Schema<"ScenarioSummary">} Scenario */

export const conventionId = /conventions\/([^/]+)(?:\/\w+)?$/.exec(location.pathname)?.[1] ?? "";
export const root = /** @type {HTMLElement} */ (document.getElementById("root"));
export const LOST_TOUCH = "The server cannot be reached. Trying again…";

const RETRY_MS = 2000;

/** @type {Record<string, [title: string, explanation: string]>} */
const BROKEN = {
  unknown_convention: [
    "There is no such convention",
    "The link is mistyped or cut short, or the organiser has deleted the convention.",
  ],
  bad_token: [
    "This is not the organiser's link",
    "It is mistyped or cut short. The whole link is under Settings, on the device that created the convention.",
  ],
  missing_token: [
    "This page is the organiser's",
    "Open it with the organiser's link, which is under Settings on the device that created the convention. If you are playing, scan your slip.",
  ],
};

/** @param {string} [page] Such as `/slips`. With none, it is the projector's. */
export function pageAddress(page = "") {
  return address(`/conventions/${conventionId}${page}`);
}

/**
 * Asks until the server answers, however long it is away.
 * @param {string} path
 * @param {import("../lib/api.js").Request} [request]
 */
export async function callPatiently(path, request) {
  const waiting = h("p", { class: "problem", role: "status" }, LOST_TOUCH);
  try {
    for (;;) {
      try {
        return await call(path, request);
      } catch (problem) {
        if (!(problem instanceof Problem && problem.isPassing)) throw problem;
        root.append(waiting);
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    }
  } finally {
    waiting.remove();
  }
}

/** @returns {Promise<Scenario[]>} */
export async function loadScenarios() {
  return [...(await callPatiently("/v1/scenarios")).scenarios, ...rememberedScenarios()];
}

/** Gives the organiser's token, from the link or from what this device remembers, once the server has taken it. */
export async function admitOrganiser() {
  await openKeyring(callPatiently);
  const token =
    new URLSearchParams(location.hash.slice(1)).get("token") ?? knownConvention(conventionId)?.organiserToken;
  if (token === undefined) throw new Problem({ code: "missing_token", status: 401, detail: "" });
  if (!/^[\w-]+$/.test(token)) throw new Problem({ code: "bad_token", status: 401, detail: "" });
  await callPatiently(conventionPath(conventionId, "/roster"), { token });
  rememberConvention(conventionId, { organiserToken: token });
  // The laptop may well be plugged into the projector.
  history.replaceState(null, "", location.pathname + location.search);
  return token;
}

/** @param {unknown} problem */
export function explain(problem) {
  if (!(problem instanceof Problem)) throw problem;
  const [title, explanation] = BROKEN[problem.code] ?? ["This page cannot be opened", problem.message];
  document.title = `${title} · Sandtable`;
  closeDialogs();
  const home = h("a", { class: "button", href: address("/") }, "Home");
  fill(root, h("h1", {}, title), h("p", { class: "lead" }, explanation), h("p", {}, home));
}
