// A player's own scenario: from the home page to the table.

import { readFileSync } from "node:fs";
import { expect, expectAccessible, PHONE, sharedUrl, test } from "./support/test.js";

const LESSON = readFileSync("scenarios/examples/first-train-out.toml", "utf8");
const NAME = `<img src=x onerror="alert(1)"> Zoë`;

function choose(page, text) {
  const file = { name: "mine.toml", mimeType: "text/plain", buffer: Buffer.from(text) };
  return page.getByLabel("Upload a scenario").setInputFiles(file);
}

test("a scenario is refused by line, mended, played and removed", async ({ open }) => {
  const table = await open(`${sharedUrl()}/`, { expecting: /status of 422/ });
  const { page } = table;
  const own = page.getByRole("region", { name: "My scenarios" });
  const lineOf = (words) => LESSON.split("\n").findIndex((line) => line.includes(words)) + 1;
  await choose(page, LESSON.replace("blurb =", "blurp =").replace(/needed = \d+/, "needed = 999"));
  await expect(own.getByRole("listitem")).toHaveText([
    new RegExp(`^Line ${lineOf("blurb =")}: .*did you mean .blurb`),
    new RegExp(`^Line ${lineOf("needed =")}: .*999`),
  ]);
  await expectAccessible(page);

  await choose(page, `\ufeff${LESSON.replace('"First Train Out"', `'${NAME}'`).replaceAll("\n", "\r\n")}`);
  const card = own.getByRole("article", { name: NAME });
  await expect(card.getByRole("heading")).toHaveText(NAME);
  await expect(own.getByRole("listitem")).toHaveCount(0);
  await page.waitForFunction(() => [...document.images].every((image) => image.naturalWidth > 0));
  await expectAccessible(page);

  await card.getByRole("button", { name: "Play the computer as the Union" }).click();
  await table.catchUp(2);
  await expect(table.decision).toContainText("Choose where each brigade marches on");
  await page.getByRole("link", { name: "Sandtable home" }).click();
  page.once("dialog", (dialog) => dialog.accept());
  await card.getByRole("button", { name: "Remove" }).click();
  await expect(card).toHaveCount(0);
  await page.reload();
  await expect(page.getByRole("region", { name: "My games" }).getByRole("link")).toContainText(NAME);
});

test("an upload is played with a friend, whose device has never seen it, even once it is removed", async ({ open }) => {
  const host = await open(`${sharedUrl()}/`, { permissions: ["clipboard-read", "clipboard-write"] });
  await choose(host.page, LESSON);
  await host.page.getByRole("article", { name: "First Train Out" }).getByText("Play with friends").click();
  await expect(host.page.getByRole("radio", { name: "First Train Out" })).toBeChecked();
  await host.button("Create the game").click();
  await host.button("Copy: Invite link: Union").click();
  const link = await host.page.evaluate(() => navigator.clipboard.readText());
  await host.page.goto(`${sharedUrl()}/`);
  host.page.once("dialog", (dialog) => dialog.accept());
  await host.button("Remove").click();
  await expect(host.page.getByRole("article", { name: "First Train Out" })).toHaveCount(0);

  const guest = await open(link, PHONE);
  await expect(guest.page.getByRole("main")).toContainText("First Train Out");
  await expect.poll(() => guest.page.locator("img.banner").evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
});

test("a scenario's file that cannot be read is said to be so", async ({ open }) => {
  const { page } = await open(`${sharedUrl()}/`);
  // As when the file is deleted between being chosen and being read.
  await page.evaluate(() => {
    File.prototype.arrayBuffer = () => Promise.reject(new DOMException("gone", "NotFoundError"));
  });
  await choose(page, LESSON);
  await expect(page.getByRole("region", { name: "My scenarios" })).toContainText("That file cannot be read.");
});
