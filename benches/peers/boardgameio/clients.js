// Players and spectators, on real sockets.
const assert = require("node:assert");
const http = require("node:http");
const { setTimeout: sleep } = require("node:timers/promises");
const { io } = require("socket.io-client");
const { game, PIECES, MOVES_PER_MATCH } = require("./game");
const { TABLES, THINK_MS, PORT } = require("./options");

/**
 * @typedef {import('socket.io-client').Socket} Socket
 * @typedef {{id: string, credentials: Record<string, string>, confirmed: number}} Match
 * @typedef {{latencies: number[], updates: number, bytes: number, matches: Match[], sockets: Socket[], stopped: boolean}} Run
 */

const SEATS = ["0", "1", null, null]; // Two players and two spectators.
const UPDATE = game.deltaState ? "patch" : "update";
const MAX_MATCHES_PER_TABLE = 10_000;

/** @type {<T>(n: number, f: (i: number) => T) => T[]} */
const times = (n, f) => Array.from({ length: n }, (_, i) => f(i));

const agent = new http.Agent({ keepAlive: true });

/** @type {(path: string, body: object) => Promise<Record<string, string>>} */
function post(path, body) {
  return new Promise((resolve, reject) => {
    const url = `http://127.0.0.1:${PORT}/games/${game.name}/${path}`;
    const headers = { "content-type": "application/json" };
    http
      .request(url, { method: "POST", agent, headers }, (response) => {
        response
          .toArray()
          .then((chunks) => {
            assert.equal(response.statusCode, 200, chunks.join(""));
            return JSON.parse(chunks.join(""));
          })
          .then(resolve, reject);
      })
      .on("error", reject)
      .end(JSON.stringify(body));
  });
}

/** @param {(frame: string) => void} [onFrame] */
async function connect(onFrame) {
  const socket = io(`http://127.0.0.1:${PORT}/${game.name}`, {
    transports: ["websocket"],
    forceNew: true,
    reconnection: false,
  });
  if (onFrame) socket.io.engine.on("data", onFrame);
  await new Promise((resolve, reject) => socket.once("connect", resolve).once("connect_error", reject));
  return socket;
}

/** @type {(socket: Socket, event: string) => Promise<any[]>} */
const next = (socket, event) => new Promise((resolve) => socket.once(event, (...args) => resolve(args)));

/**
 * @param {Socket} socket
 * @param {Match} match
 * @param {string | null} playerID
 */
async function sync(socket, match, playerID) {
  socket.emit("sync", match.id, playerID, playerID === null ? undefined : match.credentials[playerID], 2);
  return (await next(socket, "sync"))[1];
}

/** @returns {Promise<Match>} */
async function createMatch() {
  const { matchID } = await post("create", { numPlayers: 2 });
  /** @type {Record<string, string>} */
  const credentials = {};
  for (const playerID of ["0", "1"]) {
    const joined = await post(`${matchID}/join`, { playerID, playerName: `side ${playerID}` });
    credentials[playerID] = joined.playerCredentials;
  }
  return { id: matchID, credentials, confirmed: 0 };
}

/** @type {(sockets: Socket[], match: Match) => Promise<any[]>} */
const seat = (sockets, match) => Promise.all(sockets.map((s, i) => sync(s, match, SEATS[i])));

/** @type {(sockets: Socket[], match: Match, n: number, secret?: string) => void} */
function sendMove(sockets, match, n, secret) {
  const playerID = String(n % 2);
  const payload = {
    type: "order",
    args: [(n * 21) % PIECES, secret],
    playerID,
    credentials: match.credentials[playerID],
  };
  sockets[n % 2].emit("update", { type: "MAKE_MOVE", payload }, n, match.id, playerID);
}

/**
 * Closed loop: each side moves as soon as it has seen the other's move (plus THINK_MS).
 * @param {(error: unknown) => void} fail
 */
async function startLoad(fail) {
  /** @type {Run} */
  const run = { latencies: [], updates: 0, bytes: 0, matches: [], sockets: [], stopped: false };
  const prefix = `2/${game.name},["${UPDATE}"`;
  /** @param {string} frame */
  const count = (frame) => {
    if (!frame.startsWith(prefix)) return;
    run.updates += 1;
    run.bytes += frame.length; // Frames are ASCII.
  };
  /** @type {(sockets: Socket[], table: number) => Promise<void>} */
  async function play(sockets, table) {
    /** @type {Match} */
    let match;
    sockets.slice(0, 2).forEach((socket, side) =>
      socket.on(UPDATE, (id, ...args) => {
        const stateID = game.deltaState ? args[1] : args[0]._stateID;
        // A move counts as confirmed once the player who made it has seen its result.
        if (id === match.id && (stateID - 1) % 2 === side) match.confirmed = stateID;
      }),
    );
    for (let m = 0; m < MAX_MATCHES_PER_TABLE && !run.stopped; m++) {
      match = await createMatch();
      run.matches.push(match);
      await seat(sockets, match);
      // First matches are cut to different lengths so that the tables are out of step.
      const length = MOVES_PER_MATCH - (m === 0 ? table % MOVES_PER_MATCH : 0);
      for (let n = 0; n < length && !run.stopped; n++) {
        if (THINK_MS) await sleep(THINK_MS * (0.5 + Math.random()));
        const sent = performance.now();
        sendMove(sockets, match, n);
        const own = next(sockets[n % 2], UPDATE);
        await next(sockets[1 - (n % 2)], UPDATE);
        run.latencies.push(performance.now() - sent);
        await own;
      }
    }
  }
  const tables = await Promise.all(times(TABLES, () => Promise.all(SEATS.map(() => connect(count)))));
  tables.forEach((sockets, table) => play(sockets, table).catch((e) => run.stopped || fail(e)));
  run.sockets = tables.flat();
  return run;
}

module.exports = { SEATS, UPDATE, times, connect, next, sync, createMatch, seat, sendMove, startLoad };
