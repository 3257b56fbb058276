// Loads the roster from a file, chosen or dropped, or from pasted names.

import { bytesOf, call, conventionPath, Problem } from "../../lib/api.js";
import { fill, form, h } from "../../lib/dom.js";
import { trying } from "../../lib/trying.js";
import { counted, listed } from "../../lib/words.js";
import { present } from "../reading.js";
import { ask, button, field } from "./controls.js";

/** @typedef {import("./desk.js").Desk} Desk */

/** @param {Desk} desk */
export function rosterLoader(desk) {
  const report = h("div", { role: "status" });
  const [alert, attempt] = trying();

  /** @param {Blob | string} roster */
  const send = async (roster) => {
    const before = present(desk.view);
    const path = conventionPath(desk.view.id, "/roster");
    try {
      const csv = typeof roster === "string" ? roster : await bytesOf(roster);
      /** @type {Schema<"Roster">} */
      const { players } = await call(path, { token: desk.token, method: "PUT", csv });
      fill(report, changes(desk, before, players));
      if (typeof roster === "string") pasted.value = "";
      loader.open = false;
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      fill(report, faults(problem)).scrollIntoView({ block: "nearest" });
    }
  };
  /** @param {Blob | string | undefined} roster */
  const load = (roster) => {
    if (roster === undefined) return;
    fill(report);
    const count = present(desk.view).length;
    if (count === 0) return void attempt(() => send(roster));
    const warning = `You have ${counted(count, "player")}. Any who are not in the new list, latecomers too, will be dropped from later rounds. The rest keep their slips and results.`;
    ask("Replace the roster?", h("p", {}, warning), { verb: "Replace it", act: () => send(roster), isGrave: true });
  };

  const choose = () => {
    load(file.files?.[0]);
    // Or choosing the same file again, once it is mended, would do nothing.
    file.value = "";
  };
  const file = h("input", { type: "file", accept: ".csv,.tsv,.txt,text/*", onchange: choose });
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
        field("Choose a spreadsheet saved as CSV, or drop it here", file),
        h("p", { class: "note" }, "It needs a Name column, or First name and Last name. A Club column is optional."),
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

/** @param {Problem} problem */
function faults({ message, errors, isPassing }) {
  const lead = isPassing ? message : "The roster was not loaded, and nothing has changed.";
  const details = errors.length > 0 || isPassing ? errors.map(({ detail }) => detail) : [message];
  return h(
    "div",
    { class: "problem" },
    h("strong", {}, lead),
    h(
      "ul",
      {},
      details.map((detail) => h("li", {}, detail)),
    ),
  );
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
