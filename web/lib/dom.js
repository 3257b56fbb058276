// Builds elements. Strings become text nodes, never markup, so players' names need no escaping.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes */

/**
 * An HTML element. An attribute such as `onclick` adds a listener; one that is `false` or undefined is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * An SVG element, as {@link h} makes an HTML one.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/**
 * @template {Element} Target
 * @param {Target} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === false || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * Replaces an element's children. A focused control with a `data-key` passes the focus to its successor, so redrawing
 * a panel does not lose a keyboard player's place.
 * @template {Element} Target
 * @param {Target} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const focused = document.activeElement;
  const key = focused && element.contains(focused) ? focused.getAttribute("data-key") : null;
  const leaves = children.flat(2).filter((leaf) => leaf === 0 || leaf);
  element.replaceChildren(...leaves.map((leaf) => (leaf instanceof Node ? leaf : String(leaf))));
  const successor = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
  return element;
}

/**
 * As `fill`, unless the element would look the same, which keeps selected text and a click in progress.
 * The old listeners then stay, so they must look state up afresh.
 * @param {Element} element
 * @param {Child[]} children New ones.
 */
export function refill(element, ...children) {
  const trial = fill(/** @type {Element} */ (element.cloneNode()), ...children);
  if (!trial.isEqualNode(element)) fill(element, [...trial.childNodes]);
}

/**
 * Gives a function that shows items in `parent`. Each has one element, which is kept even while it is not shown.
 * @template Item
 * @param {Element} parent
 * @param {(item: Item) => unknown} keyOf
 * @param {(item: Item) => {element: Element, update: (item: Item) => unknown}} make
 * @returns {(items: Item[]) => void}
 */
export function keyedList(parent, keyOf, make) {
  /** @type {Map<unknown, ReturnType<typeof make>>} */
  const made = new Map();
  return (items) => {
    const elements = items.map((item) => {
      const part = made.get(keyOf(item)) ?? make(item);
      made.set(keyOf(item), part);
      part.update(item);
      return part.element;
    });
    const wanted = new Set(elements);
    for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
    let next = parent.firstElementChild;
    for (const element of elements) {
      if (element === next) next = next.nextElementSibling;
      else parent.insertBefore(element, next);
    }
  };
}

/**
 * A form that is handled in the page, once the browser has checked its fields.
 * @param {string} kind Its class.
 * @param {(event: SubmitEvent) => unknown} submit
 * @param {Child[]} children
 */
export function form(kind, submit, ...children) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    submit(event);
  };
  return h("form", { class: kind, onsubmit }, ...children);
}

/**
 * A tick box or a radio button, with its words.
 * @type {(label: string, box: HTMLElement) => HTMLElement}
 */
export function tick(label, box) {
  return h("label", { class: "tick" }, box, label);
}

/**
 * Shows a modal dialog, which leaves the page when it closes.
 * @param {string} title
 * @param {Child[]} children
 */
export function openDialog(title, ...children) {
  const close = h("button", { class: "quiet", "aria-label": "Close", onclick: () => dialog.close() }, "✕");
  const dialog = h("dialog", { "aria-label": title }, h("header", {}, h("h2", {}, title), close), ...children);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** One may be open over another. */
export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
