// Points the camera at the action, until the viewer takes it over.

import { onChange } from "../../lib/watch.js";
import { corners, distance, isStanding, middle } from "../geometry.js";
import { actorsOf } from "../state/beats.js";
import { standingOf } from "../state/orders.js";
import { marksOf } from "../state/steering.js";

/** @typedef {import("../table.js").Table} Table */

/** The pixels to an inch between which the automatic camera stays, for ordinary pieces and for magnified ones. */
const SCALES = { ordinary: { least: 11, most: 26 }, magnified: { least: 0.9, most: 5 } };

/** @param {Table} table */
const scalesOf = ({ art }) => (art.isMagnified ? SCALES.magnified : SCALES.ordinary);

/** @param {Table} table */
export function followTheAction(table) {
  const { camera, playback, draft } = table;
  const takeIn = (isInstant = false) =>
    camera.size.width > 0 && camera.isAutomatic && !playback.isPlaying && camera.glideTo(overview(table), isInstant);
  // Only at these moments, so that the table stays still under a player who is giving orders.
  const takeInAfter = (/** @type {() => unknown} */ cue) => onChange(cue, () => takeIn());
  takeInAfter(() => camera.asked);
  takeInAfter(() => playback.isPlaying || playback.view.pieces);
  takeInAfter(() => draft.choices);
  onChange(
    () => camera.size,
    () => takeIn(true),
  );
  onChange(
    () => playback.beat,
    () => {
      const events = playback.beat?.events ?? [];
      const pieces = events
        .flatMap((event) => [...actorsOf(event), event.target ?? ""])
        .map((id) => playback.pieces[id]);
      const ends = events.flatMap(({ moves = [], point }) => [
        ...moves.flatMap(({ path }) => path.slice(-1)),
        ...(point ? [point] : []),
      ]);
      if (camera.isAutomatic) reveal(table, [...pieces.filter(isStanding), ...ends]);
    },
  );
}

/**
 * All the pieces if they can be made out so, and otherwise the viewer's own.
 * @param {Table} table
 */
function overview(table) {
  const { camera, playback, game, controls, draft } = table;
  const { least, most } = scalesOf(table);
  const standing = Object.values(playback.pieces).filter(isStanding);
  const landmarks = [...(controls.landmarks?.(table) ?? []), ...(marksOf(table)?.points ?? [])];
  const ends = playback.isCurrent ? draft.preview.moves.flatMap(({ path }) => path.slice(-1)) : [];
  const all = [...standing.flatMap((piece) => corners(piece, 12 / least)), ...landmarks, ...ends];
  const whole = camera.framing(
    all.length > 0
      ? all
      : [
          { x: 0, y: 0 },
          { x: game.map.width, y: game.map.height },
        ],
  );
  const own = standing.filter(({ seat }) => seat !== undefined && seat === game.player?.seat);
  if (whole.scale >= least || own.length === 0 || landmarks.length > 0)
    return { ...whole, scale: Math.min(whole.scale, most) };
  const close = camera.framing(own);
  if (close.scale >= least) return { ...close, scale: least };
  const crowd = (/** @type {Point} */ spot) =>
    own.filter((piece) => distance(piece, spot) * least < camera.size.width / 2);
  return { ...middle(own.map(crowd).sort((one, other) => other.length - one.length)[0]), scale: least };
}

/**
 * Moves the camera only if it must, to show all the points.
 * @type {(table: Table, points: Point[]) => void}
 */
export function reveal({ camera }, points) {
  if (points.every(camera.shows)) return;
  const shot = camera.framing(points);
  camera.glideTo({ ...shot, scale: Math.min(shot.scale, camera.shot.scale) });
}

/**
 * Selects a unit from a list or the keyboard, and brings it into sight.
 * @type {(table: Table, subject: import("../state/orders.js").Subject) => void}
 */
export function goTo(table, subject) {
  const { camera, hand } = table;
  hand.select(subject);
  const points = standingOf(table, subject).flatMap((piece) => corners(piece));
  if (points.length === 0) return;
  const scale = Math.min(scalesOf(table).least, camera.framing(points).scale);
  if (camera.shot.scale < scale) camera.glideTo({ ...camera.framing(points), scale });
  else reveal(table, points);
}
