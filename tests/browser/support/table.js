// The table, handled as a player would: by where things are on the screen.

import { expect } from "@playwright/test";

export class Table {
  constructor(page) {
    this.page = page;
    this.decision = page.getByRole("region", { name: "Your decision" });
    this.inspector = page.getByRole("region", { name: "The selected unit" });
    this.surface = page.getByRole("application");
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  piece(id) {
    return this.page.locator(`[data-piece="${id}"]`);
  }

  ghost(id) {
    return this.page.locator(`[data-ghost="${id}"]`);
  }

  /** A team-mate's saved order for a piece. */
  intent(id) {
    return this.page.locator(`[data-intent="piece:${id}"]`);
  }

  tab(name) {
    return this.page.getByRole("tab", { name });
  }

  /** Opens the host's panel at one of its tabs, and agrees to whatever it then asks. */
  async hostPanel(tab) {
    const panel = this.page.getByRole("dialog", { name: "Host" });
    this.page.removeAllListeners("dialog").on("dialog", (question) => question.accept());
    if (!(await panel.isVisible())) await this.button("Host").click();
    await panel.getByRole("tab", { name: tab }).click();
    return panel;
  }

  /** Skips any results that are playing out, up to a step. */
  async catchUp(seq) {
    await expect(async () => {
      // The button may go at any moment, and a click that Playwright gives up on can swallow the next ones.
      await this.button("Skip").evaluateAll((buttons) => buttons.forEach((skip) => skip.click()));
      expect(Number(await this.page.locator(".table").getAttribute("data-seq"))).toBeGreaterThanOrEqual(seq);
    }).toPass({ intervals: [50] });
  }

  async awaitDecision() {
    await expect(this.page.locator(".table")).toHaveAttribute("data-deciding", "true");
    await expect(this.surface).toHaveAttribute("data-still");
  }

  /** The pixel of a point in inches, or of the middle of something on the page. */
  async pixelOf(where) {
    await expect(this.surface).toHaveAttribute("data-still");
    if (typeof where === "string") return this.pixelOf(this.piece(where).locator(".halo"));
    if (where.boundingBox) {
      const { x, y, width, height } = await where.boundingBox();
      return { x: x + width / 2, y: y + height / 2 };
    }
    return this.page.locator(".world").evaluate((world, { x, y }) => {
      const pixel = new DOMPoint(x, y).matrixTransform(world.getScreenCTM());
      return { x: pixel.x, y: pixel.y };
    }, where);
  }

  /** Where a piece or a ghost is drawn, in inches. */
  async spotOf(drawn) {
    const [x, y, facing] = (await drawn.getAttribute("transform")).match(/-?[\d.]+/g).map(Number);
    return { x, y, facing };
  }

  async click(where) {
    const { x, y } = await this.pixelOf(where);
    await this.page.mouse.click(x, y);
  }

  async drag(from, to) {
    const [start, end] = [await this.pixelOf(from), await this.pixelOf(to)];
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 4 });
    await this.page.mouse.up();
  }

  /** Each finger is a pair of pixels. */
  async swipe(...fingers) {
    const device = await this.page.context().newCDPSession(this.page);
    const touches = (share) =>
      fingers.map(([from, to], id) => ({
        id,
        x: from.x + (to.x - from.x) * share,
        y: from.y + (to.y - from.y) * share,
      }));
    await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: touches(0) });
    for (const share of [0.25, 0.5, 0.75, 1])
      await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: touches(share) });
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** Gives the orders that were sent, and the step that they made. */
  async ready() {
    const isAnswer = (reply) => reply.url().endsWith("/orders") && reply.request().postDataJSON().ready !== false;
    const answered = this.page.waitForResponse(isAnswer);
    await this.button("Ready").click();
    const reply = await answered;
    expect(reply.status()).toBe(200);
    return { orders: reply.request().postDataJSON().orders, seq: (await reply.json()).seq };
  }

  async suggest() {
    const suggested = this.page.waitForResponse((reply) => reply.url().includes("/suggestion"));
    await this.button("Suggest").click();
    await suggested;
  }
}
