// Shows the names that a roster would load, and lets the organiser choose where in the file they are.

import { call, conventionPath, Problem } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { counted, listed } from "../../lib/words.js";
import { ask, field, headRow, sheet } from "./controls.js";

/** @typedef {Schema<"RosterLayout">} Layout */
/** @typedef {Schema<"RosterPreview">} Preview */

/** @type {Record<string, string>} */
const ENCODINGS = {
  "utf-8": "Unicode",
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1257": "Baltic",
  "windows-1251": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  macintosh: "Western European, from a Mac",
  shift_jis: "Japanese",
  gbk: "Chinese",
};

/**
 * Nothing changes until the organiser agrees.
 * @param {import("./desk.js").Desk} desk
 * @param {ArrayBuffer | string} csv A file's bytes, or pasted names.
 * @param {(roster: Schema<"Roster">) => void} onLoaded
 */
export async function previewRoster(desk, csv, onLoaded) {
  /** @type {(method: string, route: string, layout: Layout) => Promise<any>} */
  const send = (method, route, layout) => {
    const given = Object.entries(layout).flatMap(([key, value]) => (value ? [[key, String(value)]] : []));
    const path = conventionPath(desk.view.id, `${route}?${new URLSearchParams(given)}`);
    return call(path, { token: desk.token, method, csv });
  };
  /** @type {Preview} */
  let preview = await send("POST", "/roster/preview", {});
  let wanted = preview.layout;
  const [choices, outcome] = [h("div", { class: "choices" }), h("div")];

  const draw = () => {
    wanted = preview.layout;
    fill(choices, controls(preview, typeof csv !== "string", choose));
    fill(outcome, summary(preview), preview.players.length > 0 && names(preview));
    load.disabled = preview.errors.length > 0;
  };
  /** @param {Layout} change */
  const choose = async (change) => {
    // Another sheet has its own columns.
    const asked = (wanted = change.sheet ? change : { ...wanted, ...change });
    load.disabled = true;
    try {
      const reply = await send("POST", "/roster/preview", asked);
      if (asked !== wanted) return;
      preview = reply;
      draw();
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (asked === wanted) fill(outcome, h("p", { class: "problem", role: "alert" }, problem.message));
    }
  };

  const dialog = ask("Check the roster", [choices, outcome], {
    verb: "Load these players",
    act: () => send("PUT", "/roster", preview.layout).then(onLoaded),
  });
  dialog.classList.add("roster");
  const load = /** @type {HTMLButtonElement} */ (dialog.querySelector(".actions button"));
  draw();
}

/** @type {(preview: Preview, isFile: boolean, choose: (change: Layout) => unknown) => (HTMLElement | false)[]} */
function controls({ layout, sheets, columns }, isFile, choose) {
  /** @type {(key: keyof Layout) => import("../../lib/dom.js").Attributes} */
  const bound = (key) => ({ "data-key": key, onchange: ({ target }) => choose({ [key]: target.value }) });
  /** @type {(label: string, key: keyof Layout, options: (string | number)[][]) => HTMLElement} */
  const menu = (label, key, options) => {
    const items = options.map(([value, text]) => h("option", { value, selected: value === layout[key] }, text));
    return field(label, h("select", bound(key), items));
  };
  const tabs = sheets.map((name, index) => [index + 1, name]);
  const lettered = columns.map(({ number, label }) => [number, `${letters(number)}: ${label}`]);
  const { encoding = "", first_row: firstRow } = layout;
  // UTF-16 is known by its mark, so it is never in doubt.
  const hasEncoding = isFile && encoding !== "" && !encoding.startsWith("utf-16");
  const hasColumns = columns.length > (layout.name ? 1 : 0);
  return [
    sheets.length > 1 && menu("Sheet", "sheet", tabs),
    hasColumns && menu("Name", "name", layout.name ? lettered : [["", "Choose a column"], ...lettered]),
    hasColumns && menu("Last name", "last_name", [["", "In the same column"], ...lettered]),
    hasColumns && menu("Club", "club", [["", "None"], ...lettered]),
    field("First player's row", h("input", { type: "number", min: 1, value: firstRow, ...bound("first_row") })),
    hasEncoding && menu("Alphabet", "encoding", Object.entries({ [encoding]: encoding, ...ENCODINGS })),
  ];
}

/** A spreadsheet's name for a column: 1 is A, and 27 is AA. @type {(column: number) => string} */
function letters(column) {
  return column === 0 ? "" : letters(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26));
}

/** @param {Preview} preview */
function summary({ players, dropped, errors, layout }) {
  if (errors.length > 0) {
    const details = errors.map(({ detail }) => h("li", {}, detail));
    const lead = h("strong", {}, "This roster cannot be loaded yet.");
    return h("div", { class: "problem", role: "alert", tabindex: 0 }, lead, h("ul", {}, details));
  }
  return h(
    "div",
    { role: "status" },
    h(
      "p",
      {},
      `${counted(players.length, "player")}. Nothing changes until you load them.`,
      layout.encoding?.startsWith("utf") === false && " This file does not name its alphabet, so check the accents.",
    ),
    dropped.length > 0 &&
      h(
        "p",
        { class: "problem", tabindex: 0 },
        `${listed(dropped)} will be dropped from later rounds. The rest keep their slips and results.`,
      ),
  );
}

/** @param {Preview} preview */
function names({ players }) {
  const rows = players.map(({ row, name, club }) =>
    h("tr", {}, h("td", {}, row), h("th", { scope: "row" }, name), h("td", {}, club)),
  );
  return sheet("Names in the roster", headRow(["Row", "Name", "Club"]), h("tbody", {}, rows));
}
