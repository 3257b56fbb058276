// A seat and its orders, when tabs, devices, the host or the server change things under the page.

import { call } from "./support/game.js";
import { Table } from "./support/table.js";
import { expect, expectAccessible, Game, PHONE, sharedUrl, test } from "./support/test.js";

async function inNewTab({ page }, url) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return new Table(tab);
}

test("a reload keeps a tab's seat, though another tab has taken the enemy's", async ({ open }) => {
  const game = await Game.onTurnOne("houter-junction");
  const first = await open(game.link("confederate"));
  await first.awaitDecision();
  await (await inNewTab(first, game.link("union"))).awaitDecision();
  await first.page.reload();
  await expect(first.decision).toContainText("Also deciding: Bea");
});

test("leaving a void tab keeps the seat that another tab has taken afresh", async ({ open }) => {
  const game = await Game.onTurnOne("houter-junction");
  const old = await open(game.link("confederate"), { expecting: /status of 401/ });
  await old.awaitDecision();
  const { url } = await game.ask("host", "/seats/confederate/reissue", {});
  await expect(old.page.getByRole("main")).toContainText("no longer works");
  const fresh = await inNewTab(old, url);
  await fresh.page.getByLabel("Your name").fill("Ann");
  await fresh.button("Take this seat").click();
  await fresh.awaitDecision();
  await old.button(/Watch the game|Go to my own seat/).click();
  await old.awaitDecision();
});

test("orders sent from another device are the ones to change", async ({ open }) => {
  const game = await Game.onTurnOne("houter-junction");
  const table = await open(game.link("confederate"));
  await table.awaitDecision();
  await game.order("confederate", [{ type: "move", piece: "train" }]);
  await table.button("Change my orders").click();
  await table.awaitDecision();
  expect((await table.ready()).orders).toMatchObject([{ type: "move", piece: "train" }]);
});

test("a team-mate's units come with their menus and saved orders, and go again", async ({ open }) => {
  const seats = [
    { side: "confederate", claim: true, commands: ["tolliver", "pruitt", "quartermaster"] },
    { side: "confederate", claim: true, commands: ["marchand", "railroad"] },
    { side: "union", claim: true },
  ];
  const game = await Game.onTurnOne("houter-junction", { seats });
  const table = await open(game.link("confederate-1"));
  await table.awaitDecision();
  await game.order("confederate-2", [{ type: "move", piece: "train" }]);
  const assign = async (seat) => {
    const asked = table.page.waitForResponse((reply) => reply.url().endsWith("/choices"));
    await game.ask("host", "/seats/confederate-2/assign", { to_seat: seat });
    await asked;
    await table.awaitDecision();
  };

  await assign("confederate-1");
  await table.drag("2-nc-cav", { x: 38, y: 14 });
  expect((await table.ready()).orders).toMatchObject([{ piece: "train" }, { piece: "2-nc-cav" }]);
  await assign("confederate-2");
  expect((await table.ready()).orders).toEqual([]);
});

test("the menus come after a spell in which the server refused them", async ({ open }) => {
  const game = await Game.onTurnOne("houter-junction");
  const refuse = (route) => route.fulfill({ status: 503, json: { code: "unavailable", status: 503, detail: "Away." } });
  const before = (page) => page.route("**/choices", refuse, { times: 3 });
  const table = await open(game.link("confederate"), { before, expecting: /status of 503/ });
  await table.awaitDecision();
  await expect(table.page.getByText("Away.")).toBeHidden();
});

test("a game that was deleted while the page was offline says so", async ({ open }) => {
  const game = await Game.onTurnOne("houter-junction");
  const table = await open(game.link("confederate"), {
    expecting: /ERR_INTERNET|WebSocket connection|status of 40[14]/,
  });
  await table.awaitDecision();
  await table.page.context().setOffline(true);
  await expect(table.page.getByText("Connection lost")).toBeVisible();
  await fetch(game.path, { method: "DELETE", headers: { Authorization: `Bearer ${game.created.host_token}` } });
  await table.page.context().setOffline(false);
  await expect(table.page.getByRole("main")).toContainText(/no such game|no longer works/);
});

test("quiet hours are shown, and the countdown keeps the server's time on a device that is a day slow", async ({
  open,
}) => {
  const hour = (ahead) => new Date(Date.now() + ahead * 3_600_000).toISOString().slice(11, 16);
  const quiet = { from: hour(-1), to: hour(2), zone: "UTC" };
  const game = await Game.create("houter-junction", {
    clock: { seconds: 1800, on_timeout: "hold", quiet_hours: quiet },
  });
  const before = (page) => page.clock.setSystemTime(Date.now() - 86_400_000);
  const table = await open(game.link("confederate"), { before });
  await expect(table.decision.getByRole("timer")).toHaveText(
    new RegExp(`^2 h 2\\d min left.*Quiet hours until ${quiet.to}`),
  );
});

test("the host renames a game, and deletes it", async ({ open }) => {
  const game = await Game.create("houter-junction");
  const expecting = /status of 40[14]/;
  const ann = await open(game.link("confederate"), { expecting });
  const host = await open(`${game.created.watch_url}#host=${game.created.host_token}`, { expecting });
  const panel = await host.hostPanel("Game");
  await panel.getByLabel("The game's name").fill("Club night");
  await host.button("Rename").click();
  await expect(ann.page.getByRole("heading", { level: 1 })).toHaveText("Club night");
  await expectAccessible(host.page);
  await host.button("Delete the game").click();
  await expect(host.page).toHaveURL(`${sharedUrl()}/`);
  await expect(ann.page.getByRole("main")).toContainText(/no such game|no longer works/);
});

test("a convention's table names its round, leads back, and leaves links and deleting to the organiser", async ({
  open,
}) => {
  const { id, organiser_token: organiser } = await call(`${sharedUrl()}/v1/conventions`, undefined, {
    name: "Winter Open",
  });
  const hall = (route, body) => call(`${sharedUrl()}/v1/conventions/${id}${route}`, organiser, body);
  const [{ invite }] = [await hall("/players", { name: "Ann" }), await hall("/players", { name: "Bea" })];
  const { token } = await call(`${sharedUrl()}/v1/conventions/${id}/join`, undefined, { invite });
  const [{ game }] = (await hall("/rounds", { scenario: "houter-junction" })).tables;
  const ann = await open(`${sharedUrl()}/games/${game}#token=${token}`, PHONE);
  await expect(ann.page.getByRole("banner")).toContainText("Round 1, table 1");
  await expect(ann.page.getByRole("link", { name: "My convention page" })).toHaveAttribute(
    "href",
    new RegExp(`/conventions/${id}/me$`),
  );
  await hall("/announcements", { text: "Lunch at one" });
  await expect(ann.page.getByRole("alert").filter({ hasText: "Lunch at one" })).toBeInViewport();
  await expectAccessible(ann.page);

  const host = await open(`${sharedUrl()}/games/${game}#host=${organiser}`);
  await expect((await host.hostPanel("Seats")).getByRole("tabpanel").getByRole("button")).toHaveText([
    "Hand over",
    "Rename",
    "Hand over",
    "Rename",
  ]);
  await expect((await host.hostPanel("Game")).getByRole("tabpanel").getByRole("button")).toHaveText(["Rename", "Copy"]);
  await hall("/rounds/1/end", {});
  await expect(ann.page.getByRole("link", { name: "On to the next round" })).toHaveAttribute("href", /\/me$/);
});

async function asHostIn(open, game, seat, options) {
  const table = await open(`${game.created.watch_url}#host=${game.created.host_token}`, options);
  await expect(table.button("Host")).toBeVisible();
  await table.page.goto(game.link(seat));
  await expect(table.button("My link")).toBeVisible();
  return table;
}

test("a host who re-issues their own seat is shown the invite, and stays the host", async ({ open }) => {
  const game = await Game.onTurnOne("houter-junction");
  const host = await asHostIn(open, game, "confederate", { expecting: /status of 401/ });
  const reissue = async () => {
    const panel = await host.hostPanel("Seats");
    await panel.getByRole("listitem", { name: "Confederate" }).getByRole("button", { name: "New invite" }).click();
    await expect(host.page.getByRole("heading", { level: 1 })).toHaveText("Your seat has a new invite");
    return host.page.getByRole("textbox", { name: "Invite link" }).inputValue();
  };
  await reissue();
  await expectAccessible(host.page);
  await host.page.getByRole("link", { name: "Take the seat again" }).click();
  await host.button("Take this seat").click();
  await host.awaitDecision();

  const url = await reissue();
  await host.button("Watch the game").click();
  await expect((await host.hostPanel("Seats")).getByRole("textbox", { name: /^Invite link: Conf/ })).toHaveValue(url);
  const heir = await open(url);
  await heir.button("Take this seat").click();
  await heir.awaitDecision();
});

test("a first seat with no formation is free for the computer, and the next player then concedes", async ({ open }) => {
  const { formations } = await call(`${sharedUrl()}/v1/scenarios/houter-junction`);
  const [one, ...rest] = formations.filter(({ side }) => side === "union").map(({ id }) => id);
  const seats = [
    { side: "confederate", claim: true },
    { side: "union" },
    { side: "union", claim: true, name: "Bea", commands: [one] },
    { side: "union", claim: true, commands: rest },
  ];
  const game = await Game.create("houter-junction", { seats });
  await game.order("confederate", []);
  const bea = await asHostIn(open, game, "union-2");
  const panel = await bea.hostPanel("Seats");
  await expect(panel.getByRole("listitem", { name: "Union, seat 1" })).toContainText("Free awaited");
  await bea.button("Hand all free seats to the computer").click();
  await panel.getByRole("button", { name: "Close" }).click();
  await expect.poll(async () => (await game.view()).turn, "the computer plans the side's entry").toBe(1);

  const concede = async (table) => {
    await table.button("Concede").click();
    await table.button("Concede the game").click();
  };
  const junior = await open(game.link("union-3"), { expecting: /status of 403/ });
  await concede(junior);
  await expect(junior.page.getByText("Bea (union-2) speaks for your side")).toBeVisible();
  await concede(bea);
  await expect.poll(async () => (await game.view()).result?.winner).toBe("confederate");
});
