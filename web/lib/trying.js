// Runs what a button asks for, and shows why if the server refuses.

import { Problem } from "./api.js";
import { fill, h } from "./dom.js";

/**
 * A place to show a refusal, and a way to run requests that may meet one. A second press is ignored while one runs.
 * @returns {[HTMLElement, (request: () => Promise<unknown>) => Promise<void>]}
 */
export function trying() {
  const alert = h("div", { role: "alert" });
  let isBusy = false;
  /** @param {() => Promise<unknown>} request */
  const attempt = async (request) => {
    if (isBusy) return;
    isBusy = true;
    fill(alert);
    try {
      await request();
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      fill(alert, h("p", { class: "problem" }, problem.message)).scrollIntoView({ block: "nearest" });
    } finally {
      isBusy = false;
    }
  };
  return [alert, attempt];
}
