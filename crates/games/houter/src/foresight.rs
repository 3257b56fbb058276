//! The odds as a player can work them out, for previews and for computer players. It changes nothing.

use sandtable_api::{Length, Modifier, Point};

use super::aim::{Shot, hits};
use super::impact::{self, Stance};
use super::{Table, Unit};
use sandtable_rules::engine::net;
use sandtable_rules::ground::{Geometry, Polyline};

/// A charge at an enemy who stands still.
pub struct Onset {
    /// The charger, where it would stop.
    pub(super) charger: Unit,
    pub reaches: bool,
    pub(super) modifiers: Vec<Modifier>,
    /// What the charger adds to its dice, less what the enemy does.
    pub edge: i32,
}

impl Onset {
    pub fn of(table: &Table, unit: &Unit, enemy: &Unit) -> Onset {
        let (ground, field) = (&table.board.ground, &table.seen.field);
        let trip = unit.charge_at(ground, &enemy.base());
        let path: Vec<Point> = trip.path_until(1.0);
        let gap = unit.centre.distance_to(enemy.base().nearest_to(unit.centre)) - unit.base().depth / 2;
        let run = Polyline(&path).length().min(gap.max(Length::ZERO));
        let mut charger = unit.clone();
        charger.stand_on(unit.base().at(Polyline(&path).point_at(run)).facing(trip.at(1.0).1.unwrap_or(unit.facing)));

        let modifiers = |unit: &Unit, enemy, stance| {
            let supports =
                impact::supporters(field, unit).filter(|friend| impact::is_near_enough_to_support(friend, unit));
            impact::modifiers(ground, field, unit, enemy, stance, supports.count())
        };
        let attack = modifiers(&charger, enemy, Stance::Charging { lost_to_fire: 0 });
        let edge = net(&attack) - net(&modifiers(enemy, &charger, Stance::Defending));
        Onset { reaches: charger.base().touches(&enemy.base()) || run >= gap, charger, modifiers: attack, edge }
    }

    /// Ties are fought again, so they are left out.
    pub(super) fn chance_of_winning(&self) -> f64 {
        let margins = || two_dice().flat_map(|own| two_dice().map(move |others| own + self.edge - others));
        margins().filter(|&margin| margin > 0).count() as f64 / margins().filter(|&margin| margin != 0).count() as f64
    }
}

impl Shot {
    fn scores(&self) -> impl Iterator<Item = u32> {
        let modifier = net(&self.modifiers);
        two_dice().map(move |dice| hits(self.firepower, dice + modifier))
    }

    pub fn expected_hits(&self) -> f64 {
        f64::from(self.scores().sum::<u32>()) / 36.0
    }

    pub(super) fn chance_of_a_hit(&self) -> f64 {
        self.scores().filter(|&hits| hits > 0).count() as f64 / 36.0
    }
}

/// The totals of the 36 ways that 2D6 can fall.
fn two_dice() -> impl Iterator<Item = i32> {
    (1..=6).flat_map(|first| (1..=6).map(move |second| first + second))
}
