//! Figures' bases on the table: who is nearest, who is in contact, and where there is room to stand.

use sandtable_rules::ground::placement::nearest_fit;

use crate::*;

/// Every figure, mounted or not, stands on a square of this side.
pub(crate) const BASE_SIZE: Length = Length::inches(1);
/// A figure this close to where it was sent has arrived.
pub(crate) const NEAR_ENOUGH: Length = Length::hundredths(10);

/// The scenario and the state read together, as the kit's `Field` is for the pieces that it keeps.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub(crate) ground: &'a Ground,
    pub(crate) setup: &'a Setup,
    pub(crate) state: &'a State,
}

impl<'a> Field<'a> {
    pub(crate) fn of(table: &'a Table) -> Self {
        Self { ground: &table.board.ground, setup: &table.board.setup, state: &table.seen }
    }

    pub(crate) fn is_on_hill(self, id: &PieceId) -> bool {
        self.setup.hill.covers(self.ground, self.state.soldiers[id].spot.at)
    }

    /// Whether a figure already has all the opponents that it can.
    pub(crate) fn is_surrounded(self, id: &PieceId) -> bool {
        self.state.opponents(id).len() >= self.setup.params.max_opponents
    }
}

pub(crate) fn figure_base(centre: Point, facing: Facing) -> Base {
    Base { centre, facing, width: BASE_SIZE, depth: BASE_SIZE }
}

/// Whether a base has come up against an edge of the table.
pub(crate) fn is_at_edge(ground: &Ground, base: Base) -> bool {
    let margin = NEAR_ENOUGH * 2;
    !ground.holds(&Base { width: base.width + margin, depth: base.depth + margin, ..base })
}

/// The nearest of some figures to `from`, edge to edge. A tie goes to the lowest id.
pub(crate) fn nearest<'a>(from: Base, figures: impl Iterator<Item = (&'a PieceId, Base)>) -> Option<PieceId> {
    let figures: Vec<_> = figures.map(|(id, base)| (from.centre.distance_to(base.centre), id, base)).collect();
    let closest = figures.iter().map(|(between_centres, ..)| *between_centres).min()?;
    // Measuring between edges is slow, and can only favour a figure whose centre is nearly as close.
    let contenders = figures.into_iter().filter(|(between_centres, ..)| *between_centres <= closest + BASE_SIZE);
    contenders.map(|(_, id, base)| (from.distance_to(&base), id)).min().map(|(_, id)| id.clone())
}

impl State {
    pub(crate) fn soldier_bases(&self) -> impl Iterator<Item = (&PieceId, Base)> {
        self.soldiers.iter().map(|(id, soldier)| (id, soldier.spot.base()))
    }

    pub(crate) fn warrior_bases(&self) -> impl Iterator<Item = (&PieceId, Base)> {
        self.warriors.iter().map(|(id, warrior)| (id, warrior.spot.base()))
    }

    /// The base of a figure of either side, if it is on the table.
    pub(crate) fn base_of(&self, id: &PieceId) -> Option<Base> {
        let soldier = self.soldiers.get(id).map(|soldier| soldier.spot);
        soldier.or_else(|| Some(self.warriors.get(id)?.spot)).map(|spot| spot.base())
    }

    /// The enemies in contact with a figure of either side, in id order.
    pub(crate) fn opponents(&self, id: &PieceId) -> Vec<PieceId> {
        let Some(base) = self.base_of(id) else { return Vec::new() };
        let touching = |(enemy, other): (&PieceId, Base)| base.touches(&other).then(|| enemy.clone());
        if self.soldiers.contains_key(id) {
            self.warrior_bases().filter_map(touching).collect()
        } else {
            self.soldier_bases().filter_map(touching).collect()
        }
    }

    pub(crate) fn is_in_melee(&self, id: &PieceId) -> bool {
        !self.opponents(id).is_empty()
    }

    pub(crate) fn is_group_in_melee(&self, group: Group) -> bool {
        self.members(group).iter().any(|id| self.is_in_melee(id))
    }

    /// Whether a cavalryman can do anything but fight or run.
    pub(crate) fn is_free(&self, id: &PieceId) -> bool {
        self.soldiers.get(id).is_some_and(|soldier| soldier.fleeing.is_none()) && !self.is_in_melee(id)
    }

    /// Everyone who is linked to a figure by contact between enemies, and the figure itself.
    pub(crate) fn fight_around(&self, id: &PieceId) -> BTreeSet<PieceId> {
        let (mut fight, mut to_follow) = (BTreeSet::new(), vec![id.clone()]);
        while let Some(fighter) = to_follow.pop() {
            if fight.insert(fighter.clone()) {
                to_follow.extend(self.opponents(&fighter));
            }
        }
        fight
    }

    /// The nearest spot to `wanted` for a figure that is new to the table, out of contact with anyone.
    pub(crate) fn room_near(&self, ground: &Ground, wanted: Base) -> Option<Base> {
        let others: Vec<Base> = self.soldier_bases().chain(self.warrior_bases()).map(|(_, base)| base).collect();
        let fits = |base: &Base| ground.holds(base) && !others.iter().any(|other| other.touches(base));
        Some(nearest_fit(ground.keep_on(wanted), fits)).filter(fits)
    }
}
