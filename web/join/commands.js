// A lobby's list of commands, which keeps up as others take them.

import { address, call, gamePath, Problem } from "../lib/api.js";
import { fill, form, h } from "../lib/dom.js";
import { gameSocket } from "../lib/game-socket.js";
import { takeSeat } from "../lib/joining.js";
import { patched } from "../lib/patch.js";
import { commandOf, isOffered, seatsByCommand } from "../lib/seats.js";
import { recall } from "../lib/storage.js";
import { trying } from "../lib/trying.js";
import { sideTitle } from "../lib/words.js";

/**
 * Resolves once a seat is this device's.
 * @param {HTMLElement} root
 * @param {string} gameId
 * @param {string} code
 * @returns {Promise<unknown>}
 */
export async function pickCommand(root, gameId, code) {
  /** @type {[View, Schema<"ScenarioDetails">]} */
  const [opening, scenario] = await Promise.all([call(gamePath(gameId)), call(gamePath(gameId, "/scenario"))]);
  let [view, isAsking, isOutdated] = [opening, false, false];
  const sides = scenario.sides.map((side) => ({ side, rows: seatsByCommand(scenario, view, side).map(commandRow) }));
  const rows = sides.flatMap((each) => each.rows);
  const name = h("input", { required: true, maxlength: 80, autocomplete: "nickname", value: recall("name") });
  const [take, news] = [h("button", { class: "primary" }, "Take this command"), h("div", { role: "status" })];
  const [alert, attempt] = trying();

  const draw = () => {
    // While a request is on its way, whoever has just taken the chosen seat may be this very player.
    if (isAsking) return;
    const lost = rows.find(({ seat, radio }) => radio.checked && !isOffered(view.seats[seat]));
    for (const row of rows) row.show(scenario, view);
    const obstacle = obstacleIn(view);
    take.hidden = obstacle !== undefined || isOutdated;
    const watch = h("a", { href: address(`/games/${gameId}`) }, "watch the game");
    if (obstacle) fill(news, h("p", {}, `${obstacle} You can `, watch, "."));
    else if (isOutdated)
      fill(
        news,
        h("p", {}, "The code has changed. Scan the new one, or ", h("a", { href: address("/join") }, "type it"), "."),
      );
    else if (lost)
      fill(news, h("p", {}, `${view.seats[lost.seat].name ?? "Somebody"} got there first. Pick another command.`));
    else if (news.querySelector("a")) fill(news);
  };
  follow(
    () => view,
    (next) => {
      view = next;
      draw();
    },
  );

  /** Gives whether the seat was taken. */
  const join = async () => {
    isAsking = true;
    try {
      await takeSeat(gameId, { invite: code, name: name.value, seat: rows.find(({ radio }) => radio.checked)?.seat });
      return true;
    } catch (problem) {
      const isBeaten = problem instanceof Problem && problem.code === "seat_taken";
      isOutdated = problem instanceof Problem && problem.code === "bad_invite";
      const latest = isBeaten ? await call(gamePath(gameId)).catch(() => view) : view;
      if (latest.seq > view.seq) view = latest;
      isAsking = false;
      draw();
      if (!isBeaten && !isOutdated) throw problem;
      return false;
    }
  };
  return new Promise((resolve) => {
    const groups = sides
      .filter((each) => each.rows.some(({ seat }) => !view.seats[seat].computer || isOffered(view.seats[seat])))
      .map((each) =>
        h(
          "fieldset",
          { onchange: () => fill(news) },
          h("legend", {}, sideTitle(scenario, each.side)),
          each.rows.map(({ element }) => element),
        ),
      );
    fill(
      root,
      h("h1", {}, view.name ?? scenario.name),
      form(
        "commands",
        () => attempt(async () => (await join()) && resolve(true)),
        h("div", { class: "join" }, h("label", {}, "Your name", name)),
        h("h2", {}, "Pick a command"),
        groups,
        h("div", { class: "foot" }, news, alert, take),
      ),
    );
    draw();
    name.focus();
  });
}

/** A taken one stays in its place, so that the list never shifts under a finger. @param {string} seat */
function commandRow(seat) {
  const radio = h("input", { type: "radio", name: "seat", required: true });
  const [command, holder] = [h("span"), h("small")];
  /** @type {(scenario: Schema<"ScenarioDetails">, view: View) => void} */
  const show = (scenario, view) => {
    const { name, computer } = view.seats[seat];
    radio.disabled = !isOffered(view.seats[seat]);
    radio.checked &&= !radio.disabled;
    command.textContent = commandOf(scenario, view, seat) || "Handed to a team-mate";
    const offer = computer ? "Take over from the computer" : name ? `Free, for ${name}` : "Free";
    holder.textContent = radio.disabled ? (computer ? "The computer" : (name ?? "Taken")) : offer;
  };
  return { seat, radio, show, element: h("label", {}, radio, command, " ", holder) };
}

/** @param {View} view */
function obstacleIn(view) {
  if (view.result) return "This game is over.";
  if (!view.lobby) return "The host has closed the lobby.";
  return Object.values(view.seats).some(isOffered) ? undefined : "Every command is taken. Ask the host to free one.";
}

/** @type {(present: () => View, see: (view: View) => void) => void} */
function follow(present, see) {
  gameSocket(present().id, undefined, {
    lastSeq: () => present().seq,
    onFrame: (frame) => {
      if (frame.type === "view") see(/** @type {View} */ (frame.view));
      if (frame.type === "step" && frame.patch && frame.seq > present().seq) see(patched(present(), frame.patch));
    },
    onDrop: () => {},
    onVoid: () => location.reload(),
  });
}
