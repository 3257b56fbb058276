// Houter Junction's own moments, by pointer.

import { expect, expectNear, Game, test } from "./support/test.js";

test("the Confederates deploy by dragging and wheeling, and a refusal links to its rule", async ({ open }) => {
  const game = await Game.create("houter-junction");
  const table = await open(game.link("confederate"));
  await table.awaitDecision();

  await table.drag("8-ga", { x: 33, y: 35 });
  await expect(table.decision).toContainText('it must be at least 15" away');
  await expect(table.button("Ready")).toBeDisabled();
  const opened = table.page.context().waitForEvent("page");
  await table.decision.getByRole("link", { name: "Read the rule: deploy" }).click();
  await expect((await opened).locator("tr:has(:target)")).toContainText("Confederates deploy first");

  await table.drag("8-ga", { x: 36.5, y: 17 });
  await expect(table.ghost("8-ga")).toHaveAttribute("transform", /translate\(36/);
  await table.drag(table.page.locator(".knob"), { x: 45, y: 17 });
  await table.inspector.getByRole("button", { name: "Column" }).click();
  await table.ready();
  const regiment = (await game.view()).pieces["8-ga"];
  expectNear(regiment, { x: 36.5, y: 17 });
  expect(regiment).toMatchObject({ facing: 90, shape: "column" });
});

test("the Union picks an entry point on the table", async ({ open }) => {
  const game = await Game.create("houter-junction");
  await game.order("confederate", []);
  const table = await open(game.link("union"));
  await table.awaitDecision();
  await table.button(/^Sayre's Cavalry Brigade/).click();
  await table.click({ x: 34, y: 47.8 });
  await expect(table.page.locator(".notice", { hasText: "Houter Pike" })).toContainText("Turn 1: Sayre");
  await table.catchUp((await table.ready()).seq);
  expectNear(await table.spotOf(table.piece("1-mi-cav")), { x: 34, y: 47.6 }, 1);
});

test("a turn of loading, driving and marching, with a ghost where the march really ends", async ({ open }) => {
  const game = await Game.onTurnOne("houter-junction");
  const table = await open(game.link("confederate"));
  await table.awaitDecision();
  await expect(table.decision).toContainText("22 of 22 without orders");

  await table.drag("4-va", "wagon-2");
  await table.button("Load from the Depot: Wagon 2").click();
  await expect(table.inspector.getByRole("region", { name: "Odds" })).toContainText("2.5");
  await table.drag("train", { x: 44, y: 22 });
  await expect(table.button("Start")).toHaveAttribute("aria-pressed", "true");
  // `houter.movement`: mounted cavalry cover 14" of open ground.
  await table.drag("7-va-cav", { x: 42, y: 11 });
  await expect(table.page.locator(".reading")).toHaveText("14″");
  const ghost = await table.spotOf(table.ghost("7-va-cav"));
  await expect(table.decision).toContainText("19 of 22 without orders");

  const { orders } = await table.ready();
  expect(orders[1]).toEqual({ type: "move", piece: "train", throttle: "accelerate", branch: "south" });
  await expect(table.decision).toContainText("Waiting for Bea");
  await table.button("Change my orders").click();
  await table.ready();
  await game.order("union", []);
  await table.catchUp((await game.view()).seq);

  const { pieces } = await game.view("confederate");
  expectNear(await table.spotOf(table.piece("7-va-cav")), ghost, 0.5);
  await expect(table.page.locator('[data-label="wagon-2"] text.count')).toHaveText(String(pieces["wagon-2"].cargo));
  await table.click("train");
  await expect(table.inspector.getByRole("img", { name: `Speed ${pieces.train.speed} of a safe 24` })).toBeVisible();
  await expect(table.button("Hold its speed")).toBeVisible();
});

test("a second tap takes the whole brigade, which moves together", async ({ open }) => {
  const table = await open((await Game.onTurnOne("houter-junction")).link("union"));
  await table.awaitDecision();
  await table.click("19-in");
  await table.click("19-in");
  await expect(table.inspector.getByRole("heading")).toHaveText("Harlan's Brigade");
  const { x, y } = await table.spotOf(table.piece("19-in"));
  await table.drag("19-in", { x, y: y - 5 });
  await expect(table.page.locator("[data-ghost]")).toHaveCount(4);
  expect((await table.ready()).orders).toMatchObject([{ type: "move", formation: "harlan" }]);
});

test("a gun shows its bands and odds, the tape measures, and the dice follow", async ({ open }) => {
  const game = await Game.onTurnOne("houter-junction");
  const table = await open(game.link("confederate"));
  await table.awaitDecision();
  await table.button("Tape").click();
  await table.drag({ x: 40, y: 30 }, { x: 46, y: 38 });
  await expect(table.page.locator(".tape")).toHaveText("10″");
  await table.button("Tape").click();

  await table.click("crane");
  await expect(table.page.locator(".zone")).toHaveCount(4);
  const { lines } = await game.ask("confederate", "/sight?piece=crane");
  await table.click(lines.find(({ clear }) => clear).target);
  await table.button(/^Fire first: /).click();
  await expect(table.inspector.getByRole("region", { name: "Odds" })).toContainText("−3 long range");
  await table.ready();
  await game.order("union", []);

  await expect(table.page.locator(".caption .die").first()).toBeVisible();
  await table.catchUp((await game.view()).seq);
  await table.page.getByRole("tab", { name: "Log" }).click();
  const volley = table.page.getByRole("listitem").filter({ hasText: /^Crane's Section fires/ });
  await expect(volley.locator(".die")).toHaveCount(2);
  await expect(volley.getByRole("link")).toHaveAttribute("href", /\/rules\/houter#houter\.fire$/);
});
