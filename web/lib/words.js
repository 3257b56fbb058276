// Turns the API's words and numbers into text for people.

/**
 * `coal_car_hit` gives "Coal car hit".
 * @param {string} word
 */
export function spoken(word) {
  const text = word.replaceAll(/[_-]/g, " ");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * `new-york` gives "New York".
 * @param {string} id
 */
export function titled(id) {
  return id.split("-").map(spoken).join(" ");
}

/**
 * "Ann, Bea and Cy".
 * @param {string[]} names
 */
export function listed(names) {
  return new Intl.ListFormat("en-GB").format(names);
}

/**
 * "1 unit", "2 units".
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} length */
export function inches(length) {
  return `${Number(length.toFixed(1))}″`;
}

/** @param {number} value */
export function signed(value) {
  return value < 0 ? `−${-value}` : `+${value}`;
}

/**
 * "Confederates", for a heading.
 * @param {Schema<"ScenarioSummary">} scenario
 * @param {string} side
 */
export function sideTitle(scenario, side) {
  return spoken(scenario.side_names[side]?.replace(/^the /, "") ?? side);
}

/**
 * "Turn 3 of 16".
 * @param {View} view
 */
export function turnOf({ turn, last_turn: last }) {
  if (turn === 0) return "Setting up";
  return last === undefined ? `Turn ${turn}` : `Turn ${turn} of ${last}`;
}
