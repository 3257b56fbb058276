//! Takes one figure of either side as far toward its goal as the others let it go.

use sandtable_rules::ground::placement::{alongside, last_fit};

use crate::field::NEAR_ENOUGH;
use crate::*;

/// Two figures whose centres are farther apart than this cannot touch, however they are turned.
const CLEAR: Length = Length::hundredths(160);
/// How finely a move is searched for an enemy in the way.
const STRIDE: Length = Length::hundredths(25);
/// A figure whose way is blocked tries these turns from it, in degrees.
const SIDESTEPS: [i32; 4] = [25, -25, 50, -50];

/// A figure about to move, and the figures near enough to be in its way.
pub(crate) struct Mover<'a> {
    field: Field<'a>,
    start: Base,
    reach: Length,
    friends: Vec<Base>,
    /// Each with whether it already has all the opponents that it can.
    enemies: Vec<(Base, bool)>,
}

impl<'a> Mover<'a> {
    /// `id` is a figure of either side, with the base `start`, that can go as far as `reach`.
    pub(crate) fn new(field @ Field { state, .. }: Field<'a>, id: &PieceId, start: Base, reach: Length) -> Self {
        let is_near =
            |(other, base): &(&PieceId, Base)| *other != id && base.centre.distance_to(start.centre) <= reach + CLEAR;
        let soldiers: Vec<_> = state.soldier_bases().filter(is_near).collect();
        let warriors: Vec<_> = state.warrior_bases().filter(is_near).collect();
        let (friends, enemies) =
            if state.soldiers.contains_key(id) { (soldiers, warriors) } else { (warriors, soldiers) };
        let with_crowding = |(enemy, base): (&PieceId, Base)| (base, field.is_surrounded(enemy));
        let friends = friends.into_iter().map(|(_, base)| base).collect();
        Self { field, start, reach, friends, enemies: enemies.into_iter().map(with_crowding).collect() }
    }

    /// Goes straight for `goal`, or a little to one side if that gets it closer. It passes through friends, stops at
    /// an enemy, and ends only where `allowed`.
    pub(crate) fn toward(&self, goal: Point, allowed: impl Fn(Point) -> bool) -> Base {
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
    pub(crate) fn against(&self, target: Base) -> Option<Base> {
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
        if self.friends.iter().any(|friend| friend.overlaps(base)) || !self.field.ground.holds(base) {
            return false;
        }
        let touched: Vec<_> = self.enemies.iter().filter(|(enemy, _)| enemy.touches(base)).collect();
        touched.len() <= self.field.setup.params.max_opponents
            && touched.iter().all(|(enemy, crowded)| !crowded && !enemy.overlaps(base))
    }
}
