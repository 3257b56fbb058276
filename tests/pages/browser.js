// The little of a browser that the pages' logic needs. Import it before any page's module.

import { beforeEach, mock } from "node:test";

export const FRAME_MS = 10;

/** A socket whose far end the test plays. */
export class FakeSocket {
  static OPEN = 1;
  static all = [];
  readyState = 0;
  sent = [];

  constructor(url) {
    this.url = url;
    FakeSocket.all.push(this);
  }

  static get latest() {
    return FakeSocket.all.at(-1);
  }

  send(text) {
    this.sent.push(JSON.parse(text));
  }

  close() {
    this.isClosed = true;
  }

  accept(...frames) {
    this.readyState = FakeSocket.OPEN;
    this.onopen();
    frames.forEach((frame) => this.tell(frame));
  }

  tell(frame) {
    this.onmessage({ data: JSON.stringify(frame) });
  }

  end(code = 1006) {
    this.onclose({ code });
  }
}

/** Lets promises, and so watchers, run. */
export const settle = () => new Promise(setImmediate);

/** Moves the fake clock on, a frame at a time. */
export async function pass(milliseconds) {
  await settle();
  for (let left = milliseconds; left > 0; left -= FRAME_MS) {
    mock.timers.tick(Math.min(left, FRAME_MS));
    await settle();
  }
}

/** Answers `fetch` with what `reply` gives for a URL and a body. A reply with a `status` is a refusal. */
export function serve(reply) {
  globalThis.fetch = async (url, { body }) => {
    const json = await reply(url, body && JSON.parse(body));
    return Response.json(json, { status: json.status });
  };
}

globalThis.WebSocket = FakeSocket;
globalThis.matchMedia = () => ({ matches: false });
globalThis.requestAnimationFrame = (draw) => setTimeout(draw, FRAME_MS);
performance.now = () => Date.now();

beforeEach(() => {
  mock.reset();
  mock.timers.enable({ apis: ["setTimeout", "Date"] });
  const [window, stored] = [new EventTarget(), new Map()];
  FakeSocket.all = [];
  Object.assign(globalThis, {
    document: new EventTarget(),
    addEventListener: window.addEventListener.bind(window),
    dispatchEvent: window.dispatchEvent.bind(window),
    localStorage: {
      getItem: (name) => stored.get(name) ?? null,
      setItem: (name, value) => stored.set(name, value),
      removeItem: (name) => stored.delete(name),
      clear: () => stored.clear(),
    },
  });
});
