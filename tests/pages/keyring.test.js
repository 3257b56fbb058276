// As docs/playing.md says, a cookie brings back a browser's seats, the games that it hosts, and the owner's link.

import { pass, serve } from "./browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { openKeyring } from "../../web/lib/keyring.js";
import {
  forgetGame,
  knownGame,
  onRemember,
  recall,
  remember,
  rememberGame,
  rememberSeat,
} from "../../web/lib/storage.js";

const UNION = { seat: "union", token: "st_seat_0000000001" };
const CONFEDERATE = { seat: "confederate", token: "st_seat_0000000002" };

/** Opens a first page, on a server that does what `POST /device` does. */
async function visit() {
  const server = { kept: {}, requests: 0 };
  serve((_, { keep, forget }) => {
    const isMissing = ([token]) => !(token in keep) && !forget.includes(token.slice(-10));
    const missing = Object.fromEntries(Object.entries(server.kept).filter(isMissing));
    [server.kept, server.requests] = [{ ...missing, ...keep }, server.requests + 1];
    return { missing };
  });
  await load();
  return server;
}

async function load() {
  await openKeyring();
  await pass(100);
}

/** Erases storage between two pages. */
async function erase() {
  await pass(100);
  onRemember(() => {});
  localStorage.clear();
}

test("a seat, the host's token and the owner's key come back once storage is erased", async () => {
  await visit();
  rememberSeat("g", UNION);
  rememberGame("g", { hostToken: "st_host_0000000003" });
  remember("key", "st_key_0000000004");
  await erase();
  await load();
  const { seats, hostToken } = knownGame("g");
  assert.deepEqual([seats, hostToken, recall("key")], [[UNION], "st_host_0000000003", "st_key_0000000004"]);
});

test("a seat that was taken since stands, beside those that come back", async () => {
  await visit();
  for (const seat of [UNION, CONFEDERATE]) rememberSeat("g", seat);
  await erase();
  const retaken = { ...UNION, token: "st_seat_0000000005" };
  rememberSeat("g", retaken);
  await load();
  assert.deepEqual(knownGame("g").seats, [retaken, CONFEDERATE]);
});

test("a game that was forgotten stays so", async () => {
  await visit();
  rememberSeat("g", UNION);
  await pass(100);
  forgetGame("g");
  await erase();
  await load();
  assert.equal(knownGame("g"), undefined);
});

test("the cookie is renewed on a later visit, and not on every page", async (t) => {
  const server = await visit();
  await load();
  assert.equal(server.requests, 1);
  const tomorrow = Date.now() + 86_400_000;
  t.mock.method(Date, "now", () => tomorrow);
  await load();
  assert.equal(server.requests, 2);
});

test("with the server failing, a page opens only if its storage is whole", async () => {
  await visit();
  serve(() => ({ code: "internal", status: 500 }));
  rememberSeat("g", UNION);
  await load();
  await erase();
  await assert.rejects(openKeyring(), { code: "internal" });
});
