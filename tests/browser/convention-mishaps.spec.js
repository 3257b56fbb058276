// What goes wrong in a hall, as the organiser mends it and the players see it.

import { readFile } from "node:fs/promises";
import { eavesdrop, organise } from "./support/convention.js";
import { expect, expectAccessible, PHONE, test } from "./support/test.js";

const CUT = /ERR_FAILED|ERR_CONNECTION/;

/** Ann plays Bea at table 1, and Cy has the bye. Ann is at her table, on a phone. */
async function annAtHerTable(open, expecting) {
  const desk = await organise(open, ["Ann", "Bea", "Cy"]);
  const slips = await desk.slips();
  const pairing = [{ players: [{ id: slips.Ann.id, side: "confederate" }, { id: slips.Bea.id }] }];
  await desk.ask("/rounds", { scenario: "houter-junction", pairing });
  await desk.turnTo("Tables");
  const ann = await open(slips.Ann.url, { ...PHONE, expecting });
  await ann.page.getByRole("link", { name: "Go to your table" }).click();
  await ann.awaitDecision();
  return { desk, slips, ann };
}

test("a no-show's winner is told, plays when it is taken back, and sees a later correction", async ({ open }) => {
  const { desk, ann } = await annAtHerTable(open);
  const noShow = async () => {
    await desk.press("No-show", desk.row("Table 1"));
    await desk.dialog.getByLabel("Drop them").check();
    await desk.confirm("Bea did not come");
    await expect(ann.decision).toContainText(/Confederates: victory.*Bea did not come/);
  };
  await noShow();
  await expect(ann.decision.getByRole("link", { name: "On to the next round" })).toBeVisible();
  await expect(ann.page.getByText("The game is paused")).toHaveCount(0);
  await expectAccessible(ann.page);

  await desk.press("Take back", desk.row("Table 1"));
  await expect(desk.dialog.getByLabel("Bring Bea back")).toBeChecked();
  await desk.confirm("Take it back");
  await expect(desk.next).toContainText("Round 1 is being played");
  await expect(desk.row("Table 1")).not.toContainText("dropped out");
  await ann.awaitDecision();
  await ann.ready();

  await noShow();
  await desk.callTime(1);
  await expect(ann.page.getByText("The battle report")).toBeVisible();
  await expect(ann.decision).toContainText("Confederates: victory");
  await desk.press("Correct", desk.row("Table 1"));
  await desk.dialog.getByLabel("Both lost").check();
  await desk.dialog.getByLabel("The reason").fill("Ann left too.");
  await desk.confirm("Record the result");
  await expect(ann.decision).toContainText(/Both sides lose.*Ann left too/);
  await ann.page.getByRole("link", { name: "Sandtable home" }).click();
  await expect(ann.page.getByRole("link", { name: "Round 1, table 1" })).toContainText("Both lost");
});

test("a bye is forfeited and given back", async ({ open }) => {
  const { desk, slips } = await annAtHerTable(open);
  const cy = (await open(slips.Cy.url, PHONE)).page.getByRole("main");
  await desk.press("Correct the bye");
  await expectAccessible(desk.page);
  await desk.confirm("Forfeit the bye");
  await expect(desk.panel).toContainText("Bye: Cy, forfeited. Ruling: Cy did not come.");
  await expect(cy).toContainText(/Your bye in round 1 is forfeited.*with 0 points/);
  await desk.press("Correct the bye");
  await desk.confirm("Give it back");
  await expect(cy).toContainText(/You have the bye in round 1.*with 3 points/);
});

test("a slip that is opened on another device is announced at the table, and listed", async ({ open }) => {
  const { slips, ann } = await annAtHerTable(open);
  await open(slips.Ann.url);
  await expect(ann.page.getByRole("alert").filter({ hasText: "The slip of Ann" })).toBeInViewport();
  // Her own phone has it already, so this is no third opening.
  await ann.page.goto(slips.Ann.url);
  const slip = ann.page.getByRole("region", { name: "Your slip" });
  await expect(slip.getByRole("listitem")).toHaveText([/Opened again \(2nd\)$/, /Opened$/]);
  await expect(slip).toContainText("ask the organiser for a new slip");
  await expectAccessible(ann.page);
});

test("the players of a deleted round are led to their new tables", async ({ open }) => {
  const { desk, ann } = await annAtHerTable(open, /status of 404/);
  const heading = ann.page.getByRole("heading", { level: 1 });
  await desk.press("Delete round 1…");
  await desk.confirm("Delete round 1");
  await expect(heading).toHaveText("This round has been cancelled");
  await expectAccessible(ann.page);
  await ann.page.reload();
  await ann.page.getByRole("link", { name: "Find my table" }).click();
  await desk.ask("/players", { name: "Di" });
  await desk.ask("/rounds", { scenario: "santiago" });
  await expect(ann.page.getByRole("region", { name: "Now" })).toContainText("Round 1 · Santiago");
});

test("a network cut in the middle of a swap does not lose the draft", async ({ open }) => {
  const desk = await organise(open, ["Ann", "Bea", "Cy", "Di"], { expecting: CUT });
  await desk.pair(1, (form) => form.getByLabel("Pairing").selectOption("hand"));
  let writes = 0;
  await desk.page.route("**/v1/conventions/**", (route) =>
    route.request().method() !== "GET" && writes++ > 0 ? route.abort() : route.continue(),
  );
  const pairs = async () => (await desk.round()).tables.map(({ names }) => names.toSorted().join());
  await desk.swap("Bea", "Cy");
  expect(await pairs()).toEqual(["Ann,Cy", "Bea,Di"]);
  await desk.swap("Cy", "Di");
  await expect(desk.panel).toContainText("cannot be reached");
  expect(await pairs()).toEqual(["Ann,Cy", "Bea,Di"]);
});

test("the pages are sent only what has changed, and rank the players as the server does", async ({ open }) => {
  const heard = eavesdrop();
  const desk = await organise(open, ["Ann", "Bea", "Cy", "Di", "Ed", "Flo", "Gus"], { before: heard.listen });
  await desk.turnTo("Standings");
  const views = async () => (await heard.all()).match(/"type":"view"/g).length;
  const before = await views();
  for (const number of [1, 2]) {
    await desk.ask("/rounds", { scenario: "houter-junction" });
    for (const table of (await desk.round()).tables.slice(1))
      await (await desk.gameAt(table)).ask("union", "/concede", {});
    await desk.ask(`/rounds/${number}/end`, {});
    const { standings } = await desk.ask("/standings");
    await expect
      .poll(async () => (await desk.cells()).map(([rank, name, , points]) => [Number(rank), name, Number(points)]))
      .toEqual(standings.map(({ rank, name, points }) => [rank, name, points]));
  }
  expect(await views()).toBe(before);
});

test("a draft of an upload that this device does not have is paired again with the convention's copy", async ({
  open,
}) => {
  const desk = await organise(open, ["Ann", "Bea"]);
  const body = await readFile("scenarios/examples/ford-at-anse-noire.toml");
  const request = { method: "POST", headers: { "Content-Type": "application/toml" }, body };
  const upload = await (await fetch(`${desk.server}/v1/scenarios`, request)).json();
  await desk.ask("/rounds", { scenario: upload.id, draft: true });
  await desk.page.reload();
  await expect(desk.panel).toContainText(upload.name);
  await desk.press("Pair again");
  await desk.confirm("Show the pairings");
  expect((await desk.round()).scenario).toBe(upload.id);
});
