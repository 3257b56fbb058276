// An organiser runs 23 players through three rounds, over plain HTTP, at an address that the browser does not trust.

import { readFile } from "node:fs/promises";
import config from "../../playwright.config.js";
import { Convention, eavesdrop, HALL } from "./support/convention.js";
import { Server } from "./support/server.js";
import { expect, expectAccessible, PHONE, test } from "./support/test.js";

test.use({ launchOptions: { ...config.use.launchOptions, args: [`--host-resolver-rules=MAP ${HALL} 127.0.0.1`] } });

const [ZOE, MARKUP, FORMULA, LATE] = ["Zoë O’Brien", "<img src=x>", "=1+1", "Latimer Late"];
const OTHERS = `Ann Abbott,Bea Baker,Cy Carter,Di Dawson,Ed Ellis,Flo Fisher,Gus Grant,Hal Hughes,Ida Irwin,Jo Jarvis,\
Kit Kemp,Lou Lambert,Max Müller,Ned Norris,Oli Owen,Pat Price,Quin Quayle,René Roux,Sam Shaw,Tess Turner`.split(",");
const NAMES = [ZOE, MARKUP, FORMULA, ...OTHERS];
const NEWS = "Lunch is at one. <b>Leave your phones on.</b>";
const EXPECTED = /status of 4(01|22)|ERR_CONNECTION|ERR_EMPTY_RESPONSE|WebSocket connection/;
/** As JSON, and as the heading of a map. */
const SECRETS = [/"cargo":\d/, /"confederate":\d/, /Score:[^<]*confederate \d/];

/** As a spreadsheet saves it on Windows in much of Europe. */
function spreadsheet(names) {
  const rows = names.map((name, index) => ` ${name.replace(/( |$)/, " ;")};${["Leeds", "York", ""][index % 3]};yes`);
  const lines = ["Spring Open entries;;;", ";;;", "FIRST NAME;last name;Club;Paid", ...rows, ";;;"];
  const text = lines.join("\r\n").replaceAll("’", "\x92").replace("<img ;src", "<img;src");
  return { name: "entries.csv", mimeType: "text/csv", buffer: Buffer.from(text, "latin1") };
}

let server;
test.beforeEach(async () => (server = await new Server().start()));
test.afterEach(() => server.remove());

test("23 players and a latecomer play three rounds", async ({ open }) => {
  const local = server.url;
  const hall = local.replace("127.0.0.1", HALL);
  const restart = async (meanwhile) => {
    await server.stop();
    await meanwhile?.();
    await server.start("--public-url", hall);
    server.url = local;
  };
  await restart();
  const [dashboardHeard, projectorHeard] = [eavesdrop(), eavesdrop()];
  const { page } = await open(/\S+#key=\S+/.exec(server.printed)[0], {
    expecting: EXPECTED,
    before: dashboardHeard.listen,
  });
  const phones = {};
  const now = (name) => phones[name].page.getByRole("region", { name: "Now" });
  const scan = async (name, url) => (phones[name] = await open(url, { ...PHONE, expecting: EXPECTED }));
  let desk, projector, round;

  /** Points as the requirement gives them, tallied here as the story goes. */
  const points = Object.fromEntries([...NAMES, LATE].map((name) => [name, 0]));
  const concede = async (table, loser = 1) => {
    await (await desk.gameAt(table)).ask(table.players[loser].side, "/concede", {});
    points[table.names[1 - loser]] += 3;
  };
  const unfinished = async () => (await desk.round()).tables.filter(({ result }) => !result);

  await test.step("the owner creates it", async () => {
    await expect(page).toHaveURL(`${hall}/new`);
    await page.getByRole("link", { name: "Sandtable" }).click();
    await page.getByRole("link", { name: "Run a convention" }).click();
    await page.getByLabel("The convention's name").fill("Spring Open");
    await expectAccessible(page);
    await page.getByRole("button", { name: "Create it" }).click();
    desk = await Convention.behind(page, local);
    await expect(page).toHaveURL(`${hall}/conventions/${desk.id}/organise`);
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await expect(desk.next).toContainText("Add the players");
    await expect(page.getByText("Phones cannot reach")).toHaveCount(0);
  });

  await test.step("a faulty roster is refused by row, and a messy one is read", async () => {
    const file = page.getByLabel("Choose a spreadsheet");
    await file.setInputFiles(spreadsheet([...NAMES.slice(0, 6), "Ann Abbott", "#REF!"]));
    await expect(desk.dialog.getByRole("listitem")).toHaveText([/^Row 10 .*Ann Abbott.*row 7/, /^Row 11 /]);
    await expectAccessible(page);
    expect((await desk.ask()).players).toEqual([]);
    await desk.confirm("Cancel");
    await file.setInputFiles(spreadsheet(NAMES));
    await desk.confirm("Load these players");
    await expect(desk.panel).toContainText("23 players, 0 checked in");
    expect((await desk.cells("th")).flat().sort()).toEqual(NAMES.toSorted());
    await expect(desk.row(ZOE)).toContainText("Leeds");
  });

  await test.step("slips are printed, and players check in", async () => {
    const [slips] = await Promise.all([page.waitForEvent("popup"), page.getByText("Print the slips").click()]);
    await expect(slips.getByRole("article").getByRole("img")).toHaveCount(23);
    await expectAccessible(slips);
    const pdf = await slips.pdf({ format: "A4" });
    expect(pdf.toString("latin1").match(/\/Type \/Page\b/g), "eight to a page").toHaveLength(3);
    for (const name of [ZOE, MARKUP]) {
      const slip = slips.getByRole("article", { name });
      await expect(slip).toContainText("Spring Open");
      await scan(name, await slip.getByText(hall).textContent());
      await expect(phones[name].page.getByRole("heading", { level: 1 })).toHaveText(name);
      await expect(now(name)).toContainText("You are checked in");
      expect(phones[name].page.url()).not.toContain("#");
    }
    await slips.close();
    await expect(desk.row(ZOE)).toContainText("Checked in");
    await expect(desk.next).toContainText("2 of 23");
    const screen = { viewport: { width: 1920, height: 1080 }, expecting: EXPECTED, before: projectorHeard.listen };
    projector = (await open(desk.projector, screen)).page;
    await expect(projector.getByRole("heading", { name: "2 of 23 checked in" })).toBeVisible();
    await expectAccessible(projector);
    await expectAccessible(page);
  });

  await test.step("round 1 is reviewed, changed by hand and started", async () => {
    await desk.pair(1, async (form) => {
      await form.getByLabel("Players may ask the computer").check();
      await form.getByLabel("Play against a clock").check();
      await form.getByLabel("Time for each decision").fill("30");
      await expectAccessible(page);
    });
    const places = () => desk.cells("td:nth-child(-n+3) button");
    const put = async (name, row, column = 0) => {
      const there = (await places())[row][column];
      if (there !== name) await desk.swap(name, there);
    };
    await put(ZOE, 0, 1);
    await put(MARKUP, 0, 0);
    await put(FORMULA, 11);
    await desk.press("Swap sides", desk.row("1"));
    await expect.poll(async () => (await places())[0]).toEqual([ZOE, MARKUP]);
    await expectAccessible(page);
    await expect(projector.getByRole("main")).not.toContainText(/Round|Table \d/);
    await expect(now(ZOE)).toContainText("You are checked in");

    const reviewed = await places();
    round = await desk.start(1);
    expect([...round.tables.map(({ names }) => names), [round.bye]]).toEqual(reviewed);
    expect(round).toMatchObject({ bye: FORMULA, advice: true, clock: { seconds: 1800 } });
    await expect(desk.row("Table 1")).toContainText(/Setting up.*\d:\d\d Zoë O’Brien\d\d:\d\d left/);
    await expect(now(ZOE)).toContainText(`Table 1You play Confederates against ${MARKUP}`);
    await expectAccessible(phones[ZOE].page);
    await scan(FORMULA, (await desk.slips())[FORMULA].url);
    await expect(now(FORMULA)).toContainText("You have the bye in round 1");
  });

  await test.step("a latecomer is seated against the bye", async () => {
    await desk.turnTo("Players");
    await desk.press("Add a player");
    await desk.dialog.getByLabel("Name").fill(LATE);
    await desk.confirm("Add them");
    await expect(desk.dialog.getByRole("img", { name: `${LATE}'s link` })).toBeVisible();
    await expectAccessible(page);
    const [slip] = await Promise.all([page.waitForEvent("popup"), page.getByText("Print this slip").click()]);
    await expect(slip.getByRole("article")).toHaveText([/^Latimer Late/]);
    await slip.close();
    await desk.press("Close");
    await desk.press("Seat a latecomer");
    await desk.confirm("Seat them");
    await expect(now(FORMULA)).toContainText(/Table 12.*against Latimer Late/);
    await phones[FORMULA].page.close();
  });

  await test.step("a table plays, and neither the dashboard nor the projector is told its secrets", async () => {
    const [union, game] = [phones[MARKUP], await desk.gameAt(round.tables[0])];
    await game.ask("confederate", "/orders", await game.ask("confederate", "/suggestion"));
    await expect(desk.row("Table 1")).toContainText(/\d:\d\d <img src=x>/);
    await union.page.getByRole("link", { name: "Go to your table" }).click();
    await union.awaitDecision();
    await union.ready();
    await expect(desk.row("Table 1")).toContainText("Turn 1 of 16");
    await union.page.goBack();

    const { seq } = await game.playUntil(({ turn }) => turn === 2);
    await expect(desk.row("Table 1")).toContainText("Turn 2 of 16");
    const map = projector.getByRole("img", { name: "The map of table 1", exact: true });
    await expect(map).toHaveAttribute("src", new RegExp(`at=${seq}$`));
    await map.evaluate((image) => image.decode());
    await expectAccessible(projector);
    await expectAccessible(page);

    const view = await game.view("confederate");
    expect(view.pieces["depot"].cargo, "some has been loaded").toBeLessThan(55);
    const headers = { Authorization: `Bearer ${game.seat("confederate").token}` };
    const confederates = JSON.stringify(view) + (await (await fetch(`${game.path}/board.svg`, { headers })).text());
    const [organisers, everyones] = [await dashboardHeard.all(), await projectorHeard.all()];
    expect(organisers).toContain('"turn":2');
    expect(everyones).toContain("Turn 2 of 16");
    for (const secret of SECRETS) {
      expect(confederates).toMatch(secret);
      expect(secret.exec(organisers + everyones)?.[0]).toBeUndefined();
    }
    expect(everyones).not.toMatch(/st_[a-z]+_/);
  });

  await test.step("a lost slip is replaced", async () => {
    await desk.turnTo("Players");
    await desk.press("Lost slip", desk.row(ZOE));
    await desk.confirm("Make a new slip");
    const url = await desk.dialog.getByLabel("Player's link", { exact: true }).inputValue();
    await desk.press("Close");
    await expect(phones[ZOE].page.getByRole("main")).toContainText(/slip has been replaced.*Ask the organiser/);
    await expectAccessible(phones[ZOE].page);
    await phones[ZOE].page.goto(url);
    await expect(now(ZOE)).toContainText("Table 1");
  });

  await test.step("one player is handed to the computer, and another never comes", async () => {
    await desk.turnTo("Tables");
    const link = desk.row("Table 2").getByRole("link");
    const [host] = await Promise.all([page.context().waitForEvent("page"), link.click()]);
    await host.getByRole("button", { name: "Host", exact: true }).click();
    await host.getByRole("tab", { name: "Seats" }).click();
    const seat = host.getByRole("listitem", { name: /^Confederate/ });
    await seat.getByLabel("Hand to").selectOption({ label: "The computer (recruit)" });
    await seat.getByRole("button", { name: "Hand over" }).click();
    await expect(desk.row("Table 2")).toContainText(`${round.tables[1].names[0]}the computer is playing`);
    await expect(desk.row("Table 2").locator("td:has(.wait)")).toContainText(round.tables[1].names[1]);
    await host.close();

    const [absent, winner] = round.tables[2].names;
    await desk.press("No-show", desk.row("Table 3"));
    await expectAccessible(page);
    await desk.confirm(`${absent} did not come`);
    await expect(desk.row("Table 3")).toContainText(`${winner} wonRuling: ${absent} did not come.`);
    points[winner] += 3;
  });

  await test.step("the hall pauses for lunch, and the server restarts meanwhile", async () => {
    await desk.press("Pause all");
    await expect(desk.next).toContainText("Round 1 is paused");
    await expect(page.getByText("Longest waits")).toBeHidden();
    await desk.press("Announce…");
    await desk.dialog.getByRole("textbox").fill(NEWS);
    await restart(async () => {
      for (const each of [page, phones[ZOE].page]) await expect(each.getByText("cannot be reached")).toBeVisible();
      await expect(projector.getByText("Waiting for the server")).toBeVisible();
    });
    await desk.confirm("Announce");
    for (const each of [projector, phones[ZOE].page]) await expect(each.getByText(NEWS)).toBeVisible();
    await expect(projector.getByText("Play is paused")).toBeVisible();
    await expectAccessible(projector);
    await expect(page.getByText("cannot be reached")).toHaveCount(0);
    await expect(desk.row("Table 1")).toContainText(/Turn 2 of 16.*Paused/);
    await desk.press("Resume all");
    await expect(desk.row("Table 1")).toContainText(/\d\d:\d\d left/);
    await expect(projector.getByText("Play is paused")).toHaveCount(0);
  });

  const first = round;
  await test.step("time is called on the last table", async () => {
    for (const table of await unfinished()) if (table.number !== 4) await concede(table);
    await expect(desk.next).toContainText("11 of 12 tables");
    await desk.callTime(1);
    // Nobody has scored there, and equal scores are a draw.
    await expect(desk.row("Table 4")).toContainText("Drawn");
    for (const name of first.tables[3].names) points[name] += 1;
    await expect(now(ZOE)).toContainText("Round 1: you won");
    await expect(now(MARKUP)).toContainText("Round 1: you lost");
  });

  const leaver = first.tables[2].names[0];
  await test.step("round 2 is paired without a drop-out, and a result of round 1 is corrected", async () => {
    await desk.turnTo("Players");
    await desk.press("Drop out", desk.row(leaver));
    await expect(desk.row(leaver)).toContainText("Dropped out");
    await desk.pair(2);
    await expect(desk.panel).not.toContainText("Rematch");
    round = await desk.start(2);
    expect(round.tables).toHaveLength(11);
    expect(round.tableOf(leaver)).toBeUndefined();
    expect(points[round.bye], "the bye goes to the foot of the standings").toBe(0);
    points[round.bye] += 3;
    await expect(now(ZOE)).toContainText(`Round 2 · Houter JunctionTable ${round.tableOf(ZOE).number}You play`);

    await desk.press("Round 1");
    await desk.press("Correct", desk.row("Table 1"));
    await desk.dialog.getByLabel(`${MARKUP} won`).check();
    await desk.dialog.getByLabel("The reason").fill("Conceded by mistake.");
    await expectAccessible(page);
    await desk.confirm("Record the result");
    await expect(desk.row("Table 1")).toContainText(`${MARKUP} wonRuling: Conceded by mistake.`);
    [points[ZOE], points[MARKUP]] = [points[ZOE] - 3, points[MARKUP] + 3];
    await expect(phones[ZOE].page.getByRole("main")).toContainText(/Round 1: you lost.*ruling: Conceded by mistake/);
    for (const table of round.tables) await concede(table, table.number % 2);
  });

  await test.step("round 3 takes the drop-out back, and the same slip leads to its table", async () => {
    await desk.turnTo("Players");
    await desk.press("Bring back", desk.row(leaver));
    await expect(desk.panel).not.toContainText("Dropped out");
    await desk.pair(3);
    round = await desk.start(3);
    expect(round.tables).toHaveLength(12);
    await expect(now(ZOE)).toContainText("Round 3");
    await phones[ZOE].page.getByRole("link", { name: "Go to your table" }).click();
    await expect(phones[ZOE].page).toHaveURL(`${hall}/games/${round.tableOf(ZOE).game}`);
    await phones[ZOE].page.goto(`${hall}/`);
    await phones[ZOE].page.getByRole("link", { name: `Spring Open Playing as ${ZOE}` }).click();
    for (const table of round.tables) await concede(table);
    await expect(desk.next).toContainText("Round 3 is over");
  });

  await test.step("the standings are shown, and saved", async () => {
    await desk.press("See the standings");
    const rows = await desk.cells();
    expect(Object.fromEntries(rows.map(([, name, , scored]) => [name, Number(scored)]))).toEqual(points);
    expect(rows.map((row) => Number(row[3]))).toEqual(Object.values(points).sort((one, other) => other - one));
    await expectAccessible(page);
    await expect(phones[ZOE].page.getByRole("main")).toContainText(new RegExp(`with ${points[ZOE]} points`));
    await expectAccessible(phones[ZOE].page);
    await expect(projector.locator(".standings li").first()).toHaveText(`1${rows[0][1]}${rows[0][3]}`);
    await expectAccessible(projector);

    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download as CSV").click()]);
    const lines = (await readFile(await download.path(), "utf8")).trim().split("\r\n");
    expect(lines.slice(1).map((line) => line.split(",")[2])).toEqual(rows.map(([, name]) => name.replace(/^=/, "'=")));

    await desk.turnTo("Log");
    await expect(desk.panel).toContainText(/Conceded by mistake.*Lunch is at one.*did not come/);
    await expectAccessible(page);
    for (const each of [page, projector, phones[MARKUP].page])
      await expect(each.locator('img[src="x"], b')).toHaveCount(0);
  });
});
