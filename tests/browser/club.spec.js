// A club's game of Houter Junction: six people and an umpire, from the host's form to the battle report.

import { readFile } from "node:fs/promises";
import { expect, expectAccessible, expectNear, Game, PHONE, test } from "./support/test.js";

/** The restart cuts every page off, and a lost link is refused. */
const DROPPED = /ERR_CONNECTION|WebSocket connection|status of 401/;
/** Smaller screens keep seven open pages cheap to draw. */
const LAPTOP = { viewport: { width: 1280, height: 720 }, expecting: DROPPED, reducedMotion: "reduce" };
const MARKUP = `<b>Hold</b> the bridge & "wait"`;

async function setUp(ann) {
  const { page } = ann;
  for (const side of ["Confederates", "Union"])
    await page.getByRole("group", { name: side }).getByLabel("How many play").selectOption("3");
  const rebels = page.getByRole("group", { name: "Confederates" });
  await rebels.getByLabel("Choose who commands what").check();
  const give = (formation, player) => rebels.getByLabel(formation).selectOption(`Player ${player}`);
  for (const formation of [/Tolliver/, /Pruitt/, /Marchand/, /quartermaster/, /Railroad/]) await give(formation, 1);
  await give(/Marchand/, 2);
  await ann.button("Create the game").click();
  await expect(rebels.locator("select:invalid")).toHaveJSProperty(
    "validationMessage",
    "Player 3 commands nothing. Give each player a formation.",
  );
  await give(/Railroad/, 3);
  await page.getByLabel("Have an umpire").check();
  await page.getByLabel("Play against a clock").check();
  await page.getByLabel("Time for each decision").fill("30");
  await page.getByLabel("Your name").fill("Ann");
  await expectAccessible(page);
  await ann.button("Create the game").click();
  await expect(page.getByRole("heading", { name: "The table is set" })).toBeVisible();
  await expect(page.getByText("works on this computer alone")).toBeVisible();
  const links = await page.getByRole("textbox", { name: "Invite link" }).all();
  return Promise.all(links.map((link) => link.inputValue()));
}

async function sitDown(open, url, name, device) {
  const table = await open(url, { ...LAPTOP, ...device });
  await table.page.getByLabel("Your name").fill(name);
  await table.button("Take this seat").click();
  await expect(table.decision).toBeVisible();
  return table;
}

/** Lets the test answer for a seat, by the link that its player could send to another device. */
async function borrow(game, seat, table) {
  if (await table.button("Menu").isVisible()) await table.button("Menu").click();
  await table.button("My link").click();
  game.hold(seat, (await table.page.getByRole("textbox", { name: "My link" }).inputValue()).split("#token=")[1]);
  await table.button("Close").click();
}

async function say(table, hearers, text) {
  await table.tab("Chat").click();
  await table.page.getByRole("radio", { name: hearers }).check();
  await table.page.getByLabel("Message").fill(text);
  await table.button(`Tell ${hearers.toLowerCase()}`).click();
  await expect(table.page.getByRole("log")).toContainText(text);
}

async function seatIn(table, title) {
  const seat = (await table.hostPanel("Seats")).getByRole("listitem", { name: title });
  await seat.locator("summary").click();
  return seat;
}

const clockOf = (table) => table.decision.getByRole("timer");

test("six people and an umpire play Houter Junction over two evenings", async ({ server, open }) => {
  const ann = await open(`${server.url}/new`, LAPTOP);
  const invites = await setUp(ann);
  await ann.page.getByRole("link", { name: "Go to the table" }).click();
  await expect(clockOf(ann)).toHaveText("30:00 starts when every seat is taken");
  const game = Game.at(server.url, ann.page.url().split("/").at(-1));
  const tables = { "confederate-1": ann };
  const guests = {
    "confederate-2": "Bea",
    "confederate-3": "Cy",
    "union-1": "Di",
    "union-2": "Ed",
    "union-3": "Flo",
  };
  for (const [index, [seat, name]] of Object.entries(guests).entries())
    tables[seat] = await sitDown(open, invites[index], name, name === "Bea" ? PHONE : {});
  for (const [seat, table] of Object.entries(tables)) await borrow(game, seat, table);
  const [, bea, cy, di, ed, flo] = Object.values(tables);
  // Flo goes home, and Ed plays on from his other device.
  await Promise.all([flo.page.close(), ed.page.close()]);
  const uma = await sitDown(open, invites[5], "Uma");
  const catchUp = async (...these) => {
    const { seq } = await game.view();
    for (const table of these) await table.catchUp(seq);
  };

  await test.step("each has the command that the host chose, and the clock runs", async () => {
    const { seats } = await game.view();
    expect([2, 3].map((number) => seats[`confederate-${number}`].commands)).toEqual([["marchand"], ["railroad"]]);
    await expect(clockOf(di)).toHaveText(/^2\d:\d\d left$/);
    await expect(di.page.getByRole("banner")).toContainText("The umpire, Uma, sees everything.");
    await game.playUntil(({ turn }) => turn === 1, { advised: false });
    await catchUp(ann, bea, cy, di, uma);
  });

  await test.step("team-mates and the umpire see an order as it is planned, and the enemy does not", async () => {
    await ann.awaitDecision();
    await ann.drag("6-la", { x: 27, y: 20 });
    for (const table of [bea, cy, uma]) await expect(table.intent("6-la")).toHaveText("Ann");
    await catchUp(di);
    await expect(di.page.locator("[data-intent]")).toHaveCount(0);
    await ann.button("Undo").click();
    await expect(cy.intent("6-la")).toHaveCount(0);
    await ann.drag("6-la", { x: 27, y: 20 });
    await expect(cy.intent("6-la")).toHaveCount(1);
  });

  await test.step("a finger shows to the side, or to all", async () => {
    const fingersOn = (table) => table.page.locator(".point-marker").allTextContents();
    await bea.button("Point").tap();
    await bea.surface.tap();
    await expect.poll(() => fingersOn(cy)).toEqual(["Bea (side only)"]);
    await cy.surface.press("p");
    await cy.page.getByLabel("Point for").selectOption("Everyone");
    await cy.surface.press("ArrowLeft");
    await cy.surface.press("Enter");
    await expect.poll(() => fingersOn(di)).toEqual(["Cy"]);
    await expect(di.page.getByText(/points near/)).toHaveText(/^Cy points/);
    await Promise.all([bea.button("Done").tap(), cy.button("Done").click()]);
  });

  await test.step("side chat reaches the side and the umpire, and talk disturbs nobody", async () => {
    await cy.tab("Chat").click();
    await cy.page.getByLabel("Message").fill("Half a thou");
    await expect(cy.page.getByText("Read only by your side (Ann, Bea) and the umpire (Uma).")).toBeVisible();
    await say(bea, "My side", MARKUP);
    await say(di, "Everyone", "Good luck");
    await expect(di.page.getByRole("log")).toHaveText("Di to everyone Good luck");
    await expect(cy.page.getByRole("log")).toHaveText(`Bea Confederates only ${MARKUP}Di to everyone Good luck`);
    await expect(cy.page.getByLabel("Message")).toHaveValue("Half a thou");
    await expect(cy.page.getByLabel("Message")).toBeFocused();
    await expect(ann.tab("Chat")).toHaveText("Chat2 unread");
    await expect(ann.inspector.getByRole("heading")).toHaveText("6th Louisiana");
    await expect(ann.ghost("6-la")).toBeVisible();
    await uma.tab("Chat").click();
    await expect(uma.page.getByRole("log")).toContainText(MARKUP);
    await expect(uma.tab("Chat")).toHaveAccessibleName("Chat");
    await expectAccessible(bea.page);
  });

  await test.step("Cy loses his link, and has his seat and his saved order back from a new one", async () => {
    await cy.drag("train", { x: 44, y: 22 });
    await expect(ann.intent("train")).toHaveCount(1);
    const seat = await seatIn(ann, "Confederates, seat 3");
    await seat.getByRole("button", { name: "New invite" }).click();
    await expect(cy.page.getByRole("main")).toContainText("no longer works");
    await cy.page.close();
    const link = seat.getByRole("textbox", { name: "Invite link" });
    await expect(link).toBeVisible();
    await expectAccessible(ann.page);
    const umpires = await seatIn(uma, "Confederates, seat 3");
    await umpires.getByRole("button", { name: "New invite" }).click();
    const url = await umpires.getByRole("textbox", { name: "Invite link" }).inputValue();
    await uma.button("Close").click();
    await expect(link, "the umpire has replaced it").toHaveCount(0);
    const again = await sitDown(open, url, "Cy");
    await borrow(game, "confederate-3", again);
    await again.awaitDecision();
    expect((await again.ready()).orders).toMatchObject([{ piece: "train", throttle: "accelerate" }]);
    await again.page.close();
  });

  await test.step("the computer takes over from Flo", async () => {
    const seat = await seatIn(ann, "Union, seat 3");
    await seat.getByLabel("Hand to").selectOption("The computer (recruit)");
    await seat.getByRole("button", { name: "Hand over" }).click();
    const panel = await ann.hostPanel("Play");
    await expect(panel.getByRole("tabpanel")).toContainText(/Confederates: Ann and Bea\s*Union: Di and Ed(?!,| and)/);
  });

  await test.step("a pause holds the clock and Ready, but not planning, and an extension adds to it", async () => {
    const panel = await ann.hostPanel("Play");
    await panel.getByRole("button", { name: "Pause" }).click();
    await expect(di.page.getByText("The game is paused.")).toBeVisible();
    await expect(di.button("Ready")).toBeDisabled();
    await expect(clockOf(di)).toHaveText(/^2\d:\d\d left, and paused$/);
    const held = (await clockOf(di).textContent()).slice(1);
    await di.suggest();
    await expect(di.button("Undo")).toBeEnabled();
    for (const added of [1, 2]) {
      await panel.getByRole("button", { name: "Add 5 minutes" }).click();
      if (added === 1) await expect(panel.getByRole("status")).toHaveText("The host adds 5 minutes to the clock.");
    }
    await expect(clockOf(di)).toHaveText(`3${held}`);
    await expectAccessible(ann.page);
    await panel.getByRole("button", { name: "Resume" }).click();
    await expect(di.button("Ready")).toBeEnabled();
    await expect.poll(async () => (await game.view("union-2")).orders_by).toContain("union-1");
  });

  await test.step("the host moves play on, with the orders that were saved", async () => {
    await (await ann.hostPanel("Play")).getByRole("button", { name: "Move play on" }).click();
    await ann.button("Close").click();
    await expect.poll(async () => (await game.events()).filter(({ type }) => type === "late")).toHaveLength(4);
    const view = await game.playUntil(({ turn }) => turn === 2);
    expectNear(view.pieces["6-la"], { x: 27, y: 20 });
    await catchUp(ann, bea, di, uma);
  });

  await test.step("a week later the server is started again, and the game is as it was", async () => {
    await server.stop();
    await expect(di.page.getByText("Connection lost")).toBeVisible();
    await server.start();
    for (const table of [ann, bea, di, uma]) await expect(table.page.getByText("Connection lost")).toBeHidden();
    await borrow(game, "umpire", uma);
    await game.ask("umpire", "/seats/union-1", { name: "Dinah" }, "PATCH");
    await bea.page.reload();
    await expect(bea.page.getByRole("banner")).toContainText("Turn 2 of 16");
    await expect(clockOf(bea)).toHaveText(/^2\d:\d\d left$/);
    await bea.tab("Chat").tap();
    await expect(bea.page.getByRole("log")).toContainText(MARKUP);
    await expect(bea.page.getByRole("log"), "words keep their speaker").toContainText("Di to everyone Good luck");
  });

  await test.step("the umpire moves one piece and removes another, and everyone is told why", async () => {
    await uma.tab("Forces").click();
    await uma.button(/^6th Louisiana/).click();
    await uma.drag("6-la", { x: 30, y: 19 });
    await uma.inspector.getByLabel("Facing").fill("90");
    await uma.inspector.getByLabel("Reason").fill("It was nudged");
    await expectAccessible(uma.page);
    await uma.button("Put it there").click();
    await expect(di.page.locator(".announced")).toContainText("It was nudged");
    await catchUp(di, uma);
    const spot = await di.spotOf(di.piece("6-la"));
    expectNear(spot, { x: 30, y: 19 });
    expect(spot.facing).toBe(90);

    await uma.button(/^8th Georgia/).click();
    await uma.inspector.getByLabel("Reason").fill("Left in the box");
    await uma.button("Remove it").click();
    await expect(di.page.locator(".announced")).toContainText("Left in the box");
    await catchUp(di);
    await expect(di.piece("8-ga")).toHaveCount(0);
    for (const piece of ["wagon-1", "depot", "county-seat"])
      await game.ask("umpire", "/corrections", { piece, remove: true, reason: `The ${piece} was dropped` });
    await expect(di.page.locator(".announced")).toContainText(/^3 earlier notices in the log.*depot.*county-seat/);
    await catchUp(ann, di);
    for (const table of [ann, di]) await expect(table.piece("county-seat").locator(".halo")).toHaveCount(0);
    await di.button("Got it").click();
    await expect(di.page.locator(".announced")).toBeHidden();
  });

  await test.step("the game ends, and its report can be read and saved", async () => {
    await Promise.all([ann, bea, di, uma].map(({ page }) => page.goto("about:blank")));
    await game.playUntil(() => false);
    await di.page.goBack();
    const ending = di.page.getByRole("region", { name: "The end" });
    const opened = di.page.context().waitForEvent("page");
    await ending.getByRole("link", { name: "Read the report" }).click();
    await expect((await opened).getByRole("heading", { level: 1 })).toContainText("Houter Junction");
    for (const [kind, suffix] of [
      ["HTML", "html"],
      ["Markdown", "md"],
    ]) {
      const saving = di.page.waitForEvent("download");
      await ending.getByRole("link", { name: `Save as ${kind}` }).click();
      expect((await saving).suggestedFilename()).toMatch(new RegExp(`\\.${suffix}$`));
      const report = await readFile(await (await saving).path(), "utf8");
      expect(report).toContain("Left in the box");
      expect(report).toContain("The depot was dropped");
      expect(report).not.toContain("the bridge &");
    }
  });
});
