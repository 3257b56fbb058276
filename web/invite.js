// What a link shows before the table: an invite to take a seat, or why the link will not do.

import { knownConventions, rememberPlayer } from "./convention/known.js";
import { address, call, gamePath, Problem } from "./lib/api.js";
import { closeDialogs, fill, form, h } from "./lib/dom.js";
import { takeSeat, unansweredJoin } from "./lib/joining.js";
import { paragraphs, ruleLink } from "./lib/prose.js";
import { commandOf } from "./lib/seats.js";
import { shareLink } from "./lib/share.js";
import { knownGame, recall, rememberGame } from "./lib/storage.js";
import { trying } from "./lib/trying.js";
import { isUpload } from "./lib/uploads.js";

const ASK_THE_HOST = "Ask the host, who sent you the link, for a new one.";
const UMPIRING =
  "You will see every side's secrets, orders and chat, so you should not also play. You can do all that the host can, and move, turn or remove a piece. Everyone is told of each correction, and of your reason.";
/** @type {[title: string, explanation: string]} */
const VOID_SLIP = ["This link no longer works", "The organiser has replaced it. Ask them for your new one."];

/** @type {Record<string, [title: string, explanation: string]>} */
const BROKEN = {
  invite_used: [
    "This invite has been used",
    'An invite seats one person, once. If that was you, open "My link" on the device where you did it. If not, ask the host, who sent you the link, to re-issue the seat.',
  ],
  bad_invite: [
    "This invite does not work",
    `It is mistyped or cut short, or the host has replaced it. ${ASK_THE_HOST}`,
  ],
  bad_token: [
    "This link no longer works",
    `It is mistyped or cut short, or the host has re-issued the seat. ${ASK_THE_HOST}`,
  ],
  game_over: ["This game is over", "Its seats can no longer be taken, but you can see how it went."],
  unknown_game: [
    "There is no such game",
    "The link is mistyped or cut short, or the host has deleted the game. Ask whoever sent it to you.",
  ],
};

/**
 * Resolves once the seat is this device's.
 * @param {HTMLElement} root
 * @param {string} gameId
 * @param {string} invite
 * @returns {Promise<Membership>}
 */
export async function showInvite(root, gameId, invite) {
  /** @type {Schema<"InvitedSeat">} */
  const { seat, side, used } = await call(gamePath(gameId, "/invite"), { body: { invite } });
  const unanswered = unansweredJoin(invite);
  if (used && unanswered) return takeSeat(gameId, { invite, name: unanswered.name });
  const held = knownGame(gameId)?.seats.find((each) => each.seat === seat);
  if (used && held) return held;
  if (used) throw new Problem({ code: "invite_used", status: 409, detail: "" });

  /** @type {[View, Schema<"ScenarioDetails">]} */
  const [view, scenario] = await Promise.all([call(gamePath(gameId)), call(gamePath(gameId, "/scenario"))]);
  if (view.result) throw new Problem({ code: "game_over", status: 409, detail: "" });
  const name = h("input", {
    required: true,
    maxlength: 80,
    autocomplete: "nickname",
    value: view.seats[seat]?.name ?? recall("name"),
  });
  // An upload may have been removed since, and its picture is only its map.
  const picture = isUpload(scenario.id) ? gamePath(gameId, "/map.svg") : `/v1/scenarios/${scenario.id}/picture.svg`;
  const [alert, attempt] = trying();
  return new Promise((resolve) => {
    const join = () => attempt(() => takeSeat(gameId, { invite, name: name.value }).then(resolve));
    showPage(
      root,
      view.name ?? scenario.name,
      h("img", { class: "banner", src: address(picture), alt: "" }),
      h(
        "p",
        { class: "lead" },
        side
          ? `You are invited to play ${scenario.side_names[side]}${view.name ? ` in ${scenario.name}` : ""}.`
          : `You are invited to umpire ${scenario.name}.`,
      ),
      form("join", join, h("label", {}, "Your name", name), h("button", { class: "primary" }, "Take this seat")),
      alert,
      h("h2", {}, "Your briefing"),
      paragraphs(side ? (scenario.briefing[side] ?? scenario.blurb) : `${scenario.blurb}\n\n${UMPIRING}`),
      side && seat !== side && h("p", {}, `You command ${commandOf(scenario, view, seat)}.`),
      side && view.umpire && h("p", {}, "This game has an umpire, who sees every side's secrets."),
      h("p", { class: "note" }, scenario.credit, " ", ruleLink(scenario.ruleset, "Read the rules"), "."),
    );
  });
}

/**
 * @param {HTMLElement} root
 * @param {Problem} problem
 * @param {string} gameId
 * @param {string} [token] The remembered one that was tried.
 */
export function showBrokenLink(root, problem, gameId, token) {
  const isSlip = token?.startsWith("st_player_");
  if (isSlip && problem.code === "unknown_game") return showCancelledTable(root, token);
  const isVoidSlip = isSlip && problem.code === "bad_token";
  const [title, explanation] = (isVoidSlip ? VOID_SLIP : BROKEN[problem.code]) ?? [
    "The table cannot be opened",
    problem.message,
  ];
  const canGoOn = problem.code in BROKEN && problem.code !== "unknown_game";
  showPage(
    root,
    title,
    h("p", { class: "lead" }, explanation),
    h(
      "p",
      { class: "actions" },
      canGoOn && goOnButton(gameId, token),
      problem.isPassing && h("button", { class: "primary", onclick: () => location.reload() }, "Try again"),
      h("a", { class: "button", href: address("/") }, "Home"),
    ),
  );
}

/**
 * Leads a convention's player back to their own page.
 * @param {HTMLElement} root
 * @param {string | undefined} token
 */
function showCancelledTable(root, token) {
  const [way] = Object.entries(knownConventions()).flatMap(([id, { players }]) =>
    players
      .filter((player) => player.token === token)
      .map((player) => {
        const href = address(`/conventions/${id}/me`);
        return h("a", { class: "button primary", href, onclick: () => rememberPlayer(id, player) }, "Find my table");
      }),
  );
  showPage(
    root,
    "This round has been cancelled",
    h("p", { class: "lead" }, "The organiser has deleted it. If it is paired again, you will have a new table."),
    h("p", { class: "actions" }, way ?? "Scan your slip to find it."),
  );
}

/**
 * For a host who has re-issued the seat that this page was playing.
 * @type {(root: HTMLElement, url: string, gameId: string, token?: string) => void}
 */
export function showOwnInvite(root, url, gameId, token) {
  showPage(
    root,
    "Your seat has a new invite",
    h(
      "p",
      { class: "lead" },
      "Your old link no longer works. Send this invite to the seat's next player, or use it yourself. You are still the host.",
    ),
    shareLink("Invite link", url),
    h(
      "p",
      { class: "actions" },
      goOnButton(gameId, token),
      // The link itself has the server's public address, where this device may not be known as the host.
      h("a", { class: "button", href: new URL(url).hash }, "Take the seat again"),
    ),
  );
}

/**
 * Forgets a void token, and opens the game without it.
 * @type {(gameId: string, token?: string) => HTMLElement}
 */
function goOnButton(gameId, token) {
  const goOn = () => {
    // Another tab may have taken the seat afresh, so only this token goes.
    if (token) rememberGame(gameId, { seats: knownGame(gameId)?.seats.filter((each) => each.token !== token) ?? [] });
    location.assign(location.pathname);
  };
  const isSeated = knownGame(gameId)?.seats.some((each) => each.token !== token);
  return h("button", { class: "primary", onclick: goOn }, isSeated ? "Go to my own seat" : "Watch the game");
}

/**
 * @param {HTMLElement} root
 * @param {string} title
 * @param {import("./lib/dom.js").Child[]} children
 */
function showPage(root, title, ...children) {
  document.title = `${title} · Sandtable`;
  closeDialogs();
  const brand = h(
    "a",
    { class: "brand", href: address("/") },
    h("img", { src: address("/web/icon.svg"), alt: "" }),
    "Sandtable",
  );
  fill(root, h("header", { class: "masthead" }, brand), h("main", { class: "page" }, h("h1", {}, title), ...children));
}
