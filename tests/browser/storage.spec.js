// What a browser holds outlives its script storage, is lost to no slip of the finger, and is no other site's to use.

import { createServer } from "node:http";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { call } from "./support/game.js";
import { expect, expectAccessible, Game, sharedUrl, test } from "./support/test.js";

const LESSON = {
  name: "a.toml",
  mimeType: "text/plain",
  buffer: readFileSync("scenarios/examples/first-train-out.toml"),
};

/** How many tokens the server keeps for the page's browser. */
function kept(page) {
  return page.evaluate(async () => {
    const request = {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: '{"keep":{},"forget":[]}',
    };
    return Object.keys((await (await fetch("/device", request)).json()).missing ?? {}).length;
  });
}

/** As Safari does after a week, while no page of ours is open. */
async function eraseStorage(page, tokens) {
  await expect.poll(() => kept(page)).toBe(tokens);
  await page.goto(new URL("/healthz", page.url()).href);
  await page.evaluate(() => localStorage.clear());
}

test("the owner's key, a seat, the host's token and an invite come back once storage is erased", async ({
  server,
  open,
}) => {
  await server.stop();
  await server.start("--public-url", server.url);
  const table = await open(/\S+#key=\S+/.exec(server.printed)[0]);
  const { page } = table;
  await table.button("Create the game").click();
  const invite = await page.getByLabel("Invite link: Union", { exact: true }).inputValue();
  await page.getByRole("link", { name: "Go to the table" }).click();
  await table.awaitDecision();
  const link = page.url();
  expect(await page.evaluate(() => document.cookie)).toBe("");

  await eraseStorage(page, 4);
  await page.goto(link);
  await table.awaitDecision();
  await table.button("Host").click();
  await page.getByRole("tab", { name: "Seats" }).click();
  await expect(page.getByRole("dialog").locator(`input[value="${invite}"]`)).toHaveCount(1);

  await eraseStorage(page, 4);
  await page.goto(server.url);
  await expect(page.getByRole("region", { name: "My games" })).toContainText("Your turn");
  await expect(table.button(/Play the computer/).first()).toBeVisible();
});

test("a convention's organiser and player, and an upload's owner, come back too", async ({ server, open }) => {
  await server.stop();
  await server.start("--open");
  const made = await call(`${server.url}/v1/conventions`, undefined, { name: "Winter Open" });
  const ann = await call(`${server.url}/v1/conventions/${made.id}/players`, made.organiser_token, { name: "Ann" });
  const device = await open(made.organiser_url);
  const { page } = device;
  const heading = page.getByRole("heading", { level: 1 });
  await expect(heading).toHaveText("Winter Open");
  await page.goto(ann.url);
  await expect(heading).toHaveText("Ann");
  await page.goto(server.url);
  await page.getByLabel("Upload a scenario").setInputFiles(LESSON);

  await eraseStorage(page, 3);
  await page.goto(`${made.watch_url}/me`);
  await expect(heading).toHaveText("Ann");
  await eraseStorage(page, 3);
  await page.goto(`${made.watch_url}/organise`);
  await expect(heading).toHaveText("Winter Open");
  await page.goto(server.url);
  page.once("dialog", (dialog) => dialog.accept());
  await device.button("Remove").click();
  await expect(page.getByText("First Train Out has been removed.")).toBeVisible();
});

test("a player whose seat cannot be fetched back is told so, and is not made a spectator", async ({ open }) => {
  const game = await Game.create("belmont-island");
  const table = await open(game.link("british"), { expecting: /ERR_FAILED/ });
  await eraseStorage(table.page, 1);
  await table.page.route("**/device", (route) => route.abort());
  await table.page.goto(game.created.watch_url);
  await expect(table.page.getByRole("heading", { level: 1 })).toHaveText("The table cannot be opened");
  await table.page.unroute("**/device");
  await table.button("Try again").click();
  await expect(table.button("My link")).toBeVisible();
});

test("My games asks before it forgets a game that it cannot reach, and one that is forgotten stays so", async ({
  open,
}) => {
  const game = await Game.create("belmont-island");
  const table = await open(game.link("british"), { expecting: /ERR_FAILED/ });
  const { page } = table;
  await expect(table.button("My link")).toBeVisible();
  await page.route(game.path, (route) => route.abort());
  await page.goto(sharedUrl());
  const mine = page.getByRole("region", { name: "My games" });
  await expect(mine).toContainText("cannot be reached");

  const questions = [];
  page.on("dialog", (dialog) => (questions.push(dialog.message()) === 1 ? dialog.dismiss() : dialog.accept()));
  await table.button("Forget A game").click();
  expect(questions).toHaveLength(1);
  await page.reload();
  await table.button("Forget A game").click();
  await expect(mine).toBeHidden();

  await eraseStorage(page, 0);
  await page.unroute(game.path);
  await page.goto(game.created.watch_url);
  await expect(table.button("Share")).toBeVisible();
});

test("the owner's link replaces a lost host's link", async ({ server, open }) => {
  await server.stop();
  await server.start("--public-url", server.url);
  const [link, key] = /\S+#key=(\S+)/.exec(server.printed);
  const created = await call(`${server.url}/v1/games`, key, { scenario: "belmont-island" });
  const table = await open(link);
  await expect(table.button("Create the game")).toBeVisible();
  await table.page.goto(created.watch_url);
  await table.button("Share").click();
  await expectAccessible(table.page);
  table.page.once("dialog", (dialog) => dialog.accept());
  await table.button("Replace the host's link").click();
  await table.page.getByRole("navigation").getByRole("button", { name: "Host" }).click();
  await table.button("Pause").click();
  await expect(table.page.getByText("The game is paused.").first()).toBeVisible();
  const old = await fetch(`${server.url}/v1/games/${created.id}`, {
    headers: { Authorization: `Bearer ${created.host_token}` },
  });
  expect(old.status).toBe(401);
});

test("a page on another port gets no token and creates no game, and still plays with a token", async ({ browser }) => {
  const other = createServer((_, reply) => reply.end("Another site")).listen(0, "127.0.0.1");
  await once(other, "listening");
  const [game, page] = [await Game.create("belmont-island"), await browser.newPage()];
  try {
    await page.goto(game.link("british"));
    await expect.poll(() => kept(page)).toBe(1);
    await page.goto(`http://127.0.0.1:${other.address().port}/`);
    const attempts = async ([server, path, token]) => {
      const post = (route, body, more) =>
        fetch(server + route, { method: "POST", headers: { "Content-Type": "application/json" }, body, ...more });
      const outcome = (request) =>
        request.then(
          ({ status }) => status,
          () => "blocked",
        );
      return [
        await outcome(post("/device", '{"keep":{},"forget":[]}', { credentials: "include" })),
        await outcome(post("/v1/games", '{"scenario":"santiago"}')),
        await outcome(fetch(`${server}/metrics`)),
        (await (await fetch(path, { headers: { Authorization: `Bearer ${token}` } })).json()).you.role,
      ];
    };
    const outcomes = await page.evaluate(attempts, [sharedUrl(), game.path, game.seat("british").token]);
    expect(outcomes).toEqual(["blocked", 403, 403, "player"]);
  } finally {
    await page.close();
    other.close();
  }
});
