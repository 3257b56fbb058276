// What `try` asks of a release. Each step needs something that must have been compiled into the binary.

import { writeFileSync } from "node:fs";
import { expect, Game, sharedUrl, test } from "../tests/browser/support/test.js";

const PNG_SIGNATURE = "89504e47";

test("a person plays the computer, from the home page to the end", async ({ open }) => {
  const table = await open(`${sharedUrl()}/`);
  const { page } = table;
  await table.button("Play the computer as the Union").click();
  await page.waitForURL(/\/games\//);
  const game = Game.at(sharedUrl(), new URL(page.url()).pathname.split("/").pop());

  for (let view; !(view = await game.view()).result;) {
    await table.catchUp(view.seq);
    // The computer goes first, so that none of its steps is played out over the person's decision.
    if (view.waiting_for.join() !== "union") {
      await expect.poll(async () => (await game.view()).seq).toBeGreaterThan(view.seq);
      continue;
    }
    await table.suggest();
    await table.ready();
  }

  const { seq, result } = await game.view();
  await table.catchUp(seq);
  await expect(table.decision).toContainText(result.text);
  expect((await (await page.request.get(`${game.path}/board.png`)).body()).toString("hex", 0, 4)).toBe(PNG_SIGNATURE);
  writeFileSync(process.env.SANDTABLE_TEST_RECORD, await (await page.request.get(`${game.path}/record`)).body());
});

test("the rules and the reference are served", async ({ open }) => {
  const { page } = await open(`${sharedUrl()}/rules/common`);
  await page.getByRole("link", { name: "Houter Junction" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Houter Junction");
  await page.goto(`${sharedUrl()}/docs`);
  await expect(page.getByText("/v1/games/{id}/orders/check")).toBeVisible();
});
