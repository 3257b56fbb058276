//! Each game's players. A new game adds a line to the list.

use rand_chacha::ChaCha20Rng;
use sandtable_api::{Level, Order, SeatId, Time};
use sandtable_rules::{Game, Ruleset, Table};

use crate::Player;
use crate::player::Dogma;

/// How a game is played. A `Table` holds only what one seat can see, so neither player can cheat.
pub(crate) trait Tactics: Ruleset {
    fn recruit(table: &Table<Self>, rng: &mut ChaCha20Rng) -> Vec<Order>;
    fn veteran(table: &Table<Self>, dogma: Option<Dogma>, rng: &mut ChaCha20Rng) -> Vec<Order>;
}

/// Gives `None` for a game of another ruleset.
type Thinker = fn(&Game, &SeatId, Player, Time, &mut ChaCha20Rng) -> Option<Vec<Order>>;

#[rustfmt::skip]
const THINKERS: &[Thinker] = &[
    think::<sandtable_rules::belmont::Belmont>,
    think::<sandtable_rules::houter::Houter>,
    think::<sandtable_rules::laststand::LastStand>,
    think::<sandtable_rules::sanjuan::SanJuan>,
    think::<sandtable_rules::santiago::Santiago>,
];

fn think<R: Tactics>(
    game: &Game,
    seat: &SeatId,
    player: Player,
    now: Time,
    rng: &mut ChaCha20Rng,
) -> Option<Vec<Order>> {
    let table = game.table::<R>(seat, now)?;
    Some(if player.level == Level::Veteran { R::veteran(&table, player.dogma, rng) } else { R::recruit(&table, rng) })
}

pub(crate) fn orders(
    game: &Game,
    seat: &SeatId,
    player: Player,
    now: Time,
    rng: &mut ChaCha20Rng,
) -> Option<Vec<Order>> {
    THINKERS.iter().find_map(|think| think(game, seat, player, now, rng))
}
