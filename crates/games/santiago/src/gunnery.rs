//! `santiago.gunnery`: the ten seconds of fire, declared as a salvo or kept by the clock.

use sandtable_api::Time;
use serde::{Deserialize, Serialize};

use super::event::Event;
use super::sea::{Sea, Vessel};
use super::state::{Battle, Phase};
use super::{Santiago, damage};
use sandtable_rules::engine::{Board, Context, OptionSpec, Options, Table};

pub(super) const PERIOD_SECONDS: u32 = 10;

pub(super) const OPTION: OptionSpec = OptionSpec {
    name: "gunnery",
    text: "In salvo each ship declares its shots. In live a side fires shot by shot for ten real seconds.",
    words: &["salvo", "live"],
};

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Gunnery {
    Salvo,
    Live,
}

impl Gunnery {
    pub(super) fn chosen(options: &Options) -> Self {
        if options.is(OPTION.name, "live") { Self::Live } else { Self::Salvo }
    }
}

pub(super) fn after(time: Time, seconds: u32) -> Time {
    time.plus_millis(i64::from(seconds) * 1000)
}

/// `santiago.turret` doubles it.
pub(super) fn reload_seconds(sea: Sea, firer: Vessel) -> u32 {
    sea.board.setup.reload_seconds * if firer.ship.turret_moves > 0 { 2 } else { 1 }
}

/// The shots that one order may fire now, pellets aside. A gun starts each period loaded.
pub(super) fn loads(table: &Table<Santiago>, firer: Vessel) -> u32 {
    match table.seen.phase() {
        Phase::Live { .. } => firer.ship.loaded_at.is_none_or(|loaded_at| loaded_at <= table.now).into(),
        _ => PERIOD_SECONDS.div_ceil(reload_seconds(Sea::of(table), firer)),
    }
}

impl Vessel<'_> {
    /// The most shots that its own side can order it to fire now.
    pub fn most_shots(self, table: &Table<Santiago>) -> u32 {
        loads(table, self).min(table.seen.pellets(self.number).unwrap_or_default())
    }
}

pub(super) fn open_period(board: &Board<Santiago>, battle: &mut Battle, cx: &mut Context<Event>) {
    battle.phase = match battle.gunnery {
        Gunnery::Salvo => Phase::Salvo,
        Gunnery::Live => {
            cx.tell(Event::Countdown { side: battle.side });
            Phase::Live { opens_at: after(cx.now(), board.setup.countdown_seconds) }
        }
    };
}

/// A move with the other hand is used up whether or not the ship fired.
pub(super) fn close_period(board: &Board<Santiago>, battle: &mut Battle, cx: &mut Context<Event>) {
    if matches!(battle.phase, Phase::Live { .. }) {
        cx.tell(Event::CeaseFire { side: battle.side });
    }
    for (ship, model) in battle.ships.iter_mut().zip(&board.setup.ships) {
        if model.side == battle.side {
            (ship.loaded_at, ship.turret_moves) = (None, ship.turret_moves.saturating_sub(1));
        }
    }
    damage::judge(board, battle, cx);
}
