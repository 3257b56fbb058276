//! Belmont Island's computer players. With no order, a general who has the initiative goes first.

mod recruit;
mod veteran;

use rand::RngExt;

use crate::*;

/// How often a recruit's general risks himself in a melee when no unit's survival hangs on it. A veteran's always does.
const CHANCE_OF_HEROICS: f64 = 0.5;

type Actions<'a> = Vec<(Piece<'a>, Action)>;

impl Tactics for Belmont {
    fn recruit(table: &Table, rng: &mut Random) -> Vec<Order> {
        orders(table, recruit::actions, || rng.random_bool(CHANCE_OF_HEROICS))
    }

    fn veteran(table: &Table, _: Option<&str>, _: &mut Random) -> Vec<Order> {
        orders(table, veteran::actions, || true)
    }
}

fn orders(table: &Table, actions: fn(Field, Army) -> Actions, is_bold: impl FnOnce() -> bool) -> Vec<Order> {
    let field = Field::of(table);
    match (table.side, field.battle.phase) {
        (Some(army), Phase::Orders) => table.own_orders(actions(field, army)),
        (Some(army), Phase::ShootingHits | Phase::MeleeHits) => table.own_orders(intervention(field, army, is_bold)),
        _ => Vec::new(),
    }
}

fn intervention(field: Field<'_>, army: Army, is_bold: impl FnOnce() -> bool) -> Option<(Piece<'_>, Action)> {
    let unit = *commander::calls(field, army).first()?;
    let effect = match field.battle.phase {
        _ if morale::hangs_on_one_hit(unit) => Effect::Cancel,
        Phase::MeleeHits if is_bold() => Effect::Inflict,
        _ => return None,
    };
    Some((commander::general(field, army)?, Action::Intervene { unit: Some(unit.id.clone()), effect: Some(effect) }))
}
