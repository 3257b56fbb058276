// Calls the server's public API.

/** A refusal by the server or, with the code `unreachable`, a failure to reach it. */
export class Problem extends Error {
  /** @param {Pick<Schema<"Problem">, "code" | "detail" | "status" | "errors" | "retry_after">} problem */
  constructor({ code, detail, status, errors, retry_after }) {
    super(detail);
    this.code = code;
    this.status = status;
    this.errors = errors ?? [];
    this.retryAfter = retry_after;
  }

  /** Whether the same request may succeed later. */
  get isPassing() {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

/**
 * @typedef {object} Request
 * @property {string} [token]
 * @property {unknown} [body] Makes it a POST.
 * @property {BodyInit} [csv] In place of `body`. Its bytes go untouched, since the server works out their encoding.
 * @property {BodyInit} [toml] In place of `body`. It makes it a POST too.
 * @property {string} [method]
 * @property {string} [key] The idempotency key. A POST gets a new one by default.
 * @property {AbortSignal} [signal] Gives up as `unreachable`.
 */

const TRIES = 3;
/** A proxy may put the whole server under a path, so addresses are worked out from this file's own. */
const ROOT = new URL("../..", import.meta.url).href.replace(/\/$/, "");

/** @param {string} path From the server's root, such as `/new`. */
export function address(path) {
  return ROOT + path;
}

/**
 * Gives the reply's JSON, or throws a {@link Problem}. A passing failure is tried again, which the key makes safe.
 * @param {string} path
 * @param {Request} request
 * @returns {Promise<any>}
 */
export async function call(path, request = {}) {
  const { token, body, csv, toml, method = (body ?? toml) === undefined ? "GET" : "POST", key, signal } = request;
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body !== undefined) headers.set("Content-Type", "application/json");
  if (csv !== undefined) headers.set("Content-Type", "text/csv");
  if (toml !== undefined) headers.set("Content-Type", "application/toml");
  if (method === "POST") headers.set("Idempotency-Key", key ?? randomKey());
  for (let tried = 1; ; tried++) {
    try {
      return await send(path, {
        method,
        headers,
        body: csv ?? toml ?? JSON.stringify(body),
        cache: "no-store",
        // Under the pages' own policy, some browsers would give the origin as `null`.
        referrerPolicy: "same-origin",
        signal,
      });
    } catch (problem) {
      if (!(problem instanceof Problem && problem.isPassing) || tried === TRIES) throw problem;
      await new Promise((resume) => setTimeout(resume, 1000 * (problem.retryAfter ?? tried / 2)));
    }
  }
}

/**
 * Read before it is sent, so that a file which cannot be is not mistaken for a lost connection.
 * @param {Blob} file
 */
export function bytesOf(file) {
  return file.arrayBuffer().catch(() => {
    throw new Problem({ code: "unreadable", status: 400, detail: "That file cannot be read. Choose it again." });
  });
}

/**
 * Whether the server takes a request. A failure that says nothing about the request itself is thrown.
 * @param {Promise<unknown>} request
 */
export async function isAccepted(request) {
  try {
    await request;
    return true;
  } catch (problem) {
    if (!(problem instanceof Problem) || problem.status >= 500 || problem.isPassing) throw problem;
    if (problem.code === "unreachable") throw problem;
    return false;
  }
}

/**
 * @param {string} path
 * @param {RequestInit} init
 */
async function send(path, init) {
  let status = 0;
  let reply;
  try {
    const response = await fetch(address(path), init);
    if (!response.ok) status = response.status;
    reply = response.status === 204 ? undefined : await response.json();
  } catch {
    throw new Problem({ code: "unreachable", status, detail: "The server cannot be reached. Check your connection." });
  }
  if (status) throw new Problem(reply);
  return reply;
}

/**
 * @param {string} gameId
 * @param {string} [rest] Such as `/orders`.
 */
export function gamePath(gameId, rest = "") {
  return `/v1/games/${encodeURIComponent(gameId)}${rest}`;
}

/**
 * @param {string} conventionId
 * @param {string} [rest] Such as `/roster`.
 */
export function conventionPath(conventionId, rest = "") {
  return `/v1/conventions/${encodeURIComponent(conventionId)}${rest}`;
}

/** Not `crypto.randomUUID`, which browsers withhold from pages served over plain HTTP. */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
