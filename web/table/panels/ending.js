// A finished game: its figures, the secrets that were kept, and the proof of its dice.

import { address, gamePath } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { watch } from "../../lib/watch.js";
import { spoken } from "../../lib/words.js";
import { conventionLink } from "./header.js";
import { factList } from "./inspector.js";

/** @param {import("../table.js").Table} table */
export function ending(table) {
  const { game, playback, controls } = table;
  const element = h("section", { class: "ending", "aria-label": "The end" });
  watch(() => {
    const { result, score, dice } = playback.view;
    element.hidden = !result;
    if (!result) return;
    const secrets = controls.secrets?.(table);
    const next = conventionLink(game, "On to the next round", "button primary");
    const record = {
      class: "button",
      href: address(gamePath(game.id, "/record")),
      download: `${game.view.scenario}-record.json`,
    };
    fill(
      element,
      next && h("p", { class: "actions" }, next),
      h("h3", {}, "The battle report"),
      h("p", { class: "actions" }, reportLinks(game)),
      h("h3", {}, "Final score"),
      factList([
        ...Object.entries(score).map(
          ([side, points]) => /** @type {[string, number]} */ ([game.sideName(side), points]),
        ),
        ...Object.entries(result.tallies ?? {}).map(
          ([name, count]) => /** @type {[string, number]} */ ([spoken(name), count]),
        ),
      ]),
      secrets && [h("h3", {}, "The secrets"), h("div", {}, secrets)],
      h("h3", {}, "The dice"),
      h(
        "p",
        { class: "note" },
        "They were fixed before play by this seed, and the record lets anyone check them: ",
        h("code", {}, dice.seed),
      ),
      h(
        "p",
        { class: "actions" },
        !game.view.convention &&
          h("a", { class: "button primary", href: address(`/new?scenario=${game.view.scenario}`) }, "Play again"),
        h("a", record, "Save the record"),
      ),
    );
  });
  return element;
}

/** @param {import("../state/game.js").Game} game */
function reportLinks({ id, view }) {
  const href = (/** @type {string} */ kind) => address(gamePath(id, `/report.${kind}`));
  /** @type {(kind: string, text: string) => HTMLElement} */
  const saved = (kind, text) =>
    h("a", { class: "button", href: href(kind), download: `${view.scenario}-report.${kind}` }, text);
  const read = h("a", { class: "button", href: href("html"), target: "_blank" }, "Read the report");
  return [read, saved("html", "Save as HTML"), saved("md", "Save as Markdown")];
}
