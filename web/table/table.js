// Puts the table together: the state, the board, the panels round it, and the ruleset's own controls.

import { Art } from "../art/art.js";
import { showBrokenLink, showOwnInvite } from "../invite.js";
import { address, call, gamePath } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { onChange, watch } from "../lib/watch.js";
import { board } from "./board/board.js";
import { Camera } from "./board/camera.js";
import { decision } from "./panels/decision.js";
import { header } from "./panels/header.js";
import { replay } from "./panels/replay.js";
import { tabs } from "./panels/tabs.js";
import { tools } from "./panels/tools.js";
import { Answering } from "./state/answering.js";
import { Draft } from "./state/draft.js";
import { Game } from "./state/game.js";
import { Hand } from "./state/hand.js";
import { Playback } from "./state/playback.js";
import { Saving } from "./state/saving.js";

/**
 * @typedef {object} Table
 * @property {Game} game
 * @property {Draft} draft
 * @property {Answering} answering
 * @property {Hand} hand
 * @property {Playback} playback
 * @property {Camera} camera
 * @property {Art} art
 * @property {import("../games/controls.js").Controls} controls
 */

/**
 * @param {HTMLElement} root
 * @param {string} gameId
 * @param {string | undefined} token Absent for a spectator.
 */
export async function openTable(root, gameId, token) {
  const read = (/** @type {string} */ route) => call(gamePath(gameId, route), { token });
  const [view, map, scenario] = await Promise.all(["", "/map", "/scenario"].map(read));
  const [art, { controls }] = await Promise.all([
    Art.load(scenario.ruleset),
    import(`../games/${scenario.ruleset}/controls.js`),
  ]);
  if (controls.isStyled)
    document.head.append(h("link", { rel: "stylesheet", href: address(`/web/games/${scenario.ruleset}/style.css`) }));

  const game = new Game(token, { view, map, scenario });
  const draft = new Draft(game, controls.asides ?? []);
  const saving = new Saving(game, draft);
  const answering = new Answering(game, draft, saving);
  const playback = new Playback(game);
  const [hand, camera] = [new Hand(), new Camera(map)];
  /** @type {Table} */
  const table = { game, draft, answering, hand, playback, camera, art, controls };

  watch(() => playback.follow());
  watch(() => answering.follow());
  watch(() => saving.follow());
  onChange(
    () => draft.choices.prompt,
    () => hand.beginDecision(draft.choices),
  );
  // A refusal may have been due to a pause.
  onChange(
    () => game.view.status,
    () => (answering.problem = undefined),
  );

  const side = h("aside", { "aria-label": "Orders and log" }, decision(table), tabs(table));
  const page = h(
    "div",
    { class: "table" },
    header(table),
    h("main", {}, board(table), h("div", { class: "rail" }, tools(table), replay(table))),
    side,
    art.symbols,
  );
  watch(() => Object.assign(page.dataset, { seq: playback.view.seq, deciding: playback.isCurrent && draft.isOpen }));
  watch(async () => {
    if (!game.voided) return;
    // The socket may close before the reply brings the new invite.
    const invitation = await game.ownInvite;
    if (invitation) showOwnInvite(root, invitation.url, gameId, token);
    else showBrokenLink(root, game.voided, gameId, token);
  });
  fill(root, page);
  return table;
}
