// A class of 24 joins San Juan Hill by a lobby's code, over plain HTTP as on a school's network.

import { expect, expectAccessible, Game, PHONE, test } from "./support/test.js";

/** A browser trusts loopback addresses, but not a name that leads to one. */
const HOST = "classroom.test";

test.use({
  launchOptions: [
    ({ launchOptions }, use) =>
      use({ ...launchOptions, args: [`--host-resolver-rules=MAP ${HOST} 127.0.0.1`, "--no-proxy-server"] }),
    { scope: "worker" },
  ],
});

async function pick({ page }, name, command) {
  await page.getByLabel("Your name").fill(name);
  await page.getByRole("radio", { name: command }).check();
}

test("a class of 24 picks commands from a lobby, and plays with chat off", async ({ server, open }) => {
  const local = server.url;
  const site = local.replace("127.0.0.1", HOST);
  await server.stop();
  await server.start("--public-url", site, "--open");
  const teacher = await open(`${site}/new?scenario=san-juan-hill`);
  expect(await teacher.page.evaluate(() => isSecureContext)).toBe(false);
  await teacher.page.getByLabel("A class or a crowd").check();
  await expect(teacher.page.getByLabel("How many in all")).toHaveValue("24");
  await expect(teacher.page.getByLabel("Players may chat")).not.toBeChecked();
  await expectAccessible(teacher.page);
  await teacher.button("Create the game").click();
  const lobby = teacher.page.getByRole("dialog", { name: "Join San Juan Hill" });
  await expect(lobby).toContainText("0 of 24 seats taken");
  await expect(lobby).toContainText(`${new URL(site).host}/join`);
  await expect(lobby.getByRole("img", { name: "QR code" })).toBeInViewport({ ratio: 1 });
  const code = await lobby.locator(".code").textContent();
  const game = Game.at(local, teacher.page.url().split("/").at(-1));
  const [scanned, phone] = [`${site}/join#code=${code}`, { ...PHONE, expecting: /status of 40[149]/ }];

  const [ann, bea, cy] = [await open(`${site}/join`, phone), await open(scanned, phone), await open(scanned, phone)];
  await test.step("a mistyped code is refused, and case and hyphens do not matter", async () => {
    await ann.page.getByLabel("Code").fill(code.slice(1));
    await ann.button("Find the game").tap();
    await expect(ann.page.getByRole("alert")).toContainText(/code/);
    await expectAccessible(ann.page);
    await ann.page.getByLabel("Code").fill(code.toLowerCase().replace("-", " "));
    await ann.button("Find the game").tap();
  });

  await test.step("three want the same command, and two are asked to pick again", async () => {
    for (const [table, name] of [
      [ann, "Ann"],
      [bea, "Bea"],
      [cy, "Cy"],
    ])
      await pick(table, name, "Rough Riders (first half)");
    // Cy's request is on its way when Ann's arrives.
    const held = new Promise((resolve) => cy.page.route("**/v1/games/*/join", resolve, { times: 1 }));
    await cy.button("Take this command").tap();
    const request = await held;
    await ann.button("Take this command").tap();
    await expect(ann.decision).toBeVisible();
    await request.continue();
    for (const { page } of [bea, cy]) {
      await expect(page.getByRole("status")).toHaveText("Ann got there first. Pick another command.");
      await expect(page.getByRole("radio", { name: "Rough Riders (first half) Ann" })).toBeDisabled();
    }
    await expectAccessible(bea.page);
    await pick(bea, "Bea", "Rough Riders (second half)");
    await pick(cy, "Cy", "Kettle Hill Company (first half)");
    for (const table of [bea, cy]) await table.button("Take this command").tap();
    await expect(lobby).toContainText("3 of 24 seats taken");
  });

  await test.step("the rest join, and the computer takes the seats of two who are away", async () => {
    const free = Object.entries((await game.view()).seats).filter(([, { joined }]) => !joined);
    for (const [index, [seat]] of free.slice(2).entries())
      await game.ask(undefined, "/join", { invite: code, name: `Pupil ${index + 4}`, seat });
    await expect(lobby).toContainText("22 of 24 seats taken");
    await expect(lobby.getByRole("listitem").last()).toBeInViewport();
    await expectAccessible(teacher.page);
    await lobby.getByRole("button", { name: "Close the lobby" }).click();
    const panel = await teacher.hostPanel("Seats");
    await panel.getByRole("button", { name: "Hand all free seats to the computer" }).click();
    await expect(panel.locator("summary", { hasText: "The computer" })).toHaveCount(2);
    const seat = panel.getByRole("listitem").filter({ has: teacher.page.locator("summary", { hasText: "Cy" }) });
    await seat.locator("summary").click();
    await seat.getByLabel("Name").fill("Cyril");
    await seat.getByRole("button", { name: "Rename" }).click();
    await expect(cy.page.getByText("Cyril (you)")).toBeVisible();
  });

  await test.step("one who scans again is back in her seat, though the lobby has closed", async () => {
    await ann.page.goto(scanned);
    await expect(ann.page.getByText("Ann (you) and Bea")).toBeVisible();
  });

  await test.step("pupils cannot chat, but the teacher is heard", async () => {
    await expect(bea.page.getByRole("tab")).toHaveText(["Forces", "Log"]);
    const panel = await teacher.hostPanel("Play");
    await panel.getByLabel("A word to everyone").fill("Eyes front");
    await teacher.button("Say it").click();
    await expect(bea.page.getByRole("alert").filter({ hasText: "The host says: Eyes front" })).toBeInViewport();
    for (const table of [ann, bea]) await table.button("Got it").tap();
    await cy.page.close();
  });

  await test.step("two who share a unit each move their own half, and a time-out sends what was saved", async () => {
    for (let view; (view = await game.view()).turn === 0;) {
      await teacher.button("Move play on").click();
      await expect.poll(async () => (await game.view()).seq).toBeGreaterThan(view.seq);
    }
    const { seq, pieces, seats } = await game.view();
    const halfOf = (name) => Object.keys(pieces).filter((id) => seats[pieces[id].seat]?.name === name);
    for (const table of [ann, bea]) await table.catchUp(seq);
    await ann.awaitDecision();
    await ann.button(/^Rough Riders/).tap();
    const [rider] = halfOf("Ann");
    await ann.swipe([await ann.pixelOf(rider), await ann.pixelOf({ x: pieces[rider].x - 6, y: pieces[rider].y })]);
    await expect(ann.page.locator("[data-ghost]")).toHaveCount(4);
    await expect(bea.page.locator('[data-intent="formation:rough-riders"]')).toHaveText("Ann");
    await bea.page.reload();
    await bea.awaitDecision();
    await expect(bea.button(/^Rough Riders/)).toContainText("No orders");

    const panel = await teacher.hostPanel("Clock");
    await panel.getByLabel("Play against a clock").check();
    await panel.getByLabel("Time for each decision").fill("8");
    await panel.getByLabel("Unit of time").selectOption("hours");
    await expectAccessible(teacher.page);
    await teacher.button("Set the clock").click();
    await expect(ann.decision.getByRole("timer")).toContainText("7 h");
    await ann.page.clock.setSystemTime(Date.now() + 7.5 * 3_600_000);
    await expect(ann.decision).toContainText("Time is short");
    await panel.getByLabel("Unit of time").selectOption("seconds");
    await teacher.button("Set the clock").click();
    await expect.poll(async () => (await game.view()).phase).not.toBe("american_move");
    await panel.getByLabel("Play against a clock").uncheck();
    await teacher.button("Take the clock away").click();
    await expect(ann.decision.getByRole("timer")).toBeHidden();
    const moves = (await game.events()).flatMap(({ moves = [] }) => moves.map(({ piece }) => piece));
    expect(moves.filter((id) => pieces[id].formation === "rough-riders").sort()).toEqual(halfOf("Ann").sort());
  });
});

test("a lobby never goes on showing a code that has stopped working", async ({ open }) => {
  const game = await Game.create("belmont-island", { seats: [{ side: "british", claim: true }, { side: "french" }] });
  const { watch_url: url, host_token: token } = game.created;
  const expecting = /status of 401|WebSocket connection/;
  const host = await open(`${url}#host=${token}`, { expecting });
  const panel = await host.hostPanel("Seats");
  const lobby = host.page.getByRole("dialog", { name: /^Join/ });
  const code = lobby.locator(".code");
  await host.button("Open a lobby").click();
  const pupil = await open(`${new URL(url).origin}/join#code=${await code.textContent()}`, { ...PHONE, expecting });
  await pupil.page.getByLabel("Your name").fill("Pip");

  await game.ask("host", "/seats/french/reissue", {});
  await expect(lobby).toContainText("The lobby is closed");
  await expect(code).toHaveCount(0);
  await host.button("Show a new code").click();
  await expect(code).toBeVisible();
  await pupil.page.getByRole("radio").last().check();
  await pupil.button("Take this command").tap();
  await pupil.page.getByRole("link", { name: "type it" }).tap();
  await expect(pupil.page.getByLabel("Code")).toHaveValue("");

  await game.ask("host", "/lobby", {});
  await expect(lobby).toContainText("The code has been changed");
  await lobby.getByRole("button", { name: "Close", exact: true }).click();
  const asked = host.page.waitForEvent("dialog");
  await host.button("New invite").last().click();
  expect((await asked).message()).toContain("The lobby will close");
  await expect(panel).toContainText("The lobby is closed.");

  await host.button("Open a lobby").click();
  await expect(code).toBeVisible();
  await game.ask("british", "/concede", {});
  await expect(panel).not.toContainText("Move play on");
  await fetch(game.path, { method: "DELETE", headers: { Authorization: `Bearer ${token}` } });
  await expect(host.page.getByRole("heading", { name: "There is no such game" })).toBeVisible();
  await expect(host.page.locator("dialog")).toHaveCount(0);
});

test("a latecomer takes over from the computer with a lobby's code", async ({ open }) => {
  const seats = [
    { side: "british", claim: true },
    { side: "french", computer: "recruit" },
  ];
  const { watch_url: url, host_token: token } = (await Game.create("belmont-island", { seats })).created;
  const host = await open(`${url}#host=${token}`);
  await host.hostPanel("Seats");
  await expect(host.button("Open a lobby")).toHaveCount(0);
  await host.button("New invite").last().click();
  await host.button("Open a lobby").click();
  const lobby = host.page.getByRole("dialog", { name: /^Join/ });
  await expect(lobby).toContainText("1 of 2 seats taken");
  const late = await open(`${new URL(url).origin}/join#code=${await lobby.locator(".code").textContent()}`, PHONE);
  await pick(late, "Pip", "Take over from the computer");
  await late.button("Take this command").tap();
  await expect(late.decision).toBeVisible();
  await expect(lobby).toContainText(/Every seat is taken.*Pip/);
});
