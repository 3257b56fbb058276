// One drawing of the labels: finds room for each on the screen, and remembers what is taken.

import { svg } from "../../lib/dom.js";
import { between, clamp } from "../geometry.js";

/** @typedef {{min: Point, max: Point}} Box In pixels. */

const HEIGHT = 16;
const PADDING = 5;
/** Where a chip may go round its piece, the best first. */
const WAYS = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
  [0.7, 1],
  [-0.7, 1],
  [0.7, -1],
  [-0.7, -1],
];

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = `600 11px ${getComputedStyle(document.documentElement).getPropertyValue("--sans")}`;

/** @type {(one: Box, other: Box) => boolean} */
const overlaps = (one, other) =>
  one.min.x < other.max.x && other.min.x < one.max.x && one.min.y < other.max.y && other.min.y < one.max.y;

/** @type {(centre: Point, width: number, height?: number) => Box} */
const around = ({ x, y }, width, height = HEIGHT) => ({
  min: { x: x - width / 2, y: y - height / 2 },
  max: { x: x + width / 2, y: y + height / 2 },
});

export class Sheet {
  /** @type {SVGElement[]} */
  drawn = [];
  /** @type {Box[]} */
  #taken = [];
  #screen;
  #pieces;

  /**
   * @param {{width: number, height: number}} size
   * @param {Box[]} pieces
   */
  constructor({ width, height }, pieces) {
    this.#screen = { min: { x: 0, y: 0 }, max: { x: width, y: height } };
    this.#pieces = pieces.filter((piece) => overlaps(piece, this.#screen));
  }

  /**
   * A piece's name beside it. Unless it `isNeeded`, it is left out rather than hide another piece.
   * @param {{id: string, text: string, kind: string, colour: string, count?: number}} label
   * @param {Box} piece
   * @param {boolean} isNeeded
   */
  chip({ id, text, kind, colour, count }, piece, isNeeded) {
    if (!overlaps(piece, this.#screen)) return undefined;
    const tail = count === undefined ? 0 : ruler.measureText(`${count}`).width + 2 * PADDING;
    const width = ruler.measureText(text).width + 2 * PADDING + tail;
    const centre = between(piece.min, piece.max, 0.5);
    const spots = [2, HEIGHT + 4, 2 * HEIGHT + 6].slice(0, isNeeded || count !== undefined ? 3 : 2).flatMap((gap) =>
      WAYS.map(([east, south]) => {
        const x = centre.x + east * (piece.max.x - centre.x + width / 2 + gap);
        return this.#kept({ x, y: centre.y + south * (piece.max.y - centre.y + HEIGHT / 2 + gap) }, width);
      }),
    );
    const free = spots.filter((spot) => this.#isFree(spot, this.#taken));
    const box =
      free.find((spot) => this.#isFree(spot, this.#pieces)) ?? (isNeeded || count !== undefined ? free[0] : undefined);
    if (!box) return undefined;
    this.#taken.push(box);
    const { x, y } = box.min;
    const from = { x: clamp(centre.x, x + 3, box.max.x - 3), y: clamp(centre.y, y, box.max.y) };
    const to = between(
      centre,
      { x: clamp(from.x, piece.min.x, piece.max.x), y: clamp(from.y, piece.min.y, piece.max.y) },
      0.6,
    );
    // Underneath, so that it crosses out no other name.
    this.drawn.unshift(svg("line", { class: "leader", color: colour, x1: from.x, y1: from.y, x2: to.x, y2: to.y }));
    this.drawn.push(
      svg(
        "g",
        { class: `chip ${kind}`, color: colour, "data-label": id },
        svg("rect", { x, y, width, height: HEIGHT, rx: 3 }),
        svg("text", { x: x + (width - tail) / 2, y: y + 12 }, text),
        tail > 0 && svg("rect", { class: "count", x: box.max.x - tail, y, width: tail, height: HEIGHT, rx: 3 }),
        tail > 0 && svg("text", { class: "count", x: box.max.x - tail / 2, y: y + 12 }, count),
      ),
    );
    return box;
  }

  /**
   * Plain text at the first of some spots that is free.
   * @type {(text: string, kind: string, spots: Point[]) => void}
   */
  write(text, kind, spots) {
    const width = ruler.measureText(text).width + PADDING;
    const boxes = spots
      .filter((spot) => overlaps(around(spot, 2), this.#screen))
      .map((spot) => this.#kept(spot, width));
    const box = boxes.find((each) => this.#isFree(each, this.#taken) && this.#isFree(each, this.#pieces));
    if (!box) return;
    this.#taken.push(box);
    this.drawn.unshift(svg("text", { class: kind, x: box.min.x + width / 2, y: box.min.y + 12 }, text));
  }

  /**
   * A card of a few lines, just above a spot, whatever it covers.
   * @type {(lines: string[], spot: Point) => void}
   */
  notice(lines, spot) {
    if (!overlaps(around(spot, 40, 40), this.#screen)) return;
    const width = Math.max(...lines.map((line) => ruler.measureText(line).width)) + 3 * PADDING;
    const height = lines.length * HEIGHT + PADDING;
    const box = this.#kept({ x: spot.x, y: spot.y - height / 2 - 24 }, width, height);
    this.#taken.push(box);
    const texts = lines.map((line, row) =>
      svg("text", { x: box.min.x + width / 2, y: box.min.y + 14 + row * HEIGHT }, line),
    );
    this.drawn.push(svg("g", { class: "notice" }, svg("rect", { ...box.min, width, height, rx: 4 }), texts));
  }

  /** @type {(box: Box, others: Box[]) => boolean} */
  #isFree = (box, others) => !others.some((other) => overlaps(box, other));

  /** @type {(centre: Point, width: number, height?: number) => Box} */
  #kept({ x, y }, width, height = HEIGHT) {
    const { max } = this.#screen;
    return around(
      { x: clamp(x, width / 2 + 1, max.x - width / 2 - 1), y: clamp(y, height / 2 + 1, max.y - height / 2 - 1) },
      width,
      height,
    );
  }
}
