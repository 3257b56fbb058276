// The slider that goes back through the game, and plays it again from there.

import { h, set } from "../../lib/dom.js";
import { observe, watch } from "../../lib/watch.js";
import { turnOf } from "../../lib/words.js";
import { isPlay } from "../state/beats.js";

/** @param {import("../table.js").Table} table */
export function replay({ game, playback, answering }) {
  /** The steps after which the table looked different. */
  const moments = () => game.steps.filter(({ events }) => events.some(isPlay));
  /** @type {Map<number, View>} */
  const views = new Map();
  /** @param {number} seq */
  const viewAt = async (seq) => {
    if (!views.has(seq)) views.set(seq, await game.ask(`?at=${seq}`));
    return /** @type {View} */ (views.get(seq));
  };
  /** Each journey ends any earlier one. */
  let journey = 0;
  const state = observe({ isRunning: false });
  const setOut = (/** @type {boolean} */ runs) => {
    state.isRunning = runs;
    return ++journey;
  };

  /** @param {number} index */
  const jump = async (index) => {
    const [own, all] = [setOut(false), moments()];
    const view = index >= all.length - 1 ? undefined : await viewAt(all[index].seq);
    if (own === journey) playback.lookBack(view);
  };
  const run = async () => {
    const own = setOut(true);
    if (!playback.isReplay) playback.lookBack(await viewAt(1));
    for (let next; own === journey && (next = moments().find(({ seq }) => seq > playback.view.seq));) {
      const after = await viewAt(next.seq);
      if (own === journey) await playback.play(next, after);
    }
    if (own === journey) await jump(Infinity);
  };
  const pause = () => {
    setOut(false);
    playback.skip();
  };

  const [symbol, label] = [h("span", { "aria-hidden": "true" }), h("span", { class: "words" })];
  const play = h(
    "button",
    { class: "quiet", onclick: () => (state.isRunning ? pause() : answering.report(run())) },
    symbol,
    label,
  );
  const slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": "Replay",
    oninput: () => answering.report(jump(slider.valueAsNumber)),
  });
  const now = h("button", { class: "primary", onclick: () => jump(Infinity) }, "Back to now");
  watch(() => {
    const all = moments();
    set(slider, {
      max: Math.max(all.length - 1, 0),
      disabled: all.length < 2,
      "aria-valuetext": turnOf(playback.view),
    });
    if (!slider.matches(":active")) slider.valueAsNumber = all.findLastIndex(({ seq }) => seq <= playback.view.seq);
    const [sign, words] = state.isRunning ? ["❚❚", "Pause"] : ["▶", playback.isReplay ? "Play on" : "Replay"];
    [symbol.textContent, label.textContent] = [sign, words];
    play.disabled = all.length < 2;
    now.hidden = !playback.isReplay;
  });
  // The computer plays itself faster than anyone could follow, so such a game is shown from its start.
  let isDue = Object.values(game.view.seats).every(({ computer }) => computer) && !game.player && !game.view.result;
  watch(() => {
    if (!isDue || moments().length < 2) return;
    isDue = false;
    void answering.report(run());
  });
  return h("div", { class: "replay" }, play, slider, now);
}
