// A convention's pages off the straight path: second thoughts, shared devices, wrong links and a very large hall.

import { Convention, organise } from "./support/convention.js";
import { expect, expectAccessible, PHONE, sharedUrl, test } from "./support/test.js";

const REFUSED = /status of 40[14]/;

test("an organiser sees a roster's names, and chooses its sheet and columns, before anything changes", async ({
  open,
}) => {
  const desk = await organise(open, ["Ann", "Bea"]);
  const { page } = desk;
  const file = page.getByLabel("Choose a spreadsheet");
  const [names, load] = [desk.dialog.getByRole("rowheader"), desk.dialog.getByRole("button", { name: /^Load/ })];
  const choose = (menu, label) => desk.dialog.getByRole("combobox", { name: menu }).selectOption({ label });

  await file.setInputFiles("tests/samples/entries.xlsx");
  await expect(names).toHaveText(["Zoë O’Neill", "Paweł Żuk", "Ann Lee"]);
  await expectAccessible(page);
  await choose("Sheet", "Reserves");
  await expect(names).toHaveText(["Bob Ray"]);
  await desk.confirm("Cancel");

  // As Excel saves it on an old Mac, which nothing in the file says.
  const buffer = Buffer.from("Nom;Pr\x8enom;Ville\nLee;Zo\x91;York\n<b>Ray</b>;Bob;", "latin1");
  await file.setInputFiles({ name: "entries.csv", mimeType: "text/csv", buffer });
  await expect(desk.dialog).toContainText("no heading that says which column is the name");
  await expect(load).toBeDisabled();
  await choose("Alphabet", "Western European, from a Mac");
  await choose(/^Name/, "B: Prénom");
  await choose("Last name", "A: Nom");
  await choose("Club", "C: Ville");
  await expect(desk.dialog.getByRole("cell", { name: "York" })).toBeVisible();
  await desk.dialog.getByLabel("First player's row").fill("2");
  await page.keyboard.press("Tab");
  await expect(names).toHaveText(["Zoë Lee", "Bob <b>Ray</b>"]);
  expect((await desk.ask()).players).toMatchObject([{ name: "Ann" }, { name: "Bea" }]);

  await desk.confirm("Load these players");
  expect((await desk.ask()).players).toMatchObject([{ name: "Zoë Lee", club: "York" }, { name: "Bob <b>Ray</b>" }]);
});

test("an organiser has second thoughts about the roster, a draft, a round and the whole convention", async ({
  open,
}) => {
  const desk = await organise(open, ["Ann", "Bea", "Cy", "Di"]);
  const { page } = desk;
  await expect(page.getByText("Phones cannot reach this server")).toBeVisible();

  const slips = await desk.slips();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["Name\nAnn\nBea\nCy\nEd"], "later.csv"));
    return transfer;
  });
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(desk.dialog).toContainText("Di will be dropped");
  expect(await desk.slips()).toEqual(slips);
  await desk.confirm("Load these players");
  await expect(desk.panel).toContainText(/New or back again: Ed.*Dropped: Di/);
  await desk.press("Bring them back");
  await desk.press("Rename", desk.row("Ed"));
  await desk.dialog.getByLabel("Name").fill("Eddie");
  await desk.confirm("Save");
  await expect.poll(() => desk.cells("th")).toEqual([["Ann"], ["Bea"], ["Cy"], ["Di"], ["Eddie"]]);
  expect(await desk.slips()).toMatchObject(slips);

  await desk.pair(1, async (form) => {
    await form.getByLabel("Pairing").selectOption("hand");
    await form.getByLabel(/^Game/).selectOption("Santiago");
    await form.getByLabel("Gunnery").selectOption("live");
  });
  const phone = await Convention.behind((await open(desk.link, { ...PHONE, expecting: REFUSED })).page, sharedUrl());
  await phone.swap("Bea", "Cy");
  await expectAccessible(phone.page);
  expect(await phone.page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await desk.turnTo("Players");
  await desk.press("Drop out", desk.row("Eddie"));
  await expect(desk.row("Eddie")).toContainText("Dropped out");
  await desk.press("Start round 1");
  await expect(desk.next.getByRole("alert")).toContainText("Eddie dropped out");
  await desk.press("Mend the pairings");
  await expect(desk.panel).not.toContainText("Eddie");
  await expect(desk.next).not.toContainText("Eddie");
  const round = await desk.start(1);
  const noShow = phone.row("Table 1").getByRole("button", { name: "No-show" });
  for (const part of [noShow, phone.row("Table 1").locator(".wait")]) {
    const { x, width } = await part.boundingBox();
    expect(x + width, "a phone need not scroll sideways").toBeLessThan(PHONE.viewport.width);
  }
  await expectAccessible(phone.page);
  expect(round.tables.map(({ names }) => names.toSorted().join())).toEqual(["Ann,Cy", "Bea,Di"]);
  expect(round.options).toMatchObject({ gunnery: "live" });

  await desk.callTime(1);
  await desk.pair(2);
  await desk.swap(
    (await desk.round()).tableOf("Ann").names.find((name) => name !== "Ann"),
    "Cy",
  );
  await expect(desk.panel.getByText("Rematch")).toHaveCount(2);
  await desk.press("Pair again");
  await desk.confirm("Show the pairings");
  await expect(desk.panel.getByText("Rematch")).toHaveCount(0);
  await desk.start(2);
  await desk.press("Delete round 2…");
  await desk.confirm("Delete round 2");
  await expect(desk.next).toContainText("Pair round 2");

  await page.getByRole("link", { name: "Sandtable" }).click();
  await expect(page.getByRole("article")).toHaveCount(5);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Club Cup Organiser" }).click();
  await desk.turnTo("Settings");
  await expectAccessible(page);
  await desk.press("Delete the convention…");
  await desk.press("Delete it for good");
  await expect(page).toHaveURL(`${sharedUrl()}/`);
  await expect(page.getByRole("region", { name: "My conventions" })).toHaveCount(0);
  await expect(phone.page.getByRole("main")).toContainText("There is no such convention");
});

test("a shared phone keeps two slips apart, and wrong links explain themselves", async ({ open }) => {
  const desk = await organise(open, ["Ann", "Bea"]);
  await desk.ask("/rounds", { scenario: "houter-junction" });
  const { Ann: ann, Bea: bea } = await desk.slips();
  const phone = await open(ann.url, { ...PHONE, expecting: REFUSED });
  const { page } = phone;
  const heading = page.getByRole("heading", { level: 1 });
  await expect(heading).toHaveText("Ann");
  const annsTable = await page.getByRole("link", { name: "Go to your table" }).getAttribute("href");
  const second = await page.context().newPage();
  await second.goto(bea.url);
  await expect(second.getByRole("heading", { level: 1 })).toHaveText("Bea");
  await page.reload();
  await expect(heading).toHaveText("Ann");
  await expect(page.getByRole("link", { name: "Go to your table" })).toHaveAttribute("href", annsTable);
  await second.close();

  await phone.button("Switch to Bea").click();
  await expect(heading).toHaveText("Bea");
  const beasTable = await page.getByRole("link", { name: "Go to your table" }).getAttribute("href");
  const isRemembered = (link) =>
    page.evaluate((token) => JSON.stringify(localStorage).includes(token), link.split("=")[1]);
  await page.getByRole("link", { name: "Go to your table" }).click();
  await expect(phone.decision).toBeVisible();
  await page.goBack();
  await expect(heading).toHaveText("Bea");
  await expectAccessible(page);
  page.once("dialog", (dialog) => dialog.accept());
  await phone.button("Forget my slip here").click();
  await expect(heading).toHaveText("Scan your slip");
  expect([await isRemembered(annsTable), await isRemembered(beasTable)]).toEqual([true, false]);

  await page.goto(bea.url.slice(0, -3));
  await expect(heading).toHaveText("This slip does not work");
  await page.goto(`${desk.projector}/organise`);
  await expect(heading).toHaveText("This page is the organiser's");
  await page.goto(desk.link.slice(0, -3));
  await expect(heading).toHaveText("This is not the organiser's link");
  await page.goto(desk.projector.slice(0, -3));
  await expect(heading).toHaveText("There is no such convention");
  await expectAccessible(page);
});

test("a hundred tables play without disturbing the organiser, and the projector pages through them", async ({
  open,
}) => {
  const desk = await organise(
    open,
    Array.from({ length: 200 }, (_, index) => `Simulated ${index + 1}`),
  );
  const { page } = desk;
  await desk.pair(1);
  const { tables } = await desk.start(1);
  await expect(desk.panel.getByRole("row")).toHaveCount(101);

  const search = page.getByRole("searchbox");
  await search.pressSequentially("table 1");
  await (await desk.gameAt(tables[0])).playUntil(({ turn }) => turn === 1, { advised: false });
  await expect(desk.row("Table 1")).toContainText("Turn 1 of 16");
  await page.keyboard.type("0");
  expect(await desk.cells("th")).toEqual([["Table 10"], ["Table 100"]]);
  await search.clear();
  const waits = page.getByRole("region", { name: "Longest waits" }).getByRole("link");
  await expect(waits).toHaveCount(4);
  await expect(waits.filter({ hasText: "Table 1 " }), "it has just moved").toHaveCount(0);

  const maps = [];
  const before = async (screen) => {
    await screen.clock.install();
    screen.on("request", (request) => request.url().includes("board.svg") && maps.push(request.url()));
  };
  const projector = (await open(desk.projector, { viewport: { width: 1920, height: 1080 }, before })).page;
  const shown = projector.getByRole("heading", { level: 3 });
  await expect(shown.first()).toHaveText("Table 1");
  await projector.clock.pauseAt(await projector.evaluate(() => Date.now() + 3000));
  const seen = await shown.allTextContents();
  await projector.clock.runFor(10_000);
  seen.push(...(await shown.allTextContents()));
  expect(seen).toEqual(seen.map((_, index) => `Table ${index + 1}`));
  await expect.poll(() => maps.length, "one map for each table that has been on the screen").toBe(seen.length);
  await expect(shown.last()).toBeInViewport({ ratio: 1 });
  await expect(projector.locator(".standings li").last()).toBeInViewport({ ratio: 1 });

  await page.clock.setFixedTime(Date.now() + 6 * 60_000);
  await expect(desk.row("Table 2")).toHaveClass("stalled");
  await expectAccessible(page);
});
