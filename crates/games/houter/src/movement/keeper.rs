//! Keeps a moving unit at its distance from the enemy.

use std::cell::OnceCell;

use crate::settling::is_too_near;
use crate::*;

/// The most that a unit usually moves in one impulse.
const SHORT_STEP: Length = Length::inches(2);

/// `houter.orders`: a unit halts 1" from an enemy regiment or gun, and against an enemy vehicle. One that is already
/// nearer may move, but no nearer still.
pub(super) struct Keeper<'a> {
    field: &'a Field,
    unit: &'a Unit,
    from: Base,
    /// The only enemies that could matter to a step of up to [`SHORT_STEP`].
    nearby: Vec<Enemy>,
}

struct Enemy {
    base: Base,
    is_troops: bool,
    /// From where the unit stands.
    range: OnceCell<Length>,
}

impl<'a> Keeper<'a> {
    pub(super) fn new(field: &'a Field, unit: &'a Unit) -> Self {
        let from = unit.base();
        let nearby = enemies(field, unit).filter(|enemy| from.may_be_within(KEEP_OFF + SHORT_STEP, &enemy.base));
        Self { field, unit, from, nearby: nearby.collect() }
    }

    pub(super) fn allows(&self, to: &Base) -> bool {
        match to.centre.may_be_within(SHORT_STEP, self.from.centre, self.from.centre) {
            true => self.nearby.iter().all(|enemy| self.keeps_off(enemy, to)),
            false => enemies(self.field, self.unit).all(|enemy| self.keeps_off(&enemy, to)),
        }
    }

    fn keeps_off(&self, Enemy { base, is_troops, range }: &Enemy, to: &Base) -> bool {
        let comes_nearer = || to.distance_to(base) < *range.get_or_init(|| self.from.distance_to(base));
        let crowds = *is_troops && is_too_near(to, base) && comes_nearer();
        !crowds && (!to.overlaps(base) || self.from.overlaps(base))
    }
}

fn enemies(field: &Field, unit: &Unit) -> impl Iterator<Item = Enemy> {
    let enemy = |other: &Unit| Enemy { base: other.base(), is_troops: other.kind.is_troops(), range: OnceCell::new() };
    field.enemies_of(unit.side).map(enemy)
}
