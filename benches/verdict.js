// Sets the results that `compare` left in a folder against the targets, and ends with the main figures as JSON.

import { readFileSync } from "node:fs";

const [folder, all] = process.argv.slice(2);

/** @param {string} name */
const read = (name) => JSON.parse(readFileSync(`${folder}/${name}.json`, "utf8"));

/** @param {number[]} figures */
const sum = (figures) => figures.reduce((total, figure) => total + figure, 0);

/** @typedef {(what: string, figure: number, bound: number, why: string) => string[]} Target */

/** @type {(sign: string, holds: (figure: number, bound: number) => boolean) => Target} */
const target = (sign, holds) => (what, figure, bound, why) => [
  what,
  `${figure}`,
  `${sign} ${Number(bound.toFixed(1))}`,
  why,
  Number.isFinite(figure) && holds(figure, bound) ? "met" : "MISSED",
];
const atLeast = target("≥", (figure, bound) => figure >= bound);
const atMost = target("≤", (figure, bound) => figure <= bound);

const [load, peerLoad] = [read("sandtable-load"), read("peer-load")];
const sandtable = {
  orders_per_second: load.orders_per_second,
  p99_ms: load.p99_ms,
  kb_per_socket: read("sandtable-idle").kb_per_socket,
};
const boardgameio = {
  orders_per_second: peerLoad.moves_per_s,
  p99_ms: peerLoad.p99_ms,
  kb_per_socket: read("peer-idle").kb_per_socket,
};
// Its best, whatever number of clients that takes.
const postgres = { commits_per_second: Math.max(...Object.values(read("postgres").commits_per_s.snapshot)) };

function mainTargets() {
  const rate = sandtable.orders_per_second;
  return [
    atLeast("Submissions a second", rate, 10 * boardgameio.orders_per_second, "10 times the peer's"),
    atLeast("Submissions a second", rate, postgres.commits_per_second / 2, "half the database's own (an aim)"),
    atMost("p99, ms", sandtable.p99_ms, boardgameio.p99_ms / 5, "a fifth of the peer's"),
    atMost("KB for each idle socket", sandtable.kb_per_socket, boardgameio.kb_per_socket / 2, "half the peer's"),
  ];
}

function otherTargets() {
  const [many, { games, none, stored }] = [read("sandtable-tables"), read("sandtable-stored")];
  const { spectators, alone, watched } = read("sandtable-crowd");
  const peaks = watched.peak_rss_mb_by_game;
  const [lost, peerLost] = [read("sandtable-crash").acknowledged_steps_lost, read("peer-crash").confirmed_moves_lost];
  const [fewer, crowd] = [`70% of that at ${load.tables}`, `${spectators} spectators`];
  return [
    atMost("p99 at a 2 s think time, ms", read("sandtable-think").p99_ms, read("peer-think").p99_ms, "the peer's"),
    atLeast(`Submissions a second, ${many.tables} tables`, many.orders_per_second, 0.7 * load.orders_per_second, fewer),
    atMost(`Start-up with ${games} games, ms`, stored.start_ms, 1.25 * none.start_ms, "as with none, within 25%"),
    atMost(`Memory with ${games} games, MB`, stored.rss_mb, 1.1 * none.rss_mb, "as with none, within 10%"),
    atMost(`Mean latency with ${crowd}, ms`, watched.mean_ms, 2 * alone.mean_ms, "twice that with none"),
    atMost(`p99 with ${crowd}, ms`, watched.p99_ms, 2 * alone.p99_ms, "twice that with none"),
    atMost(`Memory with ${crowd}, last game, MB`, peaks.at(-1), 1.25 * peaks[0], "as in the first, within 25%"),
    atMost(`Steps lost in ${lost.length} kills`, sum(lost), 0, `the peer lost ${sum(peerLost)}`),
  ];
}

const rows = [
  ["Measure", "Sandtable", "Target", "Which is", "Verdict"],
  ...mainTargets(),
  ...(all ? otherTargets() : []),
];
const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
const rule = widths.map((width) => "-".repeat(width));
const lines = rows.toSpliced(1, 0, rule).map((row) => row.map((cell, at) => cell.padEnd(widths[at])).join(" | "));
console.log(`\n${lines.map((line) => `| ${line} |\n`).join("")}`);
console.log(JSON.stringify({ sandtable, boardgameio, postgres }));
