// CPU time and memory, from Linux's /proc.
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");

const TICK_MS = 1000 / Number(execFileSync("getconf", ["CLK_TCK"]));

/** @param {number | string | undefined} pid */
function stat(pid) {
  try {
    const text = fs.readFileSync(`/proc/${pid}/stat`, "utf8");
    const f = text
      .slice(text.lastIndexOf(")") + 2)
      .split(" ")
      .map(Number);
    return {
      name: text.slice(text.indexOf("(") + 1, text.lastIndexOf(")")),
      parent: f[1],
      cpu: (f[11] + f[12]) * TICK_MS,
      reaped: (f[13] + f[14]) * TICK_MS,
    };
  } catch {
    return null; // It has exited, or is on another machine.
  }
}

/** @param {number | undefined} pid */
const ownCpu = (pid) => stat(pid)?.cpu ?? NaN;

/** @param {number | undefined} pid */
function rssKb(pid) {
  return Number(/VmRSS:\s+(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]);
}

/**
 * CPU time of the whole cluster that `backend` belongs to; NaN if it is not visible here.
 * @param {number} backend
 */
function databaseCpu(backend) {
  const own = stat(backend);
  if (own?.name !== "postgres") return NaN;
  const postmaster = stat(own.parent);
  if (!postmaster) return NaN;
  return fs
    .readdirSync("/proc")
    .filter((p) => /^\d+$/.test(p))
    .map(stat)
    .reduce((sum, s) => (s?.parent === own.parent ? sum + s.cpu : sum), postmaster.cpu + postmaster.reaped);
}

const machineCpu = () => os.cpus().reduce((sum, { times: t }) => sum + t.user + t.nice + t.sys + t.irq, 0);

module.exports = { ownCpu, rssKb, databaseCpu, machineCpu };
