// What a player is looking at, or is in the middle of, outlasts what other people do.

import { expect, Game, test } from "./support/test.js";

/** Gives a check that none of the elements has been replaced, which would close a list or restart an animation. */
async function hold(...locators) {
  const elements = await Promise.all(locators.map((locator) => locator.first().elementHandle()));
  return async () => {
    const kept = await Promise.all(elements.map((element) => element.evaluate((each) => each.isConnected)));
    expect(kept).toEqual(elements.map(() => true));
  };
}

test("a unit's menu and the host's panel are left alone by talk, a new name and more time", async ({ open }) => {
  const game = await Game.onTurnOne("houter-junction", { clock: { seconds: 3600, on_timeout: "hold" } });
  const table = await open(`${game.created.watch_url}#host=${game.created.host_token}`);
  await expect(table.button("Host")).toBeVisible();
  await table.page.goto(game.link("confederate"));
  await table.awaitDecision();
  const disturb = async (name) => {
    await game.ask("union", "/chat", { text: "Any day now", to: "all" });
    await game.ask("host", "/seats/union", { name }, "PATCH");
    await table.catchUp((await game.ask("host", "/extend", { seconds: 60 })).seq);
  };

  await table.drag("2-nc-cav", { x: 38, y: 14 });
  await expect(table.ghost("2-nc-cav")).toBeVisible();
  const places = table.inspector.getByRole("combobox", { name: "A named place" });
  await places.focus();
  const menuIsKept = await hold(places, table.button("Back to the forces"));
  await disturb("Cy");
  await menuIsKept();
  await expect(places).toBeFocused();

  const panel = await table.hostPanel("Play");
  const words = panel.getByLabel("A word to everyone");
  await words.fill("Half a tho");
  const panelIsKept = await hold(table.button("Pause"), table.button("Add 1 minute"));
  await disturb("Di");
  await expect(panel).toContainText("Di");
  await panelIsKept();
  await expect(words).toBeFocused();
  await expect(words).toHaveValue("Half a tho");
});

test("a finger stays on its spot when the view moves", async ({ open }) => {
  const game = await Game.onTurnOne("houter-junction");
  const table = await open(game.link("confederate"));
  await table.awaitDecision();
  await table.button("Point").click();
  await table.click("2-nc-cav");
  const finger = await table.page.locator(".point-marker").elementHandle();
  const before = await finger.getAttribute("transform");
  await table.button("Zoom in").click();
  await expect.poll(() => finger.getAttribute("transform")).not.toBe(before);
});

test("a step that is playing out holds the table back until Skip is pressed", async ({ open }) => {
  const game = await Game.onTurnOne("houter-junction");
  const table = await open(game.link("confederate"), { before: (page) => page.clock.install() });
  await table.awaitDecision();
  await table.page.clock.pauseAt(Date.now() + 600_000);
  const { seq } = await game.playUntil(({ turn }) => turn === 2);
  await expect(table.decision).toContainText("Playing out the orders");
  await table.button("Skip").click();
  await table.catchUp(seq);
  await expect(table.button("Skip")).toBeHidden();
});
