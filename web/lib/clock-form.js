// The fields that describe a clock, for a new game, a game in play or a convention's round.

import { h, set, tick } from "./dom.js";
import { inRoundUnits } from "./time.js";

const UNITS = { second: 1, minute: 60, hour: 3600, day: 86400 };
const MAX_SECONDS = 90 * UNITS.day;

/** @type {Record<Schema<"OnTimeout">, string>} What becomes of those who are late. */
const TIMEOUTS = {
  hold: "Their orders so far are sent",
  computer: "The computer gives their orders, that once",
  forfeit: "Their side loses, if none of it has answered",
};

/**
 * Put `element` in a form, and the browser will check its fields.
 * @param {Schema<"Clock">} [initial]
 * @returns {{element: HTMLElement, clock: () => Schema<"Clock"> | undefined}}
 */
export function clockForm(initial) {
  const length = lengthFields(initial?.seconds ?? 5 * UNITS.minute);
  const quiet = quietFields(initial?.quiet_hours);
  const timeout = h(
    "select",
    {},
    Object.entries(TIMEOUTS).map(([value, text]) =>
      h("option", { value, selected: value === initial?.on_timeout }, text),
    ),
  );
  const timed = optional("Play against a clock", initial !== undefined, [
    length.element,
    h("label", {}, "When players run out of time", timeout),
    quiet.element,
  ]);
  return {
    element: h("div", { class: "clock-form" }, timed.element),
    clock: () => {
      if (!timed.isOn()) return undefined;
      const onTimeout = /** @type {Schema<"OnTimeout">} */ (timeout.value);
      return { seconds: length.seconds(), on_timeout: onTimeout, quiet_hours: quiet.hours() };
    },
  };
}

/** @param {number} initial In seconds. */
function lengthFields(initial) {
  const [count, usual] = inRoundUnits(initial);
  const number = h("input", { type: "number", required: true, min: 1, value: count });
  const limit = () => set(number, { max: MAX_SECONDS / Number(unit.value) });
  const unit = h(
    "select",
    { "aria-label": "Unit of time", onchange: limit },
    Object.entries(UNITS).map(([name, value]) => h("option", { value, selected: name === usual }, `${name}s`)),
  );
  limit();
  return {
    element: h("div", { class: "row" }, h("label", {}, "Time for each decision", number), unit),
    seconds: () => number.valueAsNumber * Number(unit.value),
  };
}

/** @param {Schema<"QuietHours">} [initial] */
function quietFields(initial) {
  const from = h("input", { type: "time", required: true, value: initial?.from ?? "22:00" });
  const to = h("input", { type: "time", required: true, value: initial?.to ?? "08:00" });
  const usual = initial?.zone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zones = [...new Set([usual, ...Intl.supportedValuesOf("timeZone")])].sort();
  const zone = h(
    "select",
    {},
    zones.map((value) => h("option", { value, selected: value === usual }, value.replaceAll("_", " "))),
  );
  const { element, isOn } = optional("Stop the clock in quiet hours, such as overnight", initial !== undefined, [
    h("div", { class: "row" }, h("label", {}, "From", from), h("label", {}, "Until", to)),
    h("label", {}, "Time zone", zone),
  ]);
  return { element, hours: () => (isOn() ? { from: from.value, to: to.value, zone: zone.value } : undefined) };
}

/**
 * Fields behind a tick box. While hidden they are disabled too, or a wrong one would silently hold the form up.
 * @param {string} label
 * @param {boolean} checked
 * @param {HTMLElement[]} fields
 */
function optional(label, checked, fields) {
  const group = h("fieldset", { role: "none" }, fields);
  const show = () => set(group, { hidden: !box.checked, disabled: !box.checked });
  const box = h("input", { type: "checkbox", checked, onchange: show });
  show();
  return { element: h("div", {}, tick(label, box), group), isOn: () => box.checked };
}
