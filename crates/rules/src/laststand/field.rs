//! Figures' bases on the table: who is nearest, who is in contact, and where there is room to stand.

use std::collections::BTreeSet;

use sandtable_api::{Facing, Length, PieceId, Point};

use super::state::State;
use crate::ground::placement::{alongside, last_fit, nearest_fit};
use crate::ground::{Base, Geometry, Ground};

/// Every figure, mounted or not, stands on a square of this side.
pub(super) const BASE_SIZE: Length = Length::inches(1);
/// `laststand.melee`
pub(super) const MOST_OPPONENTS: usize = 4;
/// Two figures whose centres are farther apart than this cannot touch, however they are turned.
const CLEAR: Length = Length::hundredths(160);
/// How finely a move is searched for an enemy in the way.
const STRIDE: Length = Length::hundredths(25);
/// A figure whose way is blocked tries these turns from it, in degrees.
const SIDESTEPS: [i32; 4] = [25, -25, 50, -50];
/// A figure this close to where it was sent has arrived.
const NEAR_ENOUGH: Length = Length::hundredths(10);

pub(super) fn figure_base(centre: Point, facing: Facing) -> Base {
    Base { centre, facing, width: BASE_SIZE, depth: BASE_SIZE }
}

/// Whether a base has come up against an edge of the table.
pub(super) fn is_at_edge(ground: &Ground, base: Base) -> bool {
    let margin = NEAR_ENOUGH * 2;
    !ground.holds(&Base { width: base.width + margin, depth: base.depth + margin, ..base })
}

/// The nearest of some figures to `from`, edge to edge. A tie goes to the lowest id.
pub(super) fn nearest<'a>(from: Base, figures: impl Iterator<Item = (&'a PieceId, Base)>) -> Option<PieceId> {
    let figures: Vec<_> = figures.map(|(id, base)| (from.centre.distance_to(base.centre), id, base)).collect();
    let closest = figures.iter().map(|(between_centres, ..)| *between_centres).min()?;
    // Measuring between edges is slow, and can only favour a figure whose centre is nearly as close.
    let contenders = figures.into_iter().filter(|(between_centres, ..)| *between_centres <= closest + BASE_SIZE);
    contenders.map(|(_, id, base)| (from.distance_to(&base), id)).min().map(|(_, id)| id.clone())
}

impl State {
    pub(super) fn soldier_bases(&self) -> impl Iterator<Item = (&PieceId, Base)> {
        self.soldiers.iter().map(|(id, soldier)| (id, soldier.spot.base()))
    }

    pub(super) fn warrior_bases(&self) -> impl Iterator<Item = (&PieceId, Base)> {
        self.warriors.iter().map(|(id, warrior)| (id, warrior.spot.base()))
    }

    /// The base of a figure of either side, if it is on the table.
    pub(super) fn base_of(&self, id: &PieceId) -> Option<Base> {
        let soldier = self.soldiers.get(id).map(|soldier| soldier.spot);
        soldier.or_else(|| Some(self.warriors.get(id)?.spot)).map(|spot| spot.base())
    }

    /// The enemies in contact with a figure of either side, in id order.
    pub(super) fn opponents(&self, id: &PieceId) -> Vec<PieceId> {
        let Some(base) = self.base_of(id) else { return Vec::new() };
        let touching = |(enemy, other): (&PieceId, Base)| base.touches(&other).then(|| enemy.clone());
        if self.soldiers.contains_key(id) {
            self.warrior_bases().filter_map(touching).collect()
        } else {
            self.soldier_bases().filter_map(touching).collect()
        }
    }

    pub(super) fn is_in_melee(&self, id: &PieceId) -> bool {
        !self.opponents(id).is_empty()
    }

    /// Everyone who is linked to a figure by contact between enemies, and the figure itself.
    pub(super) fn fight_around(&self, id: &PieceId) -> BTreeSet<PieceId> {
        let (mut fight, mut to_follow) = (BTreeSet::new(), vec![id.clone()]);
        while let Some(fighter) = to_follow.pop() {
            if fight.insert(fighter.clone()) {
                to_follow.extend(self.opponents(&fighter));
            }
        }
        fight
    }

    /// The nearest spot to `wanted` for a figure that is new to the table, out of contact with anyone.
    pub(super) fn room_near(&self, ground: &Ground, wanted: Base) -> Option<Base> {
        let others: Vec<Base> = self.soldier_bases().chain(self.warrior_bases()).map(|(_, base)| base).collect();
        let fits = |base: &Base| ground.holds(base) && !others.iter().any(|other| other.touches(base));
        Some(nearest_fit(ground.keep_on(wanted), fits)).filter(fits)
    }
}

/// A figure about to move, and the figures near enough to be in its way.
pub(super) struct Mover<'a> {
    ground: &'a Ground,
    start: Base,
    reach: Length,
    friends: Vec<Base>,
    /// Each with whether it already has all the opponents that it can.
    enemies: Vec<(Base, bool)>,
}

impl<'a> Mover<'a> {
    /// `id` is a figure of either side, with the base `start`, that can go as far as `reach`.
    pub(super) fn new(ground: &'a Ground, state: &State, id: &PieceId, start: Base, reach: Length) -> Self {
        let is_near =
            |(other, base): &(&PieceId, Base)| *other != id && base.centre.distance_to(start.centre) <= reach + CLEAR;
        let soldiers: Vec<_> = state.soldier_bases().filter(is_near).collect();
        let warriors: Vec<_> = state.warrior_bases().filter(is_near).collect();
        let (friends, enemies) =
            if state.soldiers.contains_key(id) { (soldiers, warriors) } else { (warriors, soldiers) };
        let with_crowding = |(enemy, base): (&PieceId, Base)| (base, state.opponents(enemy).len() >= MOST_OPPONENTS);
        let friends = friends.into_iter().map(|(_, base)| base).collect();
        Self { ground, start, reach, friends, enemies: enemies.into_iter().map(with_crowding).collect() }
    }

    /// Goes straight for `goal`, or a little to one side if that gets it closer. It passes through friends, stops at
    /// an enemy, and ends only where `allowed`.
    pub(super) fn toward(&self, goal: Point, allowed: impl Fn(Point) -> bool) -> Base {
        let from = self.start.centre;
        let distance = self.reach.min(from.distance_to(goal));
        let try_for = |end: Point| {
            let base = self.start.facing(from.bearing_to(end));
            let path = [from, self.first_enemy_on_way(base, end).unwrap_or(end)];
            last_fit(base, &path, distance, |base| self.fits(base) && allowed(base.centre))
        };
        let end = from.toward(goal, distance);
        let straight = try_for(end).filter(|base| base.centre != from);
        if let Some(base) = straight.filter(|base| base.centre.distance_to(end) <= NEAR_ENOUGH || self.engages(base)) {
            return base;
        }
        let aside = |turn| try_for(from.offset(from.bearing_to(goal).turned(turn), distance, Length::ZERO));
        let ends = [self.start].into_iter().chain(straight).chain(SIDESTEPS.into_iter().filter_map(aside));
        ends.min_by_key(|base| base.centre.distance_to(goal)).unwrap_or(self.start)
    }

    /// A spot in contact with `target`, if one is free and within reach.
    pub(super) fn against(&self, target: Base) -> Option<Base> {
        let from = self.start.centre;
        let is_open = |to: Point| !self.enemies.iter().any(|(enemy, _)| *enemy != target && enemy.blocks(from, to));
        alongside(self.start, &target, |berth| {
            from.distance_to(berth.centre) <= self.reach && self.fits(berth) && is_open(berth.centre)
        })
    }

    fn first_enemy_on_way(&self, base: Base, end: Point) -> Option<Point> {
        let length = base.centre.distance_to(end);
        let strides = 1..=length.as_hundredths() / STRIDE.as_hundredths();
        let mut way = strides.map(|strides| base.centre.toward(end, STRIDE * strides));
        way.find(|point| self.enemies.iter().any(|(enemy, _)| enemy.overlaps(&base.at(*point))))
    }

    fn engages(&self, base: &Base) -> bool {
        self.enemies.iter().any(|(enemy, _)| enemy.touches(base))
    }

    fn fits(&self, base: &Base) -> bool {
        if self.friends.iter().any(|friend| friend.overlaps(base)) || !self.ground.holds(base) {
            return false;
        }
        let touched: Vec<_> = self.enemies.iter().filter(|(enemy, _)| enemy.touches(base)).collect();
        touched.len() <= MOST_OPPONENTS && touched.iter().all(|(enemy, crowded)| !crowded && !enemy.overlaps(base))
    }
}
