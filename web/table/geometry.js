// Plane geometry. `y` runs south, and a facing is in degrees clockwise from north.

/** @typedef {Piece & Point & {facing: number}} Standing A piece that is on the table. */

const RADIANS = Math.PI / 180;

/**
 * @param {Piece | undefined} piece
 * @returns {piece is Standing}
 */
export function isStanding(piece) {
  return piece?.x !== undefined;
}

/**
 * @param {unknown} value
 * @returns {value is Point}
 */
export function isPoint(value) {
  return typeof value === "object" && value !== null && "x" in value;
}

/** @type {(from: Point, to: Point) => number} */
export const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);

/** @type {(from: Point, to: Point) => number} */
export const bearing = (from, to) => (Math.atan2(to.x - from.x, from.y - to.y) / RADIANS + 360) % 360;

/** @type {(from: Point, facing: number, length: number) => Point} */
export const ahead = (from, facing, length) => ({
  x: from.x + Math.sin(facing * RADIANS) * length,
  y: from.y - Math.cos(facing * RADIANS) * length,
});

/** @type {(from: Point, to: Point, share: number) => Point} */
export const between = (from, to, share) => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @param {Point[]} points At least one. */
export function middle(points) {
  const sum = points.reduce((sum, { x, y }) => ({ x: sum.x + x, y: sum.y + y }), { x: 0, y: 0 });
  return { x: sum.x / points.length, y: sum.y / points.length };
}

/** @param {Point[]} points At least one. */
export function bounds(points) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  return { min: { x: Math.min(...xs), y: Math.min(...ys) }, max: { x: Math.max(...xs), y: Math.max(...ys) } };
}

/** @param {Point[]} path */
export function lengthOf(path) {
  return path.slice(1).reduce((length, point, leg) => length + distance(path[leg], point), 0);
}

/**
 * The point a share of the way along a path, and the way that the path runs there.
 * @param {Point[]} path At least one point.
 * @param {number} share From 0 to 1.
 */
export function along(path, share) {
  let left = lengthOf(path) * share;
  for (let leg = 1; leg < path.length; leg++) {
    const [from, to] = [path[leg - 1], path[leg]];
    const length = distance(from, to);
    if (length > 0 && left <= length) return { ...between(from, to, left / length), heading: bearing(from, to) };
    left -= length;
  }
  return { ...path[path.length - 1], heading: undefined };
}

/**
 * The shorter turn from one facing to another, from −180 to 180.
 * @type {(from: number, to: number) => number}
 */
export const turnBetween = (from, to) => ((((to - from) % 360) + 540) % 360) - 180;

/**
 * How far a point is from a piece's base: 0 on it.
 * @param {Standing} piece
 * @param {Point} point
 */
export function gapTo(piece, point) {
  const [range, angle] = [distance(piece, point), (bearing(piece, point) - piece.facing) * RADIANS];
  const aside = Math.abs(range * Math.sin(angle)) - piece.width / 2;
  const along = Math.abs(range * Math.cos(angle)) - piece.depth / 2;
  return Math.hypot(Math.max(aside, 0), Math.max(along, 0));
}

/**
 * @param {Standing} piece
 * @param {number} [margin]
 */
export function corners(piece, margin = 0) {
  const [aside, along] = [piece.width / 2 + margin, piece.depth / 2 + margin];
  /** @type {(forward: number, right: number) => Point} */
  const corner = (forward, right) => ahead(ahead(piece, piece.facing, forward), piece.facing + 90, right);
  return [corner(along, -aside), corner(along, aside), corner(-along, aside), corner(-along, -aside)];
}

/**
 * For the `points` of an SVG polygon or polyline.
 * @param {Point[]} points
 */
export function plotted(points) {
  return points.map(({ x, y }) => `${x.toFixed(2)},${y.toFixed(2)}`).join(" ");
}
