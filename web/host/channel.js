// The host's leaf for telling the game to a Discord channel, and for seeing whether that still works.

import { call, gamePath } from "../lib/api.js";
import { fill, form, h } from "../lib/dom.js";

/** @typedef {import("./desk.js").Desk} Desk */

const REFRESH_MILLIS = 3000;
const WEBHOOK_URL = String.raw`\s*https?://[^\/]+/api/(v\d+/)?webhooks/\d+/\S+\s*`;

/** @param {Desk} desk */
export function channelLeaf(desk) {
  const { game } = desk;
  const list = h("div");
  let drawn = "";
  const refresh = async () => {
    /** @type {Schema<"WebhookList">} */
    const { webhooks } = await call(gamePath(game.id, "/webhooks"), { token: game.hostToken });
    const channels = webhooks.filter(({ format }) => format === "discord");
    // Drawing it again when nothing has changed would take the focus from a button.
    const states = JSON.stringify(channels.map((channel) => [channel.id, healthOf(channel)]));
    if (states === drawn) return;
    drawn = states;
    fill(
      list,
      channels.map((channel) => entry(desk, channel, refresh)),
    );
  };
  desk.repeat(REFRESH_MILLIS, async () => drawn !== "[]" && refresh());
  return h("div", {}, list, adding(desk, refresh));
}

/** @param {Schema<"Webhook">} channel */
function healthOf({ status, last_error: error }) {
  if (status === "active") return `A channel is following this game.${error ? ` The last problem: ${error.text}` : ""}`;
  if (status === "paused")
    return "Posting is paused, since the server was restored from a backup. Whoever runs it can resume it.";
  return `${status === "disabled" ? "Posting has stopped." : "Posting failed, and will be tried again."} ${error?.text}`;
}

/** @type {(desk: Desk, channel: Schema<"Webhook">, refresh: () => Promise<void>) => HTMLElement} */
function entry(desk, channel, refresh) {
  const remove = () => desk.send("DELETE", `/webhooks/${channel.id}`).then(refresh);
  return h(
    "div",
    {},
    h("p", { class: channel.status === "active" ? undefined : "problem" }, healthOf(channel)),
    h(
      "p",
      { class: "actions" },
      desk.button("Remove the channel", remove),
      h("span", { class: "note" }, `Webhook ${channel.url.split("/").at(-1)}`),
    ),
  );
}

/** @type {(desk: Desk, refresh: () => Promise<void>) => HTMLElement} */
function adding(desk, refresh) {
  const { game } = desk;
  const title = "A webhook URL, which has /api/webhooks/ in it";
  const url = h("input", { required: true, autocomplete: "off", pattern: WEBHOOK_URL, title });
  const people = Object.keys(game.view.seats).filter((seat) => !game.view.seats[seat]?.computer);
  const users = people.map((seat) => {
    const box = h("input", { autocomplete: "off", inputmode: "numeric", pattern: String.raw`\s*\d{15,20}\s*` });
    box.title = "A user's id, which is a long number";
    return { seat, box };
  });
  const add = async () => {
    const mentions = Object.fromEntries(users.map(({ seat, box }) => [seat, box.value.trim()]).filter(([, id]) => id));
    await desk.send("POST", "/webhooks", { url: url.value.trim(), format: "discord", mentions });
    url.value = "";
    await refresh();
  };
  return form(
    "channel",
    () => desk.attempt(add),
    h("p", {}, "A channel gets a digest and a map each turn, and calls whoever is awaited. It never gets a secret."),
    h("label", {}, "The channel's webhook URL", url),
    h("p", { class: "note" }, "In Discord: Edit Channel, Integrations, Webhooks, New Webhook, Copy Webhook URL."),
    h(
      "details",
      {},
      h("summary", {}, "Ping players when it is their move"),
      h("p", { class: "note" }, "With Developer Mode on in Discord, right-click a player and choose Copy User ID."),
      users.map(({ seat, box }) => h("label", {}, `${game.seatName(seat)}'s user ID`, box)),
    ),
    h("p", { class: "actions" }, h("button", { class: "primary" }, "Post to the channel")),
  );
}
