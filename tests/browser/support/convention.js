// A convention: its organiser's page, handled as a person would, and its API, for the players who have no phone.

import { expect } from "@playwright/test";
import { Game, sharedUrl } from "./game.js";

/** Chromium is told that this name is the loopback address. Unlike that, it is not a secure origin. */
export const HALL = "hall.test";

export class Convention {
  /** `page` is the organiser's, once it has opened. `server` is an address that Node can reach. */
  static async behind(page, server) {
    await expect(page.getByRole("region", { name: "What to do next" })).toBeVisible();
    const link = await page.getByLabel("Organiser's link", { exact: true }).inputValue();
    return new Convention(page, server, link);
  }

  constructor(page, server, link) {
    [, this.id, this.token] = /conventions\/([^/]+)\/organise#token=(.+)/.exec(link);
    Object.assign(this, { page, server, link, projector: link.replace(/\/organise.*/, "") });
    this.next = page.getByRole("region", { name: "What to do next" });
    this.dialog = page.getByRole("dialog");
    this.panel = page.getByRole("tabpanel");
  }

  async ask(route = "", body = undefined) {
    const headers = { "Content-Type": "application/json", Authorization: `Bearer ${this.token}` };
    const request = { method: body ? "POST" : "GET", headers, body: body && JSON.stringify(body) };
    const reply = await fetch(`${this.server}/v1/conventions/${this.id}${route}`, request);
    expect(reply.ok, `${route}: ${reply.status}`).toBe(true);
    return reply.json();
  }

  /** Everyone's invite and link, by name. */
  async slips() {
    return Object.fromEntries((await this.ask("/roster")).players.map((player) => [player.name, player]));
  }

  /** The last round, with each table's `names` in the order of the sides, and the name of the `bye`. */
  async round() {
    const { players, rounds } = await this.ask();
    const nameOf = (id) => players.find((player) => player.id === id)?.name;
    const round = rounds.at(-1);
    const tables = round.tables.map((table) => ({ ...table, names: table.players.map(({ id }) => nameOf(id)) }));
    const tableOf = (name) => tables.find(({ names }) => names.includes(name));
    return { ...round, tables, tableOf, bye: nameOf(round.byes[0]) };
  }

  /** A table's game, with both players' tokens. */
  async gameAt({ game, players, names }) {
    const slips = await this.slips();
    const seat = async ({ side }, index) => ({
      id: side,
      token: (await this.ask("/join", { invite: slips[names[index]].invite })).token,
    });
    return new Game(this.server, { id: game, seats: await Promise.all(players.map(seat)) });
  }

  press(name, within = this.page) {
    return within.getByRole("button", { name, exact: true }).click();
  }

  /** Presses a dialog's button, and waits for it to have worked. */
  async confirm(name) {
    const dialog = await this.dialog.elementHandle();
    await this.press(name, this.dialog);
    await dialog.waitForElementState("hidden");
  }

  turnTo(name) {
    return this.page.getByRole("tab", { name }).click();
  }

  /** The row of the open panel that has this heading, such as a player's name or "Table 3". */
  row(name) {
    return this.panel.getByRole("row").filter({ has: this.page.getByRole("rowheader", { name, exact: true }) });
  }

  /** The text of the open panel's table, row by row, or of just what `part` selects in each. */
  cells(part = "th, td") {
    const texts = (rows, part) => rows.map((row) => [...row.querySelectorAll(part)].map((cell) => cell.textContent));
    return this.panel.getByRole("table").locator("tbody tr").evaluateAll(texts, part);
  }

  async paste(names) {
    await this.page.getByLabel("Or paste names").fill(names.join("\n"));
    await this.press("Use these names");
    await this.confirm("Load these players");
  }

  /** `choose` is given the form before it is sent. */
  async pair(number, choose) {
    await this.press(`Pair round ${number}`);
    await choose?.(this.dialog);
    await this.confirm("Show the pairings");
    await expect(this.next).toContainText(`Check round ${number}`);
  }

  /** Swaps two players in a draft. */
  async swap(one, other) {
    await this.press(one, this.panel);
    await this.press(other, this.panel);
    await expect(this.page.locator("[aria-busy]")).toHaveCount(0);
  }

  async start(number) {
    await this.press(`Start round ${number}`);
    await expect(this.next).toContainText(`Round ${number} is being played`);
    return this.round();
  }

  async callTime(number) {
    await this.press("Call time");
    await this.confirm("Call time");
    await expect(this.next).toContainText(`Round ${number} is over`);
  }
}

/** A new convention on the shared server. `device` is as for `open`. */
export async function organise(open, names, device) {
  const { page } = await open(`${sharedUrl()}/organise`, device);
  await page.getByLabel("The convention's name").fill("Club Cup");
  await page.keyboard.press("Enter");
  const desk = await Convention.behind(page, sharedUrl());
  await desk.paste(names);
  await expect(desk.panel).toContainText(`${names.length} players, 0 checked in`);
  return desk;
}

/** Gives a function for `open`'s `before`, and what the page is then sent by the API: replies and frames alike. */
export function eavesdrop() {
  const heard = [];
  const listen = (page) => {
    page.on("response", (reply) => reply.url().includes("/v1/") && heard.push(reply.text().catch(() => "")));
    page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => heard.push(payload)));
  };
  return { listen, all: async () => (await Promise.all(heard)).join("\n") };
}
