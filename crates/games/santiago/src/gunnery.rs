//! `santiago.gunnery`: the ten seconds of fire, declared as a salvo or kept by the clock.

use sandtable_api::Time;

use crate::*;

pub(crate) const OPTION: OptionSpec = OptionSpec {
    name: "gunnery",
    text: "In salvo each ship declares its shots. In live a side fires shot by shot for ten real seconds.",
    words: &["salvo", "live"],
};

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Gunnery {
    Salvo,
    Live,
}

impl Gunnery {
    pub(crate) fn chosen(options: &Options) -> Self {
        if options.is(OPTION.name, "live") { Self::Live } else { Self::Salvo }
    }
}

pub(crate) fn after(time: Time, seconds: u32) -> Time {
    time.plus_millis(i64::from(seconds) * 1000)
}

/// `santiago.turret`: what a ship's scatter and its time to reload are multiplied by.
pub(crate) fn handicap(field: Field, firer: Piece) -> u32 {
    if firer.condition.turret_moves > 0 { field.params.other_hand_handicap } else { 1 }
}

pub(crate) fn reload_seconds(field: Field, firer: Piece) -> u32 {
    field.params.reload_seconds * handicap(field, firer)
}

/// The shots that one order may fire now, pellets aside. A gun starts each period loaded.
pub(crate) fn loads(table: &Table, firer: Piece) -> u32 {
    let field = Field::of(table);
    match field.battle.phase {
        Phase::Live { .. } => firer.condition.loaded_at.is_none_or(|loaded_at| loaded_at <= table.now).into(),
        _ => field.params.period_seconds.div_ceil(reload_seconds(field, firer)),
    }
}

/// The most shots that a ship's own side can order it to fire now.
pub(crate) fn most_shots(table: &Table, firer: Piece) -> u32 {
    loads(table, firer).min(table.seen.pellets[firer.no].unwrap_or_default())
}

pub(crate) fn open_period(board: &Board, battle: &mut Battle, cx: &mut Context) {
    let setup::Params { countdown_seconds, period_seconds, .. } = board.setup.params;
    battle.phase = match battle.gunnery {
        Gunnery::Salvo => Phase::Salvo,
        Gunnery::Live => {
            let warning = counted(countdown_seconds, "second");
            cx.tell(signal(
                battle.side,
                "countdown",
                &format!("may open fire in {warning}, for {period_seconds} seconds."),
            ));
            Phase::Live { opens_at: after(cx.now(), countdown_seconds) }
        }
    };
}

/// A move with the other hand is used up whether or not the ship fired.
pub(crate) fn close_period(board: &Board, battle: &mut Battle, cx: &mut Context) {
    let side = battle.side;
    if matches!(battle.phase, Phase::Live { .. }) {
        cx.tell(signal(side, "cease_fire", "cease fire."));
    }
    for no in (0..battle.pieces.len()).filter(|&no| board.setup.forces[no].side == side) {
        let ship = &mut battle.pieces[no].condition;
        (ship.loaded_at, ship.turret_moves) = (None, ship.turret_moves.saturating_sub(1));
    }
    damage::judge(board, battle, cx);
}

fn signal(side: Navy, kind: &str, deed: &str) -> Event {
    let event = Event::new(kind, format!("{} {deed}", capitalised(side.name()))).rule(rule::GUNNERY);
    Event { side: Some(side.id()), ..event }
}

pub(crate) fn postpone(battle: &mut Battle, millis: i64) {
    let opening = if let Phase::Live { opens_at } = &mut battle.phase { Some(opens_at) } else { None };
    for time in battle.pieces.iter_mut().filter_map(|ship| ship.condition.loaded_at.as_mut()).chain(opening) {
        *time = time.plus_millis(millis);
    }
}
