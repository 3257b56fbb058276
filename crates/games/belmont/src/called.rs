//! `belmont.called`: the result of a game that is stopped part-way.

use std::cmp::Ordering;

use sandtable_api::GameResult;

use super::field::Field;
use super::units::Army;
use sandtable_rules::engine::Side;
use sandtable_rules::prose::{capitalised, counted};

pub(super) fn judge(field: Field) -> GameResult {
    let (winner, reason) = by_the_objective(field).unwrap_or_else(|| by_losses(field));
    let verdict = winner.map_or("A draw".into(), |army| format!("{} win", capitalised(army.name())));
    let text = format!("{verdict}: when time was called, {reason}.");
    GameResult { winner: winner.map(Side::id), ending: Default::default(), text, tallies: Default::default() }
}

fn by_the_objective(field: Field) -> Option<(Option<Army>, String)> {
    let objective = field.setup.objective.as_ref()?;
    let inside = |army| field.units_of(army).filter(|unit| objective.contains(unit.base.centre)).count() as u32;
    let (attacker, defender) = (objective.attacker, objective.attacker.enemy());
    let held = counted(inside(attacker), "unit");
    let reason = format!("they had {held} inside {}, and {} had none", objective.name, defender.name());
    (inside(attacker) > 0 && inside(defender) == 0).then_some((Some(attacker), reason))
}

/// The army that has lost the smaller share of its units.
fn by_losses(field: Field) -> (Option<Army>, String) {
    let ((british_lost, british), (french_lost, french)) = (field.losses(Army::British), field.losses(Army::French));
    let winner = match (british_lost * french).cmp(&(french_lost * british)) {
        Ordering::Less => Some(Army::British),
        Ordering::Greater => Some(Army::French),
        Ordering::Equal => None,
    };
    let british = counted(british, "unit");
    (winner, format!("the British had lost {british_lost} of {british}, and the French {french_lost} of {french}"))
}
