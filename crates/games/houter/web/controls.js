// Houter Junction's own controls.

import { counted, inches, spoken, titled } from "../../lib/words.js";
import { cargoOverview, cargoSecrets } from "./cargo.js";
import { entryNotices, entryPoints } from "./entry.js";
import { dragTrain, speedGauge } from "./train.js";

/** @type {import("../../games/controls.js").Controls} */
export const controls = {
  isStyled: true,
  asides: ["ammunition"],
  isDestination: ({ kind }) => ["depot", "county_seat", "dropped_cargo"].includes(kind),
  dragged: dragTrain,
  portrait: speedGauge,
  landmarks: entryPoints,
  notices: entryNotices,
  overview: cargoOverview,
  secrets: cargoSecrets,

  shortName({ name, kind }, id) {
    const regiment = /^(\d+)-([a-z]{2})(-cav)?$/.exec(id);
    if (regiment) return `${regiment[1]} ${regiment[2].toUpperCase()}${regiment[3] ? " Cav" : ""}`;
    if (kind === "ammunition_wagon") return "Ammo";
    return kind === "gun" || kind === "mules" ? titled(id) : name;
  },

  standing({ route, speed, save_rounds: isSaving }) {
    if (route) return "Marching on";
    if (speed) return `Running at ${inches(speed)}`;
    return isSaving ? "Saving its rounds" : undefined;
  },

  facts: (piece, { game }) => [
    ["Cargo", piece.cargo ?? (["depot", "train", "wagon", "mules"].includes(piece.kind) && "Secret")],
    ["Full at", piece.capacity],
    ["Morale", piece.morale && `${spoken(piece.morale)}, BMP ${piece.bmp}`],
    ["Horses", piece.horses],
    ["Mules", piece.mules],
    ["Rounds", piece.rounds ? `${piece.rounds.shot} shot, ${piece.rounds.canister} canister` : piece.stock],
    ["Work done", piece.work && `${piece.work} of ${2 * (piece.bmp ?? 0)}`],
    ["Repaired in", piece.repair_turns && counted(piece.repair_turns, "turn")],
    ["Line", piece.branch && game.map.terrain.find(({ id }) => id === piece.branch)?.name],
    [
      "Marches on",
      piece.entry && `Turn ${piece.entry_turn}, by ${game.map.places.find(({ id }) => id === piece.entry)?.name}`,
    ],
    ["Old Glory", piece.old_glory && "Flying"],
  ],
};
