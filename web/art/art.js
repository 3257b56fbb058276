// A ruleset's art: its symbols, and the looks that say which pieces get which. docs/art.md has the format.

import { address, call } from "../lib/api.js";
import { svg } from "../lib/dom.js";
import { drawLayer } from "./pieces.js";

/** @typedef {Record<string, unknown>} When */
/** @typedef {{colour: string, coat: string, hat: string}} Livery */

/**
 * @typedef {object} Looks
 * @property {Record<string, Livery>} sides
 * @property {string[]} [markers]
 * @property {number} [magnify]
 * @property {{when: When, by_formation?: boolean, count?: string}} labels
 * @property {(import("./pieces.js").Layer & {when: When})[]} layers
 */

/** @type {Livery} */
const NEUTRAL = { colour: "#4a3b2c", coat: "#2e4c94", hat: "#8e8778" };
/** Pieces that may be magnified are, until an inch is this many pixels. */
const CLEAR_SCALE = 5;

export class Art {
  #looks;

  /** @param {string} ruleset */
  static async load(ruleset) {
    const [looks, ...files] = await Promise.all([
      call(`/web/games/${ruleset}/looks.json`),
      definitions("/web/art/symbols.svg"),
      definitions(`/web/games/${ruleset}/symbols.svg`),
    ]);
    return new Art(looks, files);
  }

  /**
   * @param {Looks} looks
   * @param {Element[]} definitions
   */
  constructor(looks, definitions) {
    this.#looks = looks;
    /** To be put in the page, once. */
    this.symbols = svg("svg", { class: "unseen", "aria-hidden": "true" }, definitions);
    /** Whether its players think in formations rather than pieces. */
    this.isByFormation = looks.labels.by_formation ?? false;
    this.isMagnified = looks.magnify !== undefined;
  }

  /** @param {string | undefined} side */
  livery(side) {
    return this.#looks.sides[side ?? ""] ?? NEUTRAL;
  }

  /** @param {number} scale Pixels to the inch. */
  magnification(scale) {
    return Math.min(Math.max(CLEAR_SCALE / scale, 1), this.#looks.magnify ?? 1);
  }

  /** @param {Piece} piece */
  isMarker(piece) {
    return this.#looks.markers?.includes(piece.kind) ?? false;
  }

  /** @param {Piece} piece */
  isLabelled(piece) {
    return holds(this.#looks.labels.when, piece);
  }

  /**
   * The number to show beside its name, if the viewer may know one.
   * @param {Piece} piece
   * @returns {number | undefined}
   */
  countOf(piece) {
    return fieldOf(piece, this.#looks.labels.count ?? "");
  }

  /**
   * The piece about the origin, facing north. Its flags lean so as to be upright once it is turned to its facing.
   * @param {Piece} piece
   */
  draw(piece) {
    const { colour, coat, hat } = this.livery(piece.side);
    const layers = this.#looks.layers.filter(({ when }) => holds(when, piece));
    return svg(
      "g",
      { color: coat, fill: hat },
      layers.map((layer) => drawLayer(layer, piece, colour)),
    );
  }
}

/** A game may keep fields of its own in `extra`. @type {(piece: Piece, name: string) => any} */
const fieldOf = (piece, name) => Object(piece)[name] ?? piece.extra?.[name];

/** @type {(when: When, piece: Piece) => boolean} */
function holds(when, piece) {
  return Object.entries(when).every(([name, wanted]) => {
    const value = fieldOf(piece, name);
    if (typeof wanted === "boolean") return wanted === Boolean(value);
    return Array.isArray(wanted) ? wanted.includes(value) : wanted === value;
  });
}

/** @param {string} path */
async function definitions(path) {
  const text = await (await fetch(address(path))).text();
  return new DOMParser().parseFromString(text, "image/svg+xml").getElementsByTagName("defs")[0];
}
