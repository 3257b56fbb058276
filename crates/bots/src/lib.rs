//! Computer players, and a simulator that sets them against each other.
//!
//! A player is given only what its seat may see, and the same seed always gives the same orders.

mod belmont;
mod houter;
mod laststand;
mod random;
mod registry;
mod sanjuan;
mod santiago;
mod series;
mod simulation;
#[cfg(test)]
mod tests;

use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;
use sandtable_api::{Level, Order, SeatId, Time};
use sandtable_rules::{Game, Rejection};

pub use series::{RecordSink, Series, Summary};
pub use simulation::{Matchup, PlayedStep, Simulation, SimulationError};

/// A legal answer to a seat's prompt, or why the seat has none to give.
///
/// `seed` must not be derived from the game's dice in any way that a player could undo.
pub fn suggest(game: &Game, seat: &SeatId, level: Level, seed: [u8; 32], now: Time) -> Result<Vec<Order>, Rejection> {
    game.prompt(seat)?;
    let rng = &mut ChaCha20Rng::from_seed(seed);
    let considered = if level == Level::Random { None } else { registry::recruit(game, seat, now, rng) };
    considered.map_or_else(|| random::orders(game, seat, now, rng), Ok)
}
