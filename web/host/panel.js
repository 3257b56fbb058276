// The host's panel: who has each seat, the links to send, and deleting the game.

import { address, call, gamePath } from "../lib/api.js";
import { LEVELS } from "../lib/creating.js";
import { fill, h, openDialog } from "../lib/dom.js";
import { linkTo, shareLink } from "../lib/share.js";
import { forgetGame, knownGame, rememberGame } from "../lib/storage.js";
import { trying } from "../lib/trying.js";
import { spoken } from "../lib/words.js";

/**
 * @param {import("../table/table.js").Table} table
 * @param {string} token The host's.
 */
export async function openHostPanel({ game, screen }, token) {
  const [alert, attempt] = trying();
  /** @type {(route: string, body: unknown) => Promise<any>} */
  const post = (route, body) => call(gamePath(game.id, route), { token, body });
  const seats = h("ul", { class: "seats" });

  /** @param {string} seat */
  const reissue = async (seat) => {
    const { joined, computer } = game.view.seats[seat];
    if (joined && !computer && !confirm(`${game.seatName(seat)}'s link will stop working, and everyone will be told.`))
      return;
    const { url } = await post(`/seats/${seat}/reissue`, {});
    rememberGame(game.id, { inviteUrls: { ...knownGame(game.id)?.inviteUrls, [seat]: url } });
    issuedHere.add(seat);
    drawSeats();
  };
  /** @type {Set<string>} A computer's seat shows an invite only once one is asked for. */
  const issuedHere = new Set();

  /** @param {string} seat */
  const row = (seat) => {
    const { side, name, joined, computer, commands } = game.view.seats[seat];
    const url = knownGame(game.id)?.inviteUrls?.[seat];
    const isLent = commands.length === 0;
    const holder = computer ? `The computer (${computer})` : joined ? (name ?? "Taken") : "Not taken yet";
    const mates = Object.keys(game.view.seats).filter(
      (other) => other !== seat && game.view.seats[other].side === side,
    );
    /** @type {(text: string, to: Schema<"Assignment">) => HTMLOptionElement} */
    const offer = (text, to) => h("option", { value: JSON.stringify(to) }, text);
    const assign = () => menu.value && attempt(() => post(`/seats/${seat}/assign`, JSON.parse(menu.value)));
    const menu = h(
      "select",
      { "aria-label": `Hand the ${seat} seat to`, "data-key": `to ${seat}` },
      h("option", { value: "" }, "Hand to…"),
      (computer || isLent) && offer(name ?? "Its own player", { to_seat: seat }),
      LEVELS.filter(([level]) => level !== computer).map(([level]) =>
        offer(`The computer (${level})`, { computer: level }),
      ),
      !isLent && mates.map((mate) => offer(`${game.seatName(mate)} (${mate})`, { to_seat: mate })),
    );
    return h(
      "li",
      { "aria-label": spoken(seat) },
      h("h3", {}, `${spoken(seat)}: `, h("span", {}, holder, isLent && ", handed to a team-mate")),
      url && (!joined || (computer && issuedHere.has(seat))) && shareLink(`Invite link: ${seat}`, url),
      !game.view.result &&
        h(
          "div",
          { class: "actions" },
          h("button", { "data-key": `invite ${seat}`, onclick: () => attempt(() => reissue(seat)) }, "New invite"),
          menu,
          h("button", { "data-key": `hand ${seat}`, onclick: assign }, "Hand over"),
        ),
    );
  };
  const drawSeats = () => fill(seats, Object.keys(game.view.seats).map(row));

  const remove = async () => {
    if (!confirm("Delete this game for everyone? It cannot be brought back.")) return;
    await call(gamePath(game.id), { token, method: "DELETE" });
    forgetGame(game.id);
    location.assign(address("/"));
  };
  const link = await linkTo(`/games/${game.id}`);
  const dialog = openDialog(
    "Host",
    alert,
    seats,
    h("h3", {}, "Spectators"),
    shareLink("Spectators' link", link),
    h("h3", {}, "Host from another device"),
    shareLink("Host's link", `${link}#host=${token}`),
    h("p", {}, h("button", { class: "danger", onclick: () => attempt(remove) }, "Delete the game")),
  );
  dialog.addEventListener(
    "close",
    screen.watch(() => [game.view.seats], drawSeats),
  );
}
