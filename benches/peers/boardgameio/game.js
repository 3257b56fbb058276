// A stand-in for a regimental wargame: a realistic amount of state and almost no rules.
const { randomUUID } = require("node:crypto");

const PIECES = 60;
const MOVES_PER_MATCH = 40;

/**
 * @typedef {{x: number, y: number, fatigue: number, [fact: string]: string | number | boolean}} Piece
 * @typedef {{pieces: Record<string, Piece>, dice: number[], moves: number, secret: string}} State
 */

/** @returns {State} */
function setup() {
  // Keyed by id, because boardgame.io diffs objects far more cheaply than arrays.
  /** @type {Record<string, Piece>} */
  const pieces = {};
  for (let i = 0; i < PIECES; i++) {
    pieces[`p${i}`] = {
      name: `${i + 1} Regiment of Foot`,
      side: i % 2,
      brigade: `brigade-${i % 12}`,
      kind: "infantry",
      formation: "line",
      x: (i * 37) % 480,
      y: (i * 53) % 360,
      facing: (i * 30) % 360,
      strength: 500,
      morale: 7,
      ammo: 10,
      fatigue: 0,
      disordered: false,
      order: "hold",
    };
  }
  return { pieces, dice: [], moves: 0, secret: `SETUP-SECRET-${randomUUID()}` };
}

/** @type {(context: {G: State, random: {D6(count: number): number[]}}, first: number, secret?: string) => void} */
function order({ G, random }, first, secret) {
  const dice = random.D6(4);
  for (let k = 0; k < 10; k++) {
    const piece = G.pieces[`p${(first + 2 * k) % PIECES}`];
    piece.x += dice[k % 4];
    piece.y += dice[(k + 1) % 4];
    piece.fatigue += 1;
  }
  if (secret) G.secret = secret;
  G.dice = dice;
  G.moves += 1;
}

const game = {
  name: "standin",
  minPlayers: 2,
  maxPlayers: 2,
  disableUndo: true,
  deltaState: process.env.DELTA !== "0",
  setup,
  moves: { order: { move: order, client: false, redact: true } },
  turn: { minMoves: 1, maxMoves: 1 },
  /** @param {{G: State}} context */
  endIf: ({ G }) => (G.moves >= MOVES_PER_MATCH ? { draw: true } : undefined),
  /**
   * Only side 0 may see the secret.
   * @param {{G: State, playerID: string | null}} context
   */
  playerView: ({ G, playerID }) => (playerID === "0" ? G : { ...G, secret: null }),
};

module.exports = { game, PIECES, MOVES_PER_MATCH };
