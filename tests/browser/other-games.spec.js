// A turn of each of the other games by pointer, with the moments that are its own.

import { expect, expectAccessible, expectNear, Game, test } from "./support/test.js";

/** Lets the other side pass until a seat is asked something, and brings its table up to date. */
async function untilAsked(game, table, seat, isWanted = () => true) {
  const view = await game.playUntil((view) => view.waiting_for.includes(seat) && isWanted(view), { advised: false });
  await table.catchUp(view.seq);
  await table.awaitDecision();
}

test("San Juan Hill: a unit advances, and the Spanish fire and aim their shells", async ({ open }) => {
  const game = await Game.onTurnOne("san-juan-hill");
  const [american, spanish] = [await open(game.link("american")), await open(game.link("spanish"))];
  await american.awaitDecision();
  const { pieces } = await game.view();
  const rider = Object.keys(pieces).find((id) => pieces[id].formation === "rough-riders");
  await american.drag(rider, { x: 45, y: pieces[rider].y });
  await expect(american.page.locator("[data-ghost]")).toHaveCount(8);
  await american.ready();
  // `sanjuan.move`: 12".
  expectNear((await game.view()).pieces[rider], { x: pieces[rider].x - 12, y: pieces[rider].y });

  await untilAsked(game, spanish, "spanish", ({ phase }) => phase === "spanish_fire");
  await spanish.click(spanish.page.locator(".chip", { hasText: "Kettle Hill Company" }).locator("rect"));
  await spanish.click(rider);
  await spanish.button("Fire: Rough Riders").click();
  expect((await spanish.ready()).orders).toEqual([
    { type: "fire", formation: "kettle-company", target: "rough-riders" },
  ]);

  await untilAsked(game, spanish, "spanish");
  const marks = [
    { x: 55, y: 6 },
    { x: 66, y: 20 },
    { x: 60, y: 30 },
  ];
  await spanish.click(marks[0]);
  await expect(spanish.inspector).toContainText("3 marks");
  for (const mark of marks.slice(1)) await spanish.click(mark);
  await spanish.drag(marks[2], { x: 66, y: 40 });
  await expect(spanish.inspector).toContainText("Americans caught by the shell");
  await expectAccessible(spanish.page);
  const [{ at }] = (await spanish.ready()).orders;
  marks.with(2, { x: 66, y: 40 }).forEach((mark, index) => expectNear(at[index], mark));
  expect((await game.events()).filter(({ type }) => type === "shell")).toHaveLength(3);
});

test("Santiago: a ship is steered, and each shot is aimed at the enemy's side", async ({ open }) => {
  const game = await Game.create("santiago");
  const table = await open(game.link("spanish"));
  await table.awaitDecision();
  await table.drag("teresa", { x: 680, y: 130 });
  await expect(table.page.locator(".reading")).toHaveText("27″");
  expect((await table.ready()).orders).toMatchObject([{ type: "move", piece: "teresa", speed: 3 }]);

  await untilAsked(game, table, "spanish");
  await table.click("teresa");
  const gunnery = table.page.getByRole("region", { name: "Gunnery" });
  await gunnery.getByLabel("Target").selectOption("iowa");
  const funnel = await table.pixelOf(gunnery.locator(".part").nth(2));
  await table.page.mouse.click(funnel.x, funnel.y);
  await gunnery.getByRole("button", { name: "Waterline" }).click();
  await expect(gunnery).toContainText("2 of 5 shots aimed");
  await expectAccessible(table.page);
  const [order] = (await table.ready()).orders;
  expect(order).toMatchObject({ type: "fire", piece: "teresa", target: "iowa" });
  [
    { x: 4.5, y: 1.9 },
    { x: 4.5, y: 0.07 },
  ].forEach((aim, shot) => expectNear(order.aim[shot], aim, 0.05));

  const holed = ({ pieces }) => Object.keys(pieces).find((id) => pieces[id].holes && pieces[id].x !== undefined);
  const view = await game.playUntil(holed);
  await table.catchUp(view.seq);
  const ship = view.pieces[holed(view)];
  await table.page.keyboard.press("Escape");
  await table.button(new RegExp(`^${ship.name}`)).click();
  await expect(table.inspector.locator(".hole")).toHaveCount(ship.holes.length);
});

/** Pauses a period of fire, resumes it and taps the target. Gives the reply to the shot, unless the period closes first. */
async function fireInOnePeriod(game, { page }, gunnery) {
  const isOpen = ({ phase }) => phase === "spanish_fire";
  const fire = async () => {
    await game.ask("host", "/pause", {});
    await expect(gunnery.getByRole("timer")).toHaveText("Paused");
    await page.reload();
    await expect(page.getByText("The game is paused.")).toBeVisible();
    await game.ask("host", "/resume", {});
    await expect(gunnery.getByRole("timer")).toContainText(/Fire! .* loaded/);
    const fired = page.waitForResponse((reply) => reply.url().endsWith("/orders"));
    const [reply] = await Promise.all([fired, gunnery.getByRole("img").click()]);
    if (reply.status() === 409) return undefined;
    await expect(gunnery.locator(".splash, .fresh")).toHaveCount(1);
    return reply.json();
  };
  await game.playUntil(isOpen);
  const closed = expect.poll(async () => isOpen(await game.view()), { timeout: 0 }).toBe(false);
  return Promise.race([fire(), closed]);
}

test("Santiago with live gunnery: a countdown that a pause holds, and then a shot for each tap", async ({ open }) => {
  // A period lasts ten real seconds. If a busy machine misses it, another game is played.
  let table, shot;
  while (!shot) {
    await table?.page.close();
    const game = await Game.create("santiago", { options: { gunnery: "live" } });
    table = await open(game.link("spanish"), { expecting: /status of 409/ });
    await table.awaitDecision();
    shot = await fireInOnePeriod(game, table, table.page.getByRole("region", { name: "Gunnery" }));
  }
  expect(shot.events.filter(({ type }) => type === "shot")).toHaveLength(1);
  await expect(table.decision).toContainText("Waiting for Bea");
});

test("Last Stand Hill: a company is moved by a tap, and another left a standing order", async ({ open }) => {
  // `laststand.relief`: one game in 216 is won before the first order.
  let game;
  do game = await Game.create("last-stand-hill");
  while ((await game.view()).result);
  const table = await open(game.link("cavalry"));
  await table.awaitDecision();
  await table.click("calhoun");
  await expect(table.inspector.getByRole("heading")).toHaveText("L Company");
  await table.button("Move").click();
  await table.click({ x: 48, y: 29 });
  await table.click("yates");
  await table.button("Leave a standing order").click();
  await table.button("Hold").click();
  await expectAccessible(table.page);
  const { orders, seq } = await table.ready();
  expect(orders).toMatchObject([
    { type: "move", formation: "l" },
    { type: "standing_order", formation: "f", duty: "hold" },
  ]);
  expectNear(orders[0].to, { x: 48, y: 29 });
  await table.catchUp(seq);
  await expect(table.page.getByRole("banner")).toContainText("Turn 2");
});

test("Belmont Island: the card is turned, a company marches, and the general steps in", async ({ open }) => {
  const game = await Game.create("belmont-island");
  const table = await open(game.link("british"));
  await untilAsked(game, table, "british");
  const card = (await game.events()).findLast(({ colour }) => colour);
  await expect(table.page.getByRole("img", { name: card.text })).toContainText(new RegExp(card.colour, "i"));
  await table.drag("brouille-1", { x: 18, y: 22 });
  await expect(table.ghost("brouille-1")).toHaveAttribute("transform", /translate\(1[78]/);
  await table.ready();
  expectNear((await game.view()).pieces["brouille-1"], { x: 18, y: 22 });

  // Nearly every game puts the question to one general or the other.
  const isAsked = ({ phase }) => ["shooting", "melee"].includes(phase);
  let [asking, view] = [game, await game.playUntil(isAsked)];
  while (view.result) view = await (asking = await Game.create("belmont-island")).playUntil(isAsked);
  const general = await open(asking.link(view.waiting_for[0]));
  await general.awaitDecision();
  await expect(general.decision).toContainText("step in?");
  await general.button("Step in").click();
  // `belmont.commander`: he is wounded on a 1.
  await expect(general.inspector.getByRole("listitem").filter({ hasText: "is wounded" })).toContainText("17%");
  await expectAccessible(general.page);
  expect((await general.ready()).orders).toMatchObject([{ type: "intervene" }]);
});
