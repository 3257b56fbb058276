// A row of tabs, and the leaf that belongs to the chosen one.

import { h, set } from "./dom.js";

/**
 * @param {string} id Unique on the page.
 * @param {Record<string, HTMLElement>} leaves By the name on the tab. The first is shown.
 * @param {(name: string) => void} [onShow]
 */
export function tabbed(id, leaves, onShow) {
  const names = Object.keys(leaves);
  /** @param {string} shown */
  const show = (shown) => {
    for (const name of names) {
      set(tabs[name], { "aria-selected": String(name === shown) });
      leaves[name].hidden = name !== shown;
    }
    onShow?.(shown);
    return tabs[shown];
  };
  /** @type {(name: string, index: number) => [string, HTMLElement]} */
  const tab = (name, index) => {
    set(leaves[name], { role: "tabpanel", id: `${id}-${index}`, "aria-label": name, tabindex: 0 });
    const onkeydown = (/** @type {KeyboardEvent} */ { key }) => {
      const way = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (way) show(names[(index + way + names.length) % names.length]).focus();
    };
    return [
      name,
      h("button", { role: "tab", "aria-controls": `${id}-${index}`, onclick: () => show(name), onkeydown }, name),
    ];
  };
  const tabs = Object.fromEntries(names.map(tab));
  show(names[0]);
  const element = h(
    "div",
    { class: "tabs" },
    h("div", { role: "tablist" }, Object.values(tabs)),
    Object.values(leaves),
  );
  return { element, tabs, show };
}
