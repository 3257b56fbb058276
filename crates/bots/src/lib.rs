//! Asks a game's computer players for orders, plays at random, and sets players against each other. It names no game.
//!
//! A player is given only what its seat may see, and the same seed always gives the same orders.
//!
//! This crate is internal, and any release may change it. Other programs use `sandtable-client` and `sandtable-api`.

mod player;
mod random;
mod series;
mod simulation;
mod summary;

use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;
use sandtable_api::{Level, Order, SeatId, Time};
use sandtable_rules::{Game, Rejection};

pub use player::Player;
pub use series::{RecordSink, Series};
pub use simulation::{Matchup, PlayedStep, Simulation, SimulationError};
pub use summary::{Spread, Summary};

/// A legal answer to a seat's prompt, or why the seat has none to give.
///
/// `seed` must not be derived from the game's dice in any way that a player could undo.
pub fn suggest(
    game: &Game,
    seat: &SeatId,
    player: impl Into<Player>,
    seed: [u8; 32],
    now: Time,
) -> Result<Vec<Order>, Rejection> {
    game.prompt(seat)?;
    let (Player { level, fixed_plan }, rng) = (player.into(), &mut ChaCha20Rng::from_seed(seed));
    let considered = if level == Level::Random { None } else { game.think(seat, level, fixed_plan, now, rng) };
    let Some(mut orders) = considered else { return random::orders(game, seat, now, rng) };
    // A side in a very large scenario can have more pieces than one answer has room for.
    orders.truncate(Game::MAX_ORDERS);
    Ok(orders)
}
