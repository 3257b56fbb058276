// What a link shows before the table: an invite to take a seat, or why the link will not do.

import { address, call, gamePath, Problem, randomKey } from "./lib/api.js";
import { fill, h } from "./lib/dom.js";
import { paragraphs, ruleLink } from "./lib/prose.js";
import { knownGame, recall, remember, rememberGame } from "./lib/storage.js";
import { trying } from "./lib/trying.js";
import { listed } from "./lib/words.js";

const ASK_THE_HOST = "Ask the host, who sent you the link, for a new one.";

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
  /** @type {{key: string, name: string} | undefined} Kept until the reply is, so that a lost reply loses no seat. */
  const unanswered = recall(`joining:${invite}`);
  const join = async ({ key = randomKey(), name = "" }) => {
    remember(`joining:${invite}`, { key, name });
    const joined = await call(gamePath(gameId, "/join"), { body: { invite, name }, key });
    remember(`joining:${invite}`, undefined);
    remember("name", name);
    return joined;
  };
  if (used && unanswered) return join(unanswered);
  const held = knownGame(gameId)?.seats.find((each) => each.seat === seat);
  if (used && held) return held;
  if (used) throw new Problem({ code: "invite_used", status: 409, detail: "" });

  /** @type {[View, Schema<"ScenarioDetails">]} */
  const [view, scenario] = await Promise.all([call(gamePath(gameId)), call(gamePath(gameId, "/scenario"))]);
  if (view.result) throw new Problem({ code: "game_over", status: 409, detail: "" });
  const commands = scenario.formations
    .filter(({ id }) => view.seats[seat].commands.includes(id))
    .map(({ name }) => name);
  const name = h("input", {
    required: true,
    maxlength: 80,
    autocomplete: "nickname",
    value: view.seats[seat].name ?? recall("name"),
  });
  const [alert, attempt] = trying();
  return new Promise((resolve) => {
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const earlier = recall(`joining:${invite}`);
      void attempt(() => join(earlier?.name === name.value ? earlier : { name: name.value }).then(resolve));
    };
    showPage(
      root,
      view.name ?? scenario.name,
      h("img", { class: "banner", src: address(`/v1/scenarios/${scenario.id}/picture.svg`), alt: "" }),
      h(
        "p",
        { class: "lead" },
        `You are invited to play ${scenario.side_names[side]}${view.name ? ` in ${scenario.name}` : ""}.`,
      ),
      h(
        "form",
        { class: "join", onsubmit: submit },
        h("label", {}, "Your name", name),
        h("button", { class: "primary" }, "Take this seat"),
      ),
      alert,
      h("h2", {}, "Your briefing"),
      paragraphs(scenario.briefing[side] ?? scenario.blurb),
      seat !== side && h("p", {}, `You command ${listed(commands)}.`),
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
  const [title, explanation] = BROKEN[problem.code] ?? ["The table cannot be opened", problem.message];
  const goOn = () => {
    // Another tab may have taken the seat afresh, so only this token goes.
    if (token) rememberGame(gameId, { seats: knownGame(gameId)?.seats.filter((each) => each.token !== token) ?? [] });
    location.assign(location.pathname);
  };
  const isSeated = knownGame(gameId)?.seats.some((each) => each.token !== token);
  const canGoOn = problem.code in BROKEN && problem.code !== "unknown_game";
  showPage(
    root,
    title,
    h("p", { class: "lead" }, explanation),
    h(
      "p",
      { class: "actions" },
      canGoOn && h("button", { class: "primary", onclick: goOn }, isSeated ? "Go to my own seat" : "Watch the game"),
      problem.isPassing && h("button", { class: "primary", onclick: () => location.reload() }, "Try again"),
      h("a", { class: "button", href: address("/") }, "Home"),
    ),
  );
}

/**
 * @param {HTMLElement} root
 * @param {string} title
 * @param {import("./lib/dom.js").Child[]} children
 */
function showPage(root, title, ...children) {
  document.title = `${title} · Sandtable`;
  document.querySelector("dialog")?.close();
  const brand = h(
    "a",
    { class: "brand", href: address("/") },
    h("img", { src: address("/web/icon.svg"), alt: "" }),
    "Sandtable",
  );
  fill(root, h("header", { class: "masthead" }, brand), h("main", { class: "page" }, h("h1", {}, title), ...children));
}
