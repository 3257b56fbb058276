//! The table as it stands: the state read together with the scenario.

use sandtable_api::{Length, Point};
use sandtable_rules::engine::Side as _;

use super::forces::{Army, FigureNo, Forces, Kind, UnitNo};
use super::setup::{Hill, Setup};
use super::state::{Post, State};
use sandtable_rules::ground::{Base, Ground, mean};

#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub(super) ground: &'a Ground,
    pub(super) setup: &'a Setup,
    pub(super) state: &'a State,
}

/// A figure that is on the table, as it is at one moment.
#[derive(Clone, Copy)]
pub(super) struct Figure {
    pub(super) no: FigureNo,
    pub(super) side: Army,
    pub(super) unit: UnitNo,
    pub(super) kind: Kind,
    pub(super) base: Base,
    pub(super) pinned: bool,
    pub(super) in_blockhouse: bool,
}

impl<'a> Field<'a> {
    pub(super) fn forces(self) -> &'a Forces {
        &self.setup.forces
    }

    pub(super) fn figure(self, no: FigureNo) -> Option<Figure> {
        let (profile, condition) = (&self.forces()[no], &self.state[no]);
        let Post::At(centre) = condition.post else { return None };
        Some(Figure {
            no,
            side: profile.side,
            unit: profile.unit,
            kind: profile.kind,
            base: profile.start.at(centre),
            pinned: condition.pinned,
            in_blockhouse: self.setup.blockhouse.contains(centre),
        })
    }

    /// In id order.
    pub(super) fn figures(self) -> impl Iterator<Item = Figure> {
        (0..self.state.figures.len()).filter_map(move |index| self.figure(FigureNo(index)))
    }

    pub(super) fn army(self, side: Army) -> impl Iterator<Item = Figure> {
        self.those(move |no| self.forces()[no].side == side)
    }

    pub(super) fn unit(self, unit: UnitNo) -> impl Iterator<Item = Figure> {
        self.those(move |no| self.forces()[no].unit == unit)
    }

    fn those(self, wanted: impl Fn(FigureNo) -> bool) -> impl Iterator<Item = Figure> {
        (0..self.state.figures.len()).map(FigureNo).filter(move |no| wanted(*no)).filter_map(move |no| self.figure(no))
    }

    /// Those of `side` who are in the blockhouse.
    pub(super) fn garrison(self, side: Army) -> impl Iterator<Item = Figure> {
        self.army(side).filter(|figure| figure.in_blockhouse)
    }

    pub(super) fn stands_on(self, hill: &Hill, figure: &Figure) -> bool {
        self.ground.covers(hill.summit, figure.base.centre)
    }

    /// The enemy's units that are on the table, the nearest to any of `figures` first.
    pub(super) fn enemies_by_distance(self, figures: &[Figure]) -> Vec<UnitNo> {
        let enemies = figures.first().into_iter().flat_map(|figure| self.army(figure.side.enemy()));
        let mut enemies: Vec<Figure> = enemies.collect();
        enemies.sort_by_cached_key(|enemy| enemy.distance_to_nearest(figures));
        let mut units = Vec::new();
        for enemy in enemies {
            if !units.contains(&enemy.unit) {
                units.push(enemy.unit);
            }
        }
        units
    }
}

impl Figure {
    pub(super) fn distance_to_nearest(&self, others: &[Figure]) -> Option<Length> {
        others.iter().map(|other| self.base.distance_to(&other.base)).min()
    }
}

pub(super) fn middle(figures: &[Figure]) -> Point {
    mean(figures.iter().map(|figure| figure.base.centre))
}
