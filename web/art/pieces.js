// Draws one layer of a piece. crates/render/src/pieces.rs does the same for pictures.

import { svg } from "../lib/dom.js";

/**
 * @typedef {object} Layer
 * @property {boolean} [base]
 * @property {string} [symbol]
 * @property {{stands?: number, length?: number}} [ranks]
 * @property {[number, number]} [at]
 * @property {number} [scale]
 * @property {[number, number]} [fits]
 * @property {boolean} [upright]
 * @property {string} [fill]
 */

/** @typedef {Point & {width: number, depth: number}} Stand */

const SAND = "#cdc58c";
const RIM = 0.09;
const STAND_DEPTH = 0.75;
const SKIRMISH_STAND_SHARE = 2 / 3;

/**
 * @param {Layer} layer
 * @param {Piece} piece
 * @param {string} rim The side's colour.
 * @returns {SVGElement[]}
 */
export function drawLayer(layer, piece, rim) {
  const { symbol, ranks, at = [0, 0], scale = 1, fits, upright, fill } = layer;
  const { width, depth, facing = 0 } = piece;
  if (symbol && ranks)
    return standsOf(piece).flatMap((stand, number) => [
      base(stand, rim),
      ...figures(symbol, ranks, piece, stand, number),
    ]);
  const size = fits ? `${width / fits[0]} ${depth / fits[1]}` : scale;
  const transform = `translate(${at[0] * width} ${at[1] * depth}) rotate(${upright ? -facing : 0}) scale(${size})`;
  return [
    ...(layer.base ? [base({ x: 0, y: 0, width, depth }, rim)] : []),
    ...(symbol ? [svg("use", { href: `#${symbol}`, transform, fill })] : []),
  ];
}

/** @type {(stand: Stand, rim: string) => SVGElement} */
function base(stand, rim) {
  const [width, height] = [stand.width - RIM, stand.depth - RIM];
  const corner = { x: stand.x - width / 2, y: stand.y - height / 2 };
  return svg("rect", { ...corner, width, height, rx: 0.08, fill: SAND, stroke: rim, "stroke-width": RIM });
}

/** @type {(piece: Piece) => Stand[]} */
function standsOf({ width, depth, shape, stands: count = 1 }) {
  const isInFile = count > 1 && depth > STAND_DEPTH * 1.5;
  const share = count > 1 && shape === "skirmish" ? SKIRMISH_STAND_SHARE : 1;
  return Array.from({ length: count }, (_, number) => {
    const offset = (number + 0.5) / count - 0.5;
    if (isInFile) return { x: 0, y: depth * offset, width, depth: depth / count };
    return { x: width * offset, y: 0, width: (share * width) / count, depth };
  });
}

/**
 * Those lost from a stand lie where they stood.
 * @type {(symbol: string, ranks: {stands?: number, length?: number}, piece: Piece, stand: Stand, number: number) => SVGElement[]}
 */
function figures(symbol, { stands = 1, length = 1 }, piece, stand, number) {
  const each = Math.ceil((piece.full_figures ?? 1) / stands);
  const files = Math.min(Math.max(Math.round(Math.sqrt((each * length * stand.width) / stand.depth)), 1), each);
  const [across, down] = [stand.width / files, stand.depth / Math.ceil(each / files)];
  return Array.from({ length: each }, (_, place) => {
    const [file, rank] = [place % files, Math.floor(place / files)];
    const abreast = Math.min(files, each - rank * files);
    const x = stand.x + across * (file - (abreast - 1) / 2);
    const y = stand.y - stand.depth / 2 + down * (rank + 0.5);
    const href = number * each + place < (piece.figures ?? 1) ? `#${symbol}` : "#fallen";
    return svg("use", { href, transform: `translate(${x} ${y}) scale(${Math.min(across, (1.25 * down) / length)})` });
  });
}
