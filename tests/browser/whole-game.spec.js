// Two people play all of Houter Junction from their invites, and the Union's device never learns where the cargo is.

import { expect, expectAccessible, Game, test } from "./support/test.js";

const SECRET_EVENTS = ["loaded", "delivered", "cargo_lost"];
const REVEALING = ["captured", "destroyed"];

/** Everything that a page is sent, in order. */
function wiretap(heard) {
  return (page) => {
    page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => heard.push(payload)));
    page.on("response", (reply) => reply.url().includes("/v1/games") && heard.push(reply.text()));
  };
}

/** The secrets in messages from before the end. A count is public on dropped cargo, and once its holder is lost. */
function secretsIn(messages) {
  const [found, revealed] = [[], new Set()];
  const search = (value, name) => {
    if (typeof value !== "object" || value === null) return;
    if (REVEALING.includes(value.status) || value.kind === "dropped_cargo") revealed.add(name);
    if ("cargo" in value && !revealed.has(name)) found.push(`the cargo of ${name}`);
    if (name === "score" && "confederate" in value) found.push("the Confederate score");
    if (SECRET_EVENTS.includes(value.type) || "onto" in value) found.push(JSON.stringify(value));
    if (value.type === "roll" && /^houter\.(loading|train-hit\.cargo)$/.test(value.rule)) found.push(value.text);
    for (const [key, inner] of Object.entries(value)) search(inner, key);
  };
  const end = messages.findIndex((text) => text.includes('"type":"result"'));
  expect(end).toBeGreaterThan(30);
  for (const text of messages.slice(0, end).filter((each) => each.startsWith("{"))) search(JSON.parse(text));
  return found;
}

/** The counts on a page's labels, and any list of contraband. */
function countsShown({ page }) {
  return page.evaluate(() => [
    ...[...document.querySelectorAll("text.count")].map((count) => count.parentNode.dataset.label),
    ...[...document.querySelectorAll('[aria-label="Contraband"]')].map(() => "contraband"),
  ]);
}

async function takeSeat(open, game, side, name, heard) {
  const table = await open(game.seat(side).url, { before: wiretap(heard) });
  await table.page.getByLabel("Your name").fill(name);
  await table.button("Take this seat").click();
  await expect(table.decision).toBeVisible();
  return table;
}

test("a whole game in two browsers keeps the cargo from the Union until the end", async ({ open }) => {
  const game = await Game.create("houter-junction", { seats: undefined });
  const heard = { confederate: [], union: [] };
  const tables = {
    confederate: await takeSeat(open, game, "confederate", "Ann", heard.confederate),
    union: await takeSeat(open, game, "union", "Bea", heard.union),
  };
  expect(await countsShown(tables.confederate)).toEqual(expect.arrayContaining(["depot", "train", "contraband"]));

  for (let view; !(view = await game.view()).result;) {
    for (const table of Object.values(tables)) await table.catchUp(view.seq);
    const isPublic = (id) => view.pieces[id]?.cargo !== undefined;
    expect((await countsShown(tables.union)).filter((id) => !isPublic(id))).toEqual([]);
    await expect(tables.union.page.locator('[data-side="confederate"]')).toHaveText("Confederates ?");
    const table = tables[view.waiting_for[0]];
    await table.suggest();
    await table.ready();
  }

  const { seq, result, score, dice } = await game.view();
  await tables.union.catchUp(seq);
  await expect(tables.union.decision).toContainText(result.text);
  await expect(tables.union.page.locator('[data-side="confederate"]')).toHaveText(`Confederates ${score.confederate}`);
  const ending = tables.union.page.getByRole("region", { name: "The end" });
  await expect(ending).toContainText(dice.seed);
  await expect(ending).toContainText(/Train\s*.*(with \d+|decoy)/);
  await expectAccessible(tables.union.page);

  expect(secretsIn(await Promise.all(heard.union))).toEqual([]);
  const known = secretsIn(await Promise.all(heard.confederate));
  expect(known).toEqual(expect.arrayContaining(["the cargo of depot", "the Confederate score"]));

  await test.step("and the slider goes back through it", async () => {
    const { page } = tables.union;
    await page.getByRole("slider", { name: "Replay" }).fill("3");
    await expect(page.getByRole("banner")).toContainText("Turn 2 of 16");
    await tables.union.button("Play on").click();
    await expect(page.getByRole("banner")).toContainText("Turn 3 of 16");
    await tables.union.button("Back to now").click();
    await expect(ending).toBeVisible();
  });
});
