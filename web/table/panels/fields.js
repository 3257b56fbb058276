// A control for each kind of field that an order may have.

import { h } from "../../lib/dom.js";
import { counted } from "../../lib/words.js";
import { wheelHandle } from "../board/handles.js";
import { isPoint } from "../geometry.js";
import { fillIn } from "../state/steering.js";

/** @typedef {import("../table.js").Table} Table */
/** @typedef {{key: string, value: unknown, isRequired: boolean, set: (value: unknown) => void}} Binding */

const MAX_BUTTONS = 6;
const WHEEL_DEGREES = 15;

/** @type {(table: Table, choice: Choice, field: Field, order: Order) => HTMLElement | undefined} */
export function fieldEditor(table, choice, field, order) {
  const set = (/** @type {unknown} */ value) => {
    fillIn(table, choice, field, value);
    if (table.hand.armed?.field === field) table.hand.set({ armed: undefined });
  };
  const binding = {
    key: `${choice.type} ${field.name}`,
    value: order[field.name],
    isRequired: field.name in choice.example,
    set,
  };
  const control = controlFor(table, choice, field, binding);
  return (
    control &&
    h(
      "div",
      { class: "field", role: "group", "aria-label": field.text },
      field.takes !== "flag" && h("span", {}, field.text),
      control,
    )
  );
}

/** @type {(table: Table, choice: Choice, field: Field, binding: Binding) => HTMLElement | undefined} */
function controlFor(table, choice, field, binding) {
  const { hand, game, playback } = table;
  const { key, value, set } = binding;
  const arm = () => hand.set({ armed: { choice, field, taps: 0 }, tool: undefined });
  const pick = (/** @type {string} */ text) =>
    h("button", { "aria-pressed": String(hand.armed?.field === field), "data-key": `${key} pick`, onclick: arm }, text);
  switch (field.takes) {
    case "one_of":
      return field.options.length > MAX_BUTTONS
        ? list(field.text, field.options, binding)
        : toggles(field.options, binding);
    case "number":
      return slider(field, binding);
    case "flag":
      return h(
        "label",
        {},
        h("input", {
          type: "checkbox",
          checked: Boolean(value),
          "data-key": key,
          onchange: () => set(value ? undefined : true),
        }),
        field.text,
      );
    case "facing":
      return dial(table, binding);
    case "point": {
      const pieces = Object.entries(playback.pieces).filter(
        ([, piece]) => piece.x !== undefined && table.controls.isDestination?.(piece),
      );
      const named = [...pieces.map(([id, { name }]) => ({ id, name })), ...game.map.places].map(({ id, name }) => ({
        value: id,
        text: name,
      }));
      const blank = isPoint(value) ? `${value.x.toFixed(1)}, ${value.y.toFixed(1)}` : "A named place…";
      return h(
        "div",
        {},
        pick("Tap a spot"),
        list("A named place", named, { ...binding, isRequired: false, set: (id) => id && set(id) }, blank),
      );
    }
    case "points":
      return field.max.x === game.map.width
        ? h("div", {}, pick("Tap the marks"), counted(/** @type {unknown[]} */ (value).length, "mark"))
        : undefined;
    default:
      return undefined;
  }
}

/** @type {(options: Schema<"Pick">[], binding: Binding) => HTMLElement} */
function toggles(options, { key, value, isRequired, set }) {
  /** @param {Schema<"Pick">} option */
  const button = (option) => {
    const onclick = () => set(option.value === value && !isRequired ? undefined : option.value);
    return h(
      "button",
      { "aria-pressed": String(option.value === value), "data-key": `${key} ${option.value}`, onclick },
      option.text,
    );
  };
  return h("div", {}, options.map(button));
}

/** @type {(label: string, options: Schema<"Pick">[], binding: Binding, blank?: string) => HTMLElement} */
function list(label, options, { key, value, isRequired, set }, blank = "The usual") {
  const entries = options.map((option) =>
    h("option", { value: option.value, selected: option.value === value }, option.text),
  );
  const onchange = () => set(select.value || undefined);
  const select = h(
    "select",
    { "aria-label": label, "data-key": key, onchange },
    !isRequired && h("option", { value: "" }, blank),
    entries,
  );
  return select;
}

/** @type {(field: {text: string, min: number, max: number}, binding: Binding) => HTMLElement} */
function slider({ text, min, max }, { key, value, isRequired, set }) {
  const shown = h("strong", {}, value === undefined ? "–" : String(value));
  const input = h("input", {
    type: "range",
    min,
    max,
    value: String(value ?? min),
    "aria-label": text,
    "data-key": key,
  });
  input.addEventListener("input", () => (shown.textContent = input.value));
  input.addEventListener("change", () => set(input.valueAsNumber));
  const unset =
    value !== undefined &&
    !isRequired &&
    h("button", { class: "quiet", "aria-label": `Unset: ${text}`, onclick: () => set(undefined) }, "✕");
  return h("div", {}, input, shown, unset);
}

/** @type {(table: Table, binding: Binding) => HTMLElement} */
function dial(table, { key, value, set }) {
  /** @type {(label: string, sign: string, degrees: number) => HTMLElement} */
  const turn = (label, sign, degrees) => {
    const onclick = () => set(Math.round(Number(value ?? wheelHandle(table)?.facing ?? 0) + degrees + 360) % 360);
    return h("button", { "aria-label": label, "data-key": `${key} ${degrees}`, onclick }, sign);
  };
  const reading = h("strong", {}, value === undefined ? "–" : `${value}°`);
  return h("div", {}, turn("Wheel left", "↺", -WHEEL_DEGREES), reading, turn("Wheel right", "↻", WHEEL_DEGREES));
}
