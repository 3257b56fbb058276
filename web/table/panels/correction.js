// The umpire's form for moving, turning or removing the selected piece.

import { fill, form, h } from "../../lib/dom.js";
import { trying } from "../../lib/trying.js";
import { watch } from "../../lib/watch.js";
import { correcting, propose } from "../state/correcting.js";

/** @param {import("../table.js").Table} table */
export function correction(table) {
  const { game, hand, playback } = table;
  const most = { x: game.map.width, y: game.map.height, facing: 360 };
  const fields = /** @type {const} */ ([
    ["x", "From the west"],
    ["y", "From the north"],
    ["facing", "Facing"],
  ]).map(([name, text]) => {
    const oninput = () => box.validity.valid && propose(table, { [name]: box.valueAsNumber });
    const box = h("input", { type: "number", required: true, min: 0, max: most[name], step: "any", oninput });
    return { name, box, label: h("label", {}, text, box) };
  });
  const reason = h("input", { required: true, maxlength: 500, autocomplete: "off" });
  const [move, remove] = [
    h("button", { class: "primary" }, "Put it there"),
    h("button", { class: "danger" }, "Remove it"),
  ];
  const [alert, attempt] = trying();

  /** @param {boolean} isRemoved */
  const send = async (isRemoved) => {
    const id = hand.selection?.piece ?? "";
    const [piece, wanted] = [playback.pieces[id], correcting(table)];
    if (!wanted || (isRemoved && !confirm(`Take ${piece.name} off the table? It cannot be put back.`))) return;
    const { x, y, facing } = wanted;
    const isMoved = x !== piece.x || y !== piece.y;
    const change = {
      to: isMoved ? { x, y } : undefined,
      facing: isMoved && facing === piece.facing ? undefined : facing,
    };
    await game.act("/corrections", { piece: id, reason: reason.value, ...(isRemoved ? { remove: true } : change) });
    reason.value = "";
    hand.select(undefined);
  };
  const element = form(
    "editor correction",
    ({ submitter }) => attempt(() => send(submitter === remove)),
    h("p", { class: "note" }, "To correct it, drag it, tap the ground, or give inches and degrees."),
    h(
      "div",
      {},
      fields.map(({ label }) => label),
    ),
    h("label", {}, "Reason, which everyone will read", reason),
    alert,
    h("p", { class: "actions" }, move, remove),
  );
  watch(() => {
    const piece = correcting(table);
    [element.hidden, move.disabled] = [!piece, !hand.correction];
    fill(alert);
    for (const { name, box } of fields) if (piece && box !== document.activeElement) box.valueAsNumber = piece[name];
  });
  return element;
}
