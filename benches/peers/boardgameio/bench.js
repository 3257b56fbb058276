// Starts server.js, drives it over real sockets and prints one JSON line. See README.md.
const assert = require("node:assert");
const { fork } = require("node:child_process");
const { once } = require("node:events");
const os = require("node:os");
const { setTimeout: sleep } = require("node:timers/promises");
const { Client } = require("pg");
const { applyPatch } = require("rfc6902");
const { SEATS, UPDATE, times, connect, next, sync, createMatch, seat, sendMove, startLoad } = require("./clients");
const { game, MOVES_PER_MATCH } = require("./game");
const { TABLES, WARMUP, DURATION, THINK_MS, SOCKETS, SETTLE, KILLS, POOL, PORT, LIMIT, STORE } = require("./options");
const { ownCpu, rssKb, databaseCpu, machineCpu } = require("./proc");

const [DATABASE_URL, MODE = "load"] = process.argv.slice(2);
const SCHEMA = "bgio_bench";

/** @param {number} x */
const round = (x, digits = 2) => (Number.isFinite(x) ? Number(x.toFixed(digits)) : null);

// ---- The server ----

/** @type {import('node:child_process').ChildProcess} */
let server;

async function startServer() {
  server = fork(`${__dirname}/server.js`, {
    env: { ...process.env, NODE_ENV: "production", DATABASE_URL, SCHEMA, STORE, POOL: `${POOL}`, PORT: `${PORT}` },
    stdio: ["ignore", 2, 2, "ipc"],
  });
  await new Promise((resolve, reject) => {
    server.once("message", resolve);
    server.once("exit", () => reject(new Error("the server did not start")));
  });
}

async function killServer() {
  if (server?.kill("SIGKILL")) await once(server, "exit");
}

// ---- Measurements ----

async function load() {
  const backend = Number((await db.query("SELECT pg_backend_pid() AS pid")).rows[0].pid);
  const run = await startLoad(finish);
  /** @returns {Record<string, number>} */
  const sample = () => ({
    ms: performance.now(),
    moves: run.latencies.length,
    updates: run.updates,
    bytes: run.bytes,
    server: ownCpu(server.pid),
    database: databaseCpu(backend),
    driver: ownCpu(process.pid),
    machine: machineCpu(),
  });
  await sleep(WARMUP * 1000);
  const before = sample();
  await sleep(DURATION * 1000);
  const after = sample();
  run.stopped = true;
  const d = Object.fromEntries(Object.keys(after).map((k) => [k, after[k] - before[k]]));
  assert(d.moves > 0, "no move was completed");
  const sorted = run.latencies.slice(before.moves, after.moves).sort((a, b) => a - b);
  return {
    tables: TABLES,
    think_ms: THINK_MS,
    seconds: DURATION,
    moves: d.moves,
    moves_per_s: round((d.moves / d.ms) * 1000, 1),
    p50_ms: round(sorted[Math.floor(sorted.length * 0.5)]),
    p99_ms: round(sorted[Math.floor(sorted.length * 0.99)]),
    server_cpu_ms_per_move: round(d.server / d.moves),
    db_cpu_ms_per_move: round(d.database / d.moves),
    driver_cpu_ms_per_move: round(d.driver / d.moves),
    rss_mb: round(rssKb(server.pid) / 1024, 0),
    bytes_per_update: round(d.bytes / d.updates, 0),
    updates_per_move: round(d.updates / d.moves),
    other_cores_busy: round(Math.max(0, d.machine - d.server - d.database - d.driver) / d.ms),
  };
}

async function idle() {
  await sleep(2000);
  const empty = rssKb(server.pid);
  /** @type {import('./clients').Socket[]} */
  const sockets = [];
  const tables = Math.ceil(SOCKETS / SEATS.length);
  for (let made = 0; made < tables; made += 10) {
    await Promise.all(
      times(Math.min(10, tables - made), async () => {
        const table = await Promise.all(SEATS.map(() => connect()));
        await seat(table, await createMatch());
        sockets.push(...table);
      }),
    );
  }
  const seated = rssKb(server.pid);
  await sleep(SETTLE * 1000); // Lets V8 give back what the joining used.
  const settled = rssKb(server.pid);
  assert(
    sockets.every((s) => s.connected),
    "some sockets were dropped",
  );
  return {
    sockets: sockets.length,
    rss_mb_empty: round(empty / 1024, 0),
    rss_mb_just_seated: round(seated / 1024, 0),
    rss_mb_settled: round(settled / 1024, 0),
    kb_per_socket: round((settled - empty) / sockets.length, 1),
  };
}

async function crash() {
  const confirmed = [];
  const lost = [];
  for (let k = 0; k < KILLS; k++) {
    const run = await startLoad(finish);
    await sleep(4000 + 1000 * Math.random());
    run.stopped = true;
    await killServer();
    await sleep(1000); // Frames already sent arrive; commits already sent finish.
    run.sockets.forEach((s) => s.close());
    await startServer();
    const socket = await connect();
    let missing = 0;
    for (const match of run.matches) {
      const { state } = await sync(socket, match, null);
      missing += Math.max(0, match.confirmed - state._stateID);
    }
    socket.close();
    confirmed.push(run.matches.reduce((sum, match) => sum + match.confirmed, 0));
    lost.push(missing);
  }
  return { tables: TABLES, think_ms: THINK_MS, confirmed_moves: confirmed, confirmed_moves_lost: lost };
}

// Plays one match, and lists every place in a received frame where a secret appears.
async function leak() {
  /** @type {string[][]} */
  const frames = SEATS.map(() => []);
  const sockets = await Promise.all(frames.map((list) => connect((frame) => list.push(frame))));
  const match = await createMatch();
  const { state } = (await seat(sockets, match))[1];
  sockets[1].on("patch", (id, from, to, patch) => applyPatch(state, patch));
  sockets[1].on("update", (id, whole) => Object.assign(state, whole));
  for (let n = 0; n < MOVES_PER_MATCH; n++) {
    sendMove(sockets, match, n, n === 10 ? "LATER-SECRET" : undefined);
    await Promise.all(sockets.map((s) => next(s, UPDATE)));
  }
  await sleep(500);
  const final = (await seat(sockets, match))[1].state; // As on reconnecting.
  assert(final.ctx.gameover, "the match did not finish");
  assert.deepEqual(state.G, final.G, "the updates do not add up to the stored state");

  /** @param {string[]} list */
  function find(list) {
    const found = { setup_secret: new Set(), later_secret: new Set(), dice_seed: new Set() };
    /** @type {(value: unknown, path: string) => void} */
    const walk = (value, path) => {
      if (value && typeof value === "object") {
        for (const [key, child] of Object.entries(value)) walk(child, `${path}.${key}`);
      } else if (String(value).startsWith("SETUP-SECRET")) found.setup_secret.add(path);
      else if (value === "LATER-SECRET") found.later_secret.add(path);
      else if (/\.(seed|prngstate)\b/.test(path)) found.dice_seed.add(path);
    };
    for (const frame of list.filter((f) => f.startsWith("2"))) {
      const [event, , ...args] = JSON.parse(frame.slice(frame.indexOf("[")));
      walk(args, event);
    }
    return Object.fromEntries(Object.entries(found).map(([k, paths]) => [k, [...paths]]));
  }
  return {
    state_bytes: JSON.stringify(final.G).length,
    owner: find(frames[0]),
    opponent: find(frames[1]),
    spectator: find(frames[2]),
  };
}

// ---- Main ----

const db = new Client({ connectionString: DATABASE_URL });
const dropSchema = () => db.query(`DROP SCHEMA IF EXISTS ${SCHEMA} CASCADE`);
let finishing = false;

/** @param {unknown} [error] */
async function finish(error) {
  if (finishing) return;
  finishing = true;
  if (error) console.error(error);
  await killServer();
  await Promise.race([dropSchema().catch(() => {}), sleep(5000)]);
  process.exit(error ? 1 : 0);
}

async function main() {
  const measure = { load, idle, crash, leak }[MODE];
  assert(DATABASE_URL && measure, "usage: run.sh DATABASE_URL [load|idle|crash|leak]");
  setTimeout(() => finish(`not finished after LIMIT=${LIMIT} seconds`), LIMIT * 1000);
  await db.connect();
  /** @param {string} name */
  const show = async (name) => (await db.query(`SHOW ${name}`)).rows[0][name];
  for (const name of ["fsync", "synchronous_commit"]) assert.equal(await show(name), "on", `${name} must be on`);
  await dropSchema();
  await db.query(`CREATE SCHEMA ${SCHEMA}`);
  const setting = {
    mode: MODE,
    boardgameio: require("boardgame.io/package.json").version,
    node: process.versions.node,
    postgres: (await show("server_version")).split(" ")[0],
    store: STORE,
    pool: POOL,
    delta_state: game.deltaState,
    cores: os.availableParallelism(),
    load_before: os.loadavg()[0],
  };
  await startServer();
  console.log(JSON.stringify({ ...setting, ...(await measure()) }));
}

main().then(() => finish(), finish);
