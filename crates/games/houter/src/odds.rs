//! The odds of a charge as a player can work them out, for previews and for computer players.

use crate::impact::Role;
use crate::*;

/// A charge at an enemy who stands still.
pub(crate) struct Onset {
    /// The charger, where it would stop.
    pub(crate) charger: Unit,
    pub(crate) reaches: bool,
    pub(crate) attack: Throw,
    defence: Throw,
}

impl Onset {
    pub(crate) fn of(table: &Table, unit: &Unit, enemy: &Unit) -> Onset {
        let (board, field) = (&*table.board, &table.seen.field);
        let trip = unit.charge_at(board, &enemy.base());
        let path: Vec<Point> = trip.path_until(1.0);
        let gap = unit.centre.distance_to(enemy.base().nearest_to(unit.centre)) - unit.base().depth / 2;
        let run = Polyline(&path).length().min(gap.max(Length::ZERO));
        let mut charger = unit.clone();
        charger.stand_on(unit.base().at(Polyline(&path).point_at(run)).facing(trip.at(1.0).1.unwrap_or(unit.facing)));

        let throw = |unit: &Unit, enemy, role| {
            let is_near = |friend: &&Unit| impact::is_near_enough_to_support(&board.setup.params, friend, unit);
            impact::throw(board, field, unit, enemy, role, impact::supporters(field, unit).filter(is_near).count())
        };
        let attack = throw(&charger, enemy, Role::Charging { lost_to_fire: 0 });
        let defence = throw(enemy, &charger, Role::Defending);
        Onset { reaches: charger.base().touches(&enemy.base()) || run >= gap, charger, attack, defence }
    }

    /// What the charger adds to its dice, less what the enemy does.
    pub(crate) fn edge(&self) -> i32 {
        net(&self.attack.modifiers) - net(&self.defence.modifiers)
    }

    pub(crate) fn chance_of_winning(&self) -> f64 {
        self.attack.chance_to_beat(&self.defence)
    }
}
