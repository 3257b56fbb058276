// The plain parts from which the organiser's panels are made.

import { form, h, openDialog, tick } from "../../lib/dom.js";
import { trying } from "../../lib/trying.js";
import { observe } from "../../lib/watch.js";

/** @typedef {import("../../lib/dom.js").Child} Child */

/**
 * A dialog with a form. It closes once `act` has succeeded, and otherwise says why, keeping what was typed.
 * @param {string} title
 * @param {Child} fields
 * @param {{verb: string, act: () => Promise<unknown>, isGrave?: boolean}} action
 */
export function ask(title, fields, { verb, act, isGrave }) {
  const [alert, attempt] = trying();
  const submit = () => attempt(() => act().then(() => dialog.close()));
  const buttons = [
    h("button", { class: isGrave ? "danger" : "primary" }, verb),
    h("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
  ];
  const dialog = openDialog(title, form("asking", submit, fields, alert, h("p", { class: "actions" }, buttons)));
  /** @type {HTMLElement | null} */ (dialog.querySelector("input, select"))?.focus();
  return dialog;
}

/**
 * @param {string} text
 * @param {() => unknown} onclick
 * @param {import("../../lib/dom.js").Attributes} [attributes]
 */
export function button(text, onclick, attributes) {
  return h("button", { type: "button", "data-key": text, onclick, ...attributes }, text);
}

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export function field(label, control) {
  return h("label", { class: "stacked" }, label, control);
}

/** @param {string[]} headings */
export function headRow(headings) {
  return h(
    "tr",
    {},
    headings.map((text) => h("th", { scope: "col" }, text)),
  );
}

/**
 * A table that scrolls sideways on a narrow screen.
 * @param {string} label
 * @param {HTMLElement} head
 * @param {HTMLElement} body
 */
export function sheet(label, head, body) {
  const table = h("table", { "aria-label": label }, h("thead", {}, head), body);
  return h("div", { class: "sheet", role: "group", "aria-label": label, tabindex: 0 }, table);
}

/** A tick box that narrows a list. @param {string} label */
export function filter(label) {
  const box = h("input", { type: "checkbox", onchange: () => (state.isOn = box.checked) });
  const state = observe({ element: tick(label, box), isOn: false });
  return state;
}

/**
 * A search box that ignores case and accents.
 * @param {string} label
 */
export function finder(label) {
  const typed = observe({ text: "" });
  const oninput = () => (typed.text = element.value);
  const element = h("input", { type: "search", placeholder: label, "aria-label": label, oninput });
  const plain = (/** @type {string} */ text) => text.normalize("NFD").replaceAll(/\p{M}/gu, "").trim().toLowerCase();
  return {
    element,
    matches: (/** @type {string} */ text) => !typed.text || plain(text).includes(plain(typed.text)),
  };
}
