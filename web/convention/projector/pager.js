// A panel that shows as many items as fit, and turns its own pages.

import { h, keyedList, refill } from "../../lib/dom.js";

const PAGE_MS = 10_000;

/**
 * The style sheet makes the list a grid, with as many cells as it has room for.
 * @template Item
 * @param {string} name Its class.
 * @param {(item: Item) => unknown} keyOf
 * @param {(item: Item) => {element: Element, update: (item: Item) => unknown}} make
 */
export function pager(name, keyOf, make) {
  const [title, count, list] = [h("h2"), h("p"), h("ol")];
  const showPage = keyedList(list, keyOf, make);
  /** @type {Item[]} */
  let items = [];
  let [page, room] = [0, 0];

  const draw = () => {
    const pages = room > 0 ? Math.ceil(items.length / room) : 0;
    if (page >= pages) page = 0;
    showPage(items.slice(page * room, (page + 1) * room));
    refill(count, pages > 1 && `${page + 1} / ${pages}`);
  };
  const measure = () => {
    // Items that no longer fit would add tracks of their own.
    list.replaceChildren();
    const { gridTemplateColumns: columns, gridTemplateRows: rows } = getComputedStyle(list);
    room = list.clientHeight > 0 ? columns.split(" ").length * rows.split(" ").length : 0;
    draw();
  };
  new ResizeObserver(measure).observe(list);
  setInterval(() => {
    page += 1;
    draw();
  }, PAGE_MS);
  return {
    element: h("section", { class: name }, h("header", {}, title, count), list),
    draw,
    /** @type {(heading: string, latest: Item[]) => void} */
    show: (heading, latest) => {
      refill(title, heading);
      items = latest;
      draw();
    },
  };
}
