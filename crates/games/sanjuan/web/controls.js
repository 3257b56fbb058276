// San Juan Hill's own controls. Shells are aimed with the table's ordinary marks.

import { spoken } from "../../lib/words.js";

/** @type {import("../../games/controls.js").Controls} */
export const controls = {
  score: "Hills",
  isDestination: ({ kind }) => kind === "blockhouse",
  facts: ({ rank, pinned, has_moved: hasMoved, kind, figures }) => [
    ["Rank", rank && spoken(rank)],
    ["Pinned", pinned && "Until he stands up"],
    ["Moved", hasMoved && "So cannot fire this turn"],
    ["Inside", kind === "blockhouse" && figures],
  ],
};
