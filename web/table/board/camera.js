// Which part of the table is on the screen.

import { observe } from "../../lib/watch.js";
import { between, bounds, clamp } from "../geometry.js";

/** @typedef {Point & {scale: number}} Shot The point in the middle of the screen, and the pixels to an inch. */

const CLOSEST = 140;
const GLIDE_MS = 450;
const MARGIN_PX = 44;
const STILLNESS = matchMedia("(prefers-reduced-motion: reduce)");

export class Camera {
  /** @type {Shot} */
  shot;
  size = { width: 0, height: 0 };
  /** Whether it follows the action, as it does until the viewer moves it. */
  isAutomatic = true;
  /** How often it has been asked to. */
  asked = 0;
  /** @type {Shot} Where it is gliding to. */
  goal;
  #map;

  /** @param {GameMap} map */
  constructor(map) {
    this.#map = map;
    this.shot = this.goal = { x: map.width / 2, y: map.height / 2, scale: 1 };
    observe(this);
  }

  get viewBox() {
    const corner = this.toTable({ x: 0, y: 0 });
    return `${corner.x} ${corner.y} ${this.size.width / this.shot.scale} ${this.size.height / this.shot.scale}`;
  }

  /** @type {(point: Point) => Point} */
  toScreen = ({ x, y }) => {
    const { shot, size } = this;
    return { x: (x - shot.x) * shot.scale + size.width / 2, y: (y - shot.y) * shot.scale + size.height / 2 };
  };

  /** @type {(pixel: Point) => Point} */
  toTable = ({ x, y }) => ({
    x: (x - this.size.width / 2) / this.shot.scale + this.shot.x,
    y: (y - this.size.height / 2) / this.shot.scale + this.shot.y,
  });

  /** @type {(point: Point) => Point} */
  onTable = ({ x, y }) => ({ x: clamp(x, 0, this.#map.width), y: clamp(y, 0, this.#map.height) });

  /** Whether a point will be well inside the screen once any glide is over. @type {(point: Point) => boolean} */
  shows = ({ x, y }) =>
    Math.abs(x - this.goal.x) * this.goal.scale < this.size.width / 2 - 8 &&
    Math.abs(y - this.goal.y) * this.goal.scale < this.size.height / 2 - 8;

  /** @type {(width: number, height: number) => void} */
  resize(width, height) {
    this.size = { width, height };
  }

  /**
   * Moves the table under the viewer's hand: the point at one pixel goes to another, as the scale changes.
   * @type {(from: Point, to: Point, zoom?: number) => void}
   */
  move(from, to, zoom = 1) {
    const [held, scale] = [this.toTable(from), this.#allowed(this.shot.scale * zoom)];
    const centre = {
      x: held.x - (to.x - this.size.width / 2) / scale,
      y: held.y - (to.y - this.size.height / 2) / scale,
    };
    this.shot = this.goal = { ...this.onTable(centre), scale };
    this.isAutomatic = false;
  }

  /** Hands the camera back, to follow the action. */
  follow() {
    [this.isAutomatic, this.asked] = [true, this.asked + 1];
  }

  /** @param {number} factor */
  zoom(factor) {
    this.isAutomatic = false;
    this.glideTo({ ...this.goal, scale: this.goal.scale * factor });
  }

  /**
   * The closest shot that takes in all the points.
   * @type {(points: Point[]) => Shot}
   */
  framing(points) {
    const { min, max } = bounds(points);
    const { width, height } = this.size;
    const margin = Math.min(MARGIN_PX, width / 16);
    const scale = Math.min((width - 2 * margin) / (max.x - min.x), (height - 2 * margin) / (max.y - min.y));
    return { ...between(min, max, 0.5), scale: this.#allowed(scale) };
  }

  /** @type {(shot: Shot, isInstant?: boolean) => void} */
  glideTo(shot, isInstant = false) {
    const [from, goal, started] = [this.shot, (this.goal = this.#fillingScreen(shot)), performance.now()];
    const step = () => {
      if (this.goal !== goal) return;
      const share = isInstant || STILLNESS.matches ? 1 : Math.min((performance.now() - started) / GLIDE_MS, 1);
      const eased = share * share * (3 - 2 * share);
      this.shot =
        share === 1 ? goal : { ...between(from, goal, eased), scale: from.scale * (goal.scale / from.scale) ** eased };
      if (share < 1) requestAnimationFrame(step);
    };
    step();
  }

  get isStill() {
    return this.shot === this.goal;
  }

  /** Slides a shot so that it shows as little beyond the table's edge as it can. @type {(shot: Shot) => Shot} */
  #fillingScreen(shot) {
    const scale = this.#allowed(shot.scale);
    /** @type {(at: number, pixels: number, side: number) => number} */
    const slid = (at, pixels, side) => {
      const half = Math.min((pixels / 2 - 20) / scale, side / 2);
      return clamp(at, half, side - half);
    };
    return {
      x: slid(shot.x, this.size.width, this.#map.width),
      y: slid(shot.y, this.size.height, this.#map.height),
      scale,
    };
  }

  /** @param {number} scale */
  #allowed(scale) {
    const whole = Math.min((this.size.width - 24) / this.#map.width, (this.size.height - 24) / this.#map.height);
    return clamp(scale, Math.max(whole, 0.01), CLOSEST);
  }
}
