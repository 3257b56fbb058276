//! The Union's guess at the cargo. It sees every loading roll made, and which vehicles stood by, but not the dice.

use crate::players::convoy;
use crate::*;

/// The last roll usually takes a vehicle past its capacity.
const OVERFILL: f64 = 1.0;

/// Those that left the depot first had only the early rolls to share. Of those that saw the same rolls, the train is
/// supposed to have been served first. A count that has come to light is used as it is.
pub(super) fn cargoes(table: &Table) -> BTreeMap<PieceId, f64> {
    let (field, setup) = (&table.seen.field, &table.board.setup);
    let witnessed = |vehicle: &Unit| field.rolls_witnessed.get(&vehicle.id).copied().unwrap_or_default();
    let mut vehicles: Vec<&Unit> = field.units.values().filter(|unit| unit.kind.carries_cargo()).collect();
    vehicles.sort_by_key(|vehicle| (witnessed(vehicle), vehicle.kind != Kind::Train));
    let (mean_roll, mut accounted) = (convoy::mean_roll(), 0.0);
    let guess = |vehicle: &Unit| {
        let loaded = (mean_roll * f64::from(witnessed(vehicle))).min(setup.cargo.in_depot.into());
        let room = setup.capacity.get(&vehicle.id).map_or(f64::MAX, |most| f64::from(*most) + OVERFILL);
        let known = table.seen.known.cargo.get(&vehicle.id);
        let guess = known.map_or((loaded - accounted).clamp(0.0, room), |known| f64::from(*known));
        accounted += guess;
        (vehicle.id.clone(), guess)
    };
    vehicles.into_iter().map(guess).collect()
}

#[cfg(test)]
mod tests {
    use sandtable_conformance::{Matchup, Simulation};

    use super::*;

    #[test]
    fn the_guess_is_far_nearer_than_supposing_the_vehicles_equally_loaded() {
        let matchup = Matchup::of(&MODULE.built_ins()[0]);
        let (mut guessed_error, mut even_error) = (0.0, 0.0);
        for seed in 1..=3 {
            let game = Simulation::new(&matchup, seed).unwrap().nth(14).unwrap().unwrap().game;
            let [union, confederate] =
                ["union", "confederate"].map(|seat| game.table::<Houter>(&seat.into(), api::Time::default()).unwrap());
            let guesses = cargoes(&union);
            let truth = |id: &PieceId| f64::from(confederate.seen.known.cargo[id]);
            let even = guesses.keys().map(truth).sum::<f64>() / guesses.len() as f64;
            guessed_error += guesses.iter().map(|(id, guess)| (guess - truth(id)).abs()).sum::<f64>();
            even_error += guesses.keys().map(|id| (even - truth(id)).abs()).sum::<f64>();
        }
        assert!(guessed_error < even_error / 2.0, "{guessed_error} against {even_error}");
    }
}
