//! Each game's `recruit` player. A new game adds a line to the list.

use rand_chacha::ChaCha20Rng;
use sandtable_api::{Order, SeatId, Time};
use sandtable_rules::Game;

/// Gives `None` for a game of another ruleset.
type Recruit = fn(&Game, &SeatId, Time, &mut ChaCha20Rng) -> Option<Vec<Order>>;

/// A line reads `|game, seat, now, rng| Some(crate::GAME::recruit(&game.table(seat, now)?, rng)),`.
#[rustfmt::skip]
const RECRUITS: &[Recruit] = &[
    |game, seat, now, rng| Some(crate::belmont::recruit(&game.table(seat, now)?, rng)),
    |game, seat, now, rng| Some(crate::houter::recruit(&game.table(seat, now)?, rng)),
    |game, seat, now, rng| Some(crate::laststand::recruit(&game.table(seat, now)?, rng)),
    |game, seat, now, rng| Some(crate::sanjuan::recruit(&game.table(seat, now)?, rng)),
    |game, seat, now, rng| Some(crate::santiago::recruit(&game.table(seat, now)?, rng)),
];

pub(crate) fn recruit(game: &Game, seat: &SeatId, now: Time, rng: &mut ChaCha20Rng) -> Option<Vec<Order>> {
    RECRUITS.iter().find_map(|recruit| recruit(game, seat, now, rng))
}
