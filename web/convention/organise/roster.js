// Loads the roster from a file, chosen or dropped, or from pasted names.

import { bytesOf } from "../../lib/api.js";
import { fill, form, h } from "../../lib/dom.js";
import { trying } from "../../lib/trying.js";
import { counted, listed } from "../../lib/words.js";
import { present } from "../reading.js";
import { button, field } from "./controls.js";
import { previewRoster } from "./roster-preview.js";

/** @typedef {import("./desk.js").Desk} Desk */

/** @param {Desk} desk */
export function rosterLoader(desk) {
  const report = h("div", { role: "status" });
  const [alert, attempt] = trying();

  /** @param {Blob | string | undefined} roster */
  const load = (roster) => {
    if (roster === undefined) return;
    fill(report);
    void attempt(async () => {
      const before = present(desk.view);
      await previewRoster(desk, typeof roster === "string" ? roster : await bytesOf(roster), ({ players }) => {
        fill(report, changes(desk, before, players));
        if (typeof roster === "string") pasted.value = "";
        loader.open = false;
      });
    });
  };

  const choose = () => {
    load(file.files?.[0]);
    // Or choosing the same file again, once it is mended, would do nothing.
    file.value = "";
  };
  const file = h("input", { type: "file", accept: ".xlsx,.ods,.csv,.tsv,.txt,text/*", onchange: choose });
  const pasted = h("textarea", { rows: 5, required: true, spellcheck: "false" });
  const loader = h(
    "details",
    { class: "loader", open: desk.view.players.length === 0 },
    h("summary", {}, "Load a roster"),
    h(
      "div",
      {},
      h(
        "div",
        { class: "drop" },
        field("Choose a spreadsheet, or drop it here", file),
        h("p", { class: "note" }, "It may be .xlsx, .ods or CSV. You will see the names before anything changes."),
      ),
      form(
        "paste",
        () => load(pasted.value),
        field("Or paste names, one to a line", pasted),
        h("button", {}, "Use these names"),
      ),
    ),
  );
  takeDrops((dropped) => {
    desk.turnTo("Players");
    load(dropped);
  });
  return h("div", {}, loader, alert, report);
}

/** A file dropped anywhere counts, since the browser would otherwise leave the page for it. @param {(file: File) => void} take */
function takeDrops(take) {
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    if (!document.querySelector("dialog")) take(file);
  });
}

/** @type {(desk: Desk, before: Schema<"Player">[], after: Schema<"Player">[]) => HTMLElement} */
function changes(desk, before, after) {
  const here = after.filter(({ dropped }) => !dropped);
  /** @type {(players: Schema<"Player">[], others: Schema<"Player">[]) => Schema<"Player">[]} */
  const without = (players, others) => players.filter(({ id }) => !others.some((other) => other.id === id));
  const [come, gone] = [without(here, before), without(before, here)];
  const names = (/** @type {Schema<"Player">[]} */ players) => listed(players.map(({ name }) => name));
  const [alert, attempt] = trying();
  const restore = async () => {
    for (const { id, name, club } of gone) {
      // One who was never paired has left the list altogether. Added again, they have their old link.
      if (after.some((kept) => kept.id === id)) await desk.send("PATCH", `/players/${id}`, { dropped: false });
      else await desk.send("POST", "/players", { name, club });
    }
    fill(told, h("p", {}, `Brought back: ${names(gone)}.`));
  };
  const told = h(
    "div",
    { class: "done" },
    h("p", {}, `Loaded a roster of ${counted(here.length, "player")}.`),
    before.length > 0 && come.length > 0 && h("p", {}, `New or back again: ${names(come)}.`),
    gone.length > 0 &&
      h(
        "p",
        {},
        `Dropped: ${names(gone)}. `,
        button("Bring them back", () => attempt(restore)),
      ),
    alert,
  );
  return told;
}
