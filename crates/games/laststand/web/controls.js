// Last Stand Hill's own controls.

import { inches, spoken } from "../../lib/words.js";

/** @type {import("../../games/controls.js").Controls} */
export const controls = {
  score: "Kills",
  asides: ["standing_order"],
  standing: ({ standing_order: order }) => order && spoken(order.duty),
  facts: ({ grade, wounds, mounted, standing_order: order }) => [
    ["Rank", grade && (grade === "nco" ? "NCO" : spoken(grade))],
    ["Wounds", wounds],
    ["Mounted", mounted && "Yes"],
    ["Standing order", order && spoken(order.duty)],
    [
      "Asks again",
      order?.until_turn &&
        `On turn ${order.until_turn}${order.until_within ? `, or with warriors within ${inches(order.until_within)}` : ""}`,
    ],
  ],
};
