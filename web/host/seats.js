// The host's leaf of seats: who has each, their links, and handing a seat to somebody else.

import { call, gamePath, isAccepted } from "../lib/api.js";
import { LEVELS } from "../lib/creating.js";
import { fill, h, refill } from "../lib/dom.js";
import { commandOf, freeSeats, isFree, isLent, isOffered, seatsOf, seatTitle } from "../lib/seats.js";
import { shareLink } from "../lib/share.js";
import { knownGame, rememberGame } from "../lib/storage.js";
import { derived } from "../lib/watch.js";
import { counted } from "../lib/words.js";
import { showLobby } from "./lobby.js";

/** @typedef {import("./desk.js").Desk} Desk */

/** With more seats than this, each is folded up. */
const FEW = 3;

/** @param {Desk} desk */
export function seatsLeaf(desk) {
  const { view, scenario, isUmpire } = desk.game;
  const seats = scenario.sides.flatMap((side) => seatsOf(view, side));
  const rows = seats.map((seat) => row(desk, seat, seats.length <= FEW));
  return h("div", {}, vacancies(desk), h("ul", { class: "seats" }, view.umpire && !isUmpire && umpire(desk), rows));
}

/** @param {Desk} desk */
function vacancies(desk) {
  const { game } = desk;
  const element = h("p", { class: "actions" });
  const fillUp = async () => {
    const free = counted(freeSeats(game.view).length, "free seat");
    if (!confirm(`Hand ${free} to the computer? A latecomer can take one back, by its invite or a lobby's code.`))
      return;
    // Somebody may sit down meanwhile.
    for (const seat of freeSeats(game.view))
      if (isFree(game.view.seats[seat])) await desk.send("POST", `/seats/${seat}/assign`, { computer: "recruit" });
    fill(desk.news, "Every seat is taken.");
  };
  const hasOffer = () => Object.values(game.view.seats).some(isOffered);
  desk.watch(() => {
    const hasRoom = freeSeats(game.view).length > 0;
    refill(
      element,
      (hasOffer() || game.view.lobby) &&
        desk.button(game.view.lobby ? "Show the lobby" : "Open a lobby", () => showLobby(desk)),
      hasRoom && desk.button("Hand all free seats to the computer", fillUp),
    );
  });
  return element;
}

/** @type {(desk: Desk, seat: string, open: boolean) => HTMLElement} */
function row(desk, seat, open) {
  const { game } = desk;
  const title = seatTitle(game.scenario, seat, game.view.seats[seat].side);
  const [holder, state, command] = [h("strong"), h("em"), h("p", { class: "note" })];
  const name = h("input", { required: true, maxlength: 80, autocomplete: "off" });
  desk.watch(() => {
    const { name: given, joined, computer } = game.view.seats[seat];
    const vacant = given ? `${given}, not here` : "Free";
    refill(holder, computer ? `The computer (${computer})` : joined ? (given ?? "Taken") : vacant);
    refill(
      state,
      isLent(game.view.seats[seat])
        ? "handed to a team-mate"
        : game.view.waiting_for.includes(seat) && (joined ? "deciding" : "awaited"),
    );
    refill(command, commandOf(game.scenario, game.view, seat));
  });
  desk.watch(() => (name.defaultValue = derived(() => game.view.seats[seat].name) ?? ""));
  const isHeld = () => game.view.seats[seat].joined && !game.view.seats[seat].computer;
  const details = h(
    "details",
    { open },
    h("summary", {}, `${title}: `, holder, " ", state),
    command,
    !game.view.convention && invitation(desk, seat, title, isHeld),
    handOver(desk, seat),
    desk.line("Name", name, "Rename", () => desk.send("PATCH", `/seats/${seat}`, { name: name.value })),
  );
  return h("li", { "aria-label": title }, details);
}

/** @param {Desk} desk */
function umpire(desk) {
  const { game } = desk;
  const holder = h("strong");
  desk.watch(() => fill(holder, game.view.umpire_name ?? "Not here yet"));
  const link = invitation(desk, "umpire", "Umpire", () => game.view.umpire_name !== undefined);
  return h("li", { "aria-label": "Umpire" }, h("details", {}, h("summary", {}, "Umpire: ", holder), link));
}

/**
 * The link that has been made for a seat, until somebody uses it, and the button that makes another.
 * @type {(desk: Desk, seat: string, title: string, isHeld: () => boolean) => HTMLElement}
 */
function invitation(desk, seat, title, isHeld) {
  const { game } = desk;
  const link = h("div");
  /** A computer's seat shows an invite only once one is asked for, since the last may have been used. */
  let isFresh = false;
  const known = () => knownGame(game.id)?.inviteUrls?.[seat];
  const draw = () => {
    const url = known();
    const [isTaken, computer] = [derived(isHeld), derived(() => game.view.seats[seat]?.computer)];
    isFresh &&= !isTaken;
    const isUnused = isFresh || !(isTaken || computer);
    fill(link, url && isUnused && shareLink(`Invite link: ${title}`, url));
  };
  /** @param {string | undefined} url */
  const keep = (url) => {
    rememberGame(game.id, { inviteUrls: { ...knownGame(game.id)?.inviteUrls, [seat]: url } });
    draw();
  };
  let isReissuing = false;
  const reissue = async () => {
    const { lobby } = game.view;
    const isOwn = game.player?.seat === seat;
    const warnings = [
      isHeld() &&
        `${isOwn ? "Your own" : `${game.seatName(seat)}'s`} link will stop working, and everyone will be told.`,
      lobby && "The lobby will close, so that nobody else takes the seat.",
    ].filter(Boolean);
    if (warnings.length > 0 && !confirm(warnings.join(" "))) return;
    isReissuing = true;
    /** @type {Promise<Schema<"Invitation">>} */
    const sending = desk.send("POST", `/seats/${seat}/reissue`).finally(() => (isReissuing = false));
    if (isOwn) game.ownInvite = sending.catch(() => undefined);
    const { url } = await sending;
    isFresh = true;
    keep(url);
    fill(desk.news, "The new invite is ready.", lobby && " The lobby is closed.");
  };
  // The umpire, or the host on another device, may have replaced the one that is remembered here.
  const forgetIfVoid = async () => {
    const url = known();
    if (!url || isReissuing || game.count("reissued", seat) === 0) return;
    const asked = call(gamePath(game.id, "/invite"), { body: { invite: url.split("#invite=")[1] } });
    // If the server cannot be asked, the link may as well stay.
    if (!(await isAccepted(asked).catch(() => true)) && url === known()) keep(undefined);
  };
  desk.watch(draw);
  desk.onChange(() => game.count("reissued", seat), forgetIfVoid);
  return h(
    "div",
    {},
    link,
    h(
      "p",
      { class: "actions" },
      desk.button("New invite", reissue),
      h("span", { class: "note" }, "For a lost link, or a new player."),
    ),
  );
}

/** @type {(desk: Desk, seat: string) => HTMLElement} */
function handOver(desk, seat) {
  const { game } = desk;
  const menu = h("select", { required: true });
  /** @type {() => [text: string, to: Schema<"Assignment"> | false][]} */
  const heirs = () => {
    const { seats } = game.view;
    const { side, name, computer } = seats[seat];
    const isAway = isLent(seats[seat]);
    const mates = seatsOf(game.view, side).filter(
      (mate) => mate !== seat && seats[mate].joined && !isLent(seats[mate]),
    );
    /** @type {(mate: string) => [string, Schema<"Assignment"> | false]} */
    const toMate = (mate) => [`${game.seatName(mate)} (seat ${mate.split("-").at(-1)})`, !isAway && { to_seat: mate }];
    /** @type {(level: Schema<"Level">) => [string, Schema<"Assignment"> | false]} */
    const toComputer = (level) => [`The computer (${level})`, level !== computer && { computer: level }];
    return [
      [name ?? "Its own player", Boolean(computer || isAway) && { to_seat: seat }],
      ...LEVELS.map(([level]) => toComputer(level)),
      ...mates.map(toMate),
    ];
  };
  desk.onChange(
    () => JSON.stringify(heirs()),
    () => {
      const option = (/** @type {string} */ text, /** @type {string} */ value) =>
        h("option", { value, selected: value === menu.value }, text);
      fill(
        menu,
        option("Choose…", ""),
        heirs().map(([text, to]) => to && option(text, JSON.stringify(to))),
      );
    },
  );
  return desk.line("Hand to", menu, "Hand over", () =>
    desk.send("POST", `/seats/${seat}/assign`, JSON.parse(menu.value)),
  );
}
