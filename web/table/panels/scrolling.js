// Keeps a growing list at its end, unless the reader has scrolled back.

const NEAR_END_PX = 40;

/**
 * Gives the function to call after adding to it.
 * @param {HTMLElement} list
 */
export function followEnd(list) {
  let isAtEnd = true;
  const keepUp = () => isAtEnd && (list.scrollTop = list.scrollHeight);
  const gap = () => list.scrollHeight - list.scrollTop - list.clientHeight;
  list.addEventListener("scroll", () => (isAtEnd = gap() < NEAR_END_PX));
  new ResizeObserver(keepUp).observe(list);
  return keepUp;
}
