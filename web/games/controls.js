// What a ruleset adds to the table, in its crate's web/controls.js. All of it is optional: menus come from `choices`.

/** @typedef {import("../table/table.js").Table} Table */
/** @typedef {import("../table/state/orders.js").Subject} Subject */
/** @typedef {import("../lib/dom.js").Child} Child */
/** @typedef {[name: string, value: string | number | false | undefined]} Fact Left out if it has no value. */

/**
 * @typedef {object} Controls
 * @property {boolean} [isStyled] Whether it has a style.css.
 * @property {string} [score] What the score counts.
 * @property {string[]} [asides] Types of order that a piece may have beside its main one.
 * @property {(piece: Piece, id: string) => string} [shortName] For its label. Make it from the id, since a name may be anything.
 * @property {(piece: Piece, table: Table) => Fact[]} [facts]
 * @property {(piece: Piece) => string | undefined} [standing] What it will go on doing without an order.
 * @property {(piece: Piece) => boolean} [isDestination] Whether a move may name it.
 * @property {(table: Table, subject: Subject, point: Point) => Order | undefined} [dragged] In place of a plain move.
 * @property {(table: Table, id: string) => Child} [portrait] Shown above a piece's menu.
 * @property {(table: Table) => Point[]} [landmarks] What the camera should take in besides the pieces.
 * @property {(table: Table) => {at: Point, lines: string[]}[]} [notices] Written on the table.
 * @property {(table: Table) => Child} [overview] Shown above the list of forces.
 * @property {(table: Table) => Child} [secrets] Shown once the game is over.
 * @property {(table: Table) => HTMLElement} [overlay] Lies on the board, and keeps itself up to date with `watch`.
 */

export {};
