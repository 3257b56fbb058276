// Uploading a scenario, and those that have been uploaded.

import { Problem } from "../lib/api.js";
import { mayCreate } from "../lib/creating.js";
import { fill, h } from "../lib/dom.js";
import { trying } from "../lib/trying.js";
import { ownScenarios, rememberedScenarios, removeScenario, uploadScenario } from "../lib/uploads.js";
import { card } from "./catalogue.js";

/** @param {HTMLElement} section */
export async function showOwnScenarios(section) {
  if (!(await mayCreate())) return;
  const [alert, attempt] = trying();
  const [status, cards] = [h("p", { role: "status" }), h("div", { class: "cards" })];
  /** @param {Schema<"ScenarioSummary">} scenario */
  const removal = ({ id, name }) => {
    const remove = async () => {
      if (!confirm(`Remove ${name} from the server? Games of it will go on.`)) return;
      await removeScenario(id);
      show(`${name} has been removed.`);
    };
    return h("button", { class: "link", onclick: () => attempt(remove) }, "Remove");
  };
  const show = (/** @type {string} */ news) => {
    const newestFirst = rememberedScenarios().toReversed();
    fill(status, news);
    fill(cards, ...newestFirst.map((scenario) => card(scenario, true, removal(scenario))));
  };
  const upload = async () => {
    const file = chooser.files?.[0];
    // Otherwise choosing the same file again, once it is mended, would not count as a change.
    chooser.value = "";
    if (!file) return;
    fill(status);
    try {
      show(`${(await uploadScenario(file)).name} is ready to play.`);
    } catch (problem) {
      if (!(problem instanceof Problem) || problem.errors.length === 0) throw problem;
      fill(alert, mistakes(file.name, problem.errors));
    }
    (alert.hasChildNodes() ? alert : cards).scrollIntoView({ block: "nearest" });
  };
  const chooser = h("input", { type: "file", accept: ".toml,.txt", onchange: () => attempt(upload) });

  await ownScenarios();
  show("");
  fill(
    section,
    h("header", {}, h("h2", {}, "My scenarios"), h("label", {}, "Upload a scenario ", chooser)),
    h(
      "p",
      { class: "note" },
      "Fight your own battle under any of these rules. Start from a copy of ours, such as the one that ",
      h("code", {}, "sandtable scenario export houter-junction"),
      " prints, and change the map and the forces in a text editor.",
    ),
    alert,
    status,
    cards,
  ).hidden = false;
}

/**
 * @param {string} fileName
 * @param {Schema<"OrderError">[]} errors
 */
function mistakes(fileName, errors) {
  const items = errors.map(({ pointer, detail }) =>
    h("li", {}, h("strong", {}, `Line ${pointer.split("/").at(-1)}: `), detail),
  );
  const advice = `${fileName} cannot be played yet. Mend it, and choose it again.`;
  return h("div", { class: "problem" }, advice, h("ul", { class: "mistakes" }, items));
}
