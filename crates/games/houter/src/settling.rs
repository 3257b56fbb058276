//! Units pass through their friends, so after a move each has to find room to stand.

use crate::*;

/// A unit whose spot is taken gives up this much of its move before it looks to either side.
const QUEUE: Length = Length::inches(3);

/// Tells whether `unit` could be put on a base, with everything else where it is.
pub(crate) fn room_for(ground: &Ground, field: &Field, unit: &Unit) -> impl Fn(&Base) -> bool {
    let others = field.solids().filter(|(id, _)| **id != unit.id).map(|(_, base)| base).collect();
    let is_free = placement::clear_of(others, Base::overlaps);
    let keeps_off = placement::clear_of(field.enemy_troops(unit.side).map(Unit::base).collect(), is_too_near);
    move |base| is_free(base) && keeps_off(base) && ground.holds(base) && unit.can_stand_at(ground, base.centre)
}

/// Whether a base is nearer to an enemy regiment or gun than it may come without charging.
#[inline]
pub(crate) fn is_too_near(base: &Base, enemy: &Base) -> bool {
    base.is_within(KEEP_OFF - Length::hundredths(1), enemy)
}

impl Turn<'_, '_> {
    /// Gives room first to the buildings and the train, then to those who stood still, to those in contact and
    /// to those who have arrived, and last to those passing through. `paths` holds the way that each mover came.
    pub(crate) fn settle(&mut self, paths: &[(&PieceId, &[Point])]) {
        let ground = &self.board.ground;
        let path_of = |id: &PieceId| paths.iter().find(|(mover, _)| *mover == id).map(|(_, path)| *path);
        let rank = |unit: &Unit| match path_of(&unit.id) {
            _ if unit.kind == Kind::Train => 0,
            None => 1,
            Some(_) if self.is_held(&unit.id) => 2,
            Some(_) if !self.secrets.marches.contains_key(&unit.id) => 3,
            Some(_) => 4,
        };
        let listed = self.field.units.listed().iter().enumerate().filter(|(_, unit)| unit.is_on_table());
        let mut order: Vec<(u8, usize)> = listed.map(|(index, unit)| (rank(unit), index)).collect();
        order.sort_unstable();
        let mut taken: Vec<Base> = self.field.buildings().map(|(_, base)| base).collect();

        for (_, index) in order {
            let unit = &self.field.units.listed()[index];
            let is_free = |base: &Base| taken.iter().all(|other| !base.overlaps(other)) && ground.holds(base);
            if unit.kind != Kind::Train && !is_free(&unit.base()) {
                let base = ground.keep_on(unit.base());
                let has_room = room_for(ground, self.field, unit);
                let struck = self.contacts.iter().find(|(charger, _)| *charger == unit.id);
                let beside_enemy =
                    struck.and_then(|(_, enemy)| placement::alongside(base, &self.field.units[enemy].base(), is_free));
                let behind = || placement::last_fit(base, path_of(&unit.id)?, QUEUE, &has_room);
                let found = beside_enemy.or_else(behind).unwrap_or_else(|| placement::nearest_fit(base, &has_room));
                drop(has_room);
                self.field.units.listed_mut()[index].stand_on(found);
            }
            taken.push(self.field.units.listed()[index].base());
        }
    }
}
