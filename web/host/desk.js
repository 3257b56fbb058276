// What the parts of a host's dialog share: asking the server, saying what came of it, and keeping up with the game.

import { call, gamePath, Problem } from "../lib/api.js";
import { fill, form, h } from "../lib/dom.js";
import { trying } from "../lib/trying.js";
import { onChange, watch } from "../lib/watch.js";

export class Desk {
  /** What the last request did, in the server's words. */
  news = h("p", { role: "status" });
  /** @type {(() => void)[]} */
  #watches = [];
  #attempt;

  /** @param {Pick<import("../table/table.js").Table, "game">} table */
  constructor({ game }) {
    this.game = game;
    const [alert, attempt] = trying();
    this.alert = alert;
    this.#attempt = attempt;
  }

  /** It watches the game until this dialog closes. @param {HTMLDialogElement} dialog */
  serve(dialog) {
    dialog.addEventListener("close", () => this.#watches.forEach((stop) => stop()));
    return dialog;
  }

  /** @param {() => unknown} draw */
  watch(draw) {
    this.#watches.push(watch(draw));
  }

  /** @type {(read: () => unknown, act: () => unknown) => void} */
  onChange(read, act) {
    this.#watches.push(onChange(read, act));
  }

  /**
   * Asks the server now, and then at intervals while the dialog is open. A refusal waits for the next time.
   * @type {(millis: number, request: () => Promise<unknown>) => void}
   */
  repeat(millis, request) {
    const ask = () =>
      request().catch((problem) => {
        if (!(problem instanceof Problem)) throw problem;
      });
    const timer = setInterval(ask, millis);
    this.#watches.push(() => clearInterval(timer));
    ask();
  }

  clear() {
    fill(this.alert);
    fill(this.news);
  }

  /** @param {() => Promise<unknown>} request */
  attempt(request) {
    this.clear();
    return this.#attempt(request);
  }

  /** @type {(method: string, route: string, body?: unknown) => Promise<any>} */
  async send(method, route, body = method === "POST" ? {} : undefined) {
    const reply = await call(gamePath(this.game.id, route), { token: this.game.hostToken, method, body });
    fill(this.news, reply?.events?.[0]?.text);
    return reply;
  }

  /** @type {(text: string, request: () => Promise<unknown>, kind?: string) => HTMLButtonElement} */
  button(text, request, kind) {
    return h("button", { type: "button", class: kind, "data-key": text, onclick: () => this.attempt(request) }, text);
  }

  /**
   * One field and the button that sends it.
   * @type {(label: string, box: HTMLElement, action: string, request: () => Promise<unknown>) => HTMLElement}
   */
  line(label, box, action, request) {
    return form("entry", () => this.attempt(request), h("label", {}, label, box), h("button", {}, action));
  }
}
