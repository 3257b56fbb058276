// The table by touch, by keyboard alone, and over a connection that drops.

import { Server } from "./support/server.js";
import { expect, expectAccessible, expectNear, Game, PHONE, test } from "./support/test.js";

test("a phone moves a regiment by touch, pinches to zoom, and has everything in sight", async ({ open }) => {
  const game = await Game.onTurnOne("houter-junction");
  const table = await open(game.link("confederate"), PHONE);
  const { page } = table;
  await table.awaitDecision();
  for (const part of [
    page.locator(".turn"),
    page.locator(".score"),
    table.button("Ready"),
    table.button(/without orders/),
  ]) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }

  await table.button(/^6th Louisiana/).tap();
  await table.swipe([await table.pixelOf("6-la"), await table.pixelOf({ x: 27, y: 20 })]);
  await expect(table.ghost("6-la")).toHaveAttribute("transform", /translate\(2[67]/);
  await expectAccessible(page);

  const widthOf = async () => (await table.piece("6-la").boundingBox()).width;
  const [before, { x, y }] = [await widthOf(), await table.pixelOf("6-la")];
  await table.swipe(
    [
      { x: x - 30, y },
      { x: x - 60, y },
    ],
    [
      { x: x + 30, y },
      { x: x + 60, y },
    ],
  );
  await expect.poll(async () => (await widthOf()) / before).toBeCloseTo(2, 0);

  const other = await table.pixelOf("crane");
  await page.touchscreen.tap(other.x, other.y);
  await expect(table.inspector.getByRole("heading")).toHaveText("Crane's Section");
  const { orders } = await table.ready();
  expect(orders).toHaveLength(1);
  expectNear(orders[0].to, { x: 27, y: 20 });

  await table.button("Menu").tap();
  await table.button("Briefing").tap();
  await expect(page.getByRole("dialog")).toContainText("55 units of contraband");
  await expectAccessible(page);
});

test("a keyboard selects, moves, wheels, undoes and sends", async ({ open }) => {
  const table = await open((await Game.create("houter-junction")).link("confederate"));
  const press = async (...keys) => {
    for (const key of keys) await table.page.keyboard.press(key);
  };
  await table.awaitDecision();
  await table.surface.focus();
  await press("n", "n", "n", "n");
  await expect(table.inspector.getByRole("heading")).toHaveText("21st North Carolina");
  await press("ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight", "u", "]");
  await expectAccessible(table.page);
  await table.button("Ready").focus();
  const sent = table.page.waitForRequest((request) => request.url().endsWith("/orders"));
  await press("Enter");
  expect((await sent).postDataJSON().orders).toEqual([
    { type: "deploy", piece: "21-nc", to: { x: 20, y: 20.4 }, facing: 195 },
  ]);
});

test("a dropped connection is shown and mends, and unsent orders outlive it and a reload", async ({ open }) => {
  const server = await new Server().start();
  try {
    const game = await Game.onTurnOne("houter-junction", {}, server.url);
    const table = await open(game.link("confederate"), { expecting: /ERR_CONNECTION|WebSocket connection/ });
    await table.awaitDecision();
    await table.drag("2-nc-cav", { x: 38, y: 14 });
    await expect(table.ghost("2-nc-cav")).toBeVisible();

    await server.stop();
    await expect(table.page.getByText("Connection lost")).toBeVisible();
    await server.start();
    await game.order("union", []);
    await expect(table.page.getByText("Connection lost")).toBeHidden();
    await expect(table.decision).not.toContainText("Also deciding");

    await table.page.reload();
    await table.awaitDecision();
    expect((await table.ready()).orders).toMatchObject([{ type: "move", piece: "2-nc-cav" }]);
    await table.page.close();
  } finally {
    await server.remove();
  }
});
