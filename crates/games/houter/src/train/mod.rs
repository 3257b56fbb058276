//! The train: where it is on the track, and what state it is in.

mod damage;
mod running;
mod throttle;

use sandtable_api::{Length, PieceId, Point};
use serde::{Deserialize, Serialize};
pub(super) use throttle::SLOW;

use super::unit::TRAIN_LENGTH;
use super::{Field, FixtureKind, Railway};
use sandtable_rules::ground::Geometry;

/// `houter.train-speed`
const TOP_SPEED: u32 = 24;
/// `houter.train-assault`
pub(super) const FASTEST_CHARGED: u32 = 10;
/// `houter.repair-rails`: how near an end of the train a cut must be for its crew to mend it.
pub(super) const NEXT_TO_CUT: Length = Length::inches(1);

#[derive(Clone, Serialize, Deserialize)]
pub struct Train {
    pub id: PieceId,
    /// The first of the lines that run where it stands, so that this never tells which branch it will take.
    pub line: usize,
    /// How far its centre is from the buffer.
    pub along: Length,
    pub speed: u32,
    pub top_speed: u32,
    /// It is running toward the buffer.
    pub reverse: bool,
    pub(super) condition: Condition,
    /// The turns on which a hit keeps it from accelerating.
    pub(super) no_steam: Vec<u32>,
    /// The cut that its crew is mending, and the turns still needed.
    pub(super) mending: Option<(PieceId, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Condition {
    Sound,
    CoalCarHit,
    Failed,
    Derailed,
}

impl Train {
    pub(super) fn new(id: PieceId) -> Self {
        Self {
            id,
            line: 0,
            along: Length::ZERO,
            speed: 0,
            top_speed: TOP_SPEED,
            reverse: false,
            condition: Condition::Sound,
            no_steam: Vec::new(),
            mending: None,
        }
    }

    pub(crate) fn has_stopped_for_good(&self) -> bool {
        self.condition != Condition::Sound && self.speed == 0
    }

    /// Starting from rest is accelerating too.
    pub fn can_accelerate(&self, turn: u32) -> bool {
        self.condition == Condition::Sound && !self.no_steam.contains(&turn)
    }

    /// `houter.train-brake`
    pub fn can_stop(&self) -> bool {
        (1..SLOW).contains(&self.speed)
    }

    /// `houter.train-assault`
    pub fn can_be_charged(&self) -> bool {
        self.speed <= FASTEST_CHARGED
    }

    /// The line that it will follow: the one chosen, if it has not passed the junction.
    pub(crate) fn course(&self, railway: &Railway, branch: Option<usize>) -> usize {
        branch.filter(|&branch| railway.are_joined(self.line, branch, self.along)).unwrap_or(self.line)
    }
}

impl Field {
    pub(super) fn put_train(&mut self, railway: &Railway, line: usize, along: Length) {
        let along = railway.within_ends(line, along);
        self.train.line = (0..line).find(|&earlier| railway.are_joined(earlier, line, along)).unwrap_or(line);
        self.train.along = along;
        let base = railway.train_base(self.train.line, along);
        self.unit_mut(&self.train.id.clone()).stand_on(base);
    }

    /// How far along a line each cut in it is.
    pub fn cuts_on<'a>(&'a self, railway: &'a Railway, line: usize) -> impl Iterator<Item = Length> + 'a {
        self.fixtures_of(FixtureKind::Cut).filter_map(move |(_, cut)| railway.along(line, cut.base.centre))
    }

    /// `houter.train-derail`: how far the train can run along a line, forward (`way` 1) or back (-1), before it meets a
    /// cut. One beneath it derails it as surely as one ahead.
    pub(super) fn run_to_cut(&self, railway: &Railway, line: usize, way: i32) -> Option<Length> {
        let gaps = self.cuts_on(railway, line).map(|cut| (cut - self.train.along) * way - TRAIN_LENGTH / 2);
        gaps.filter(|&gap| gap > -TRAIN_LENGTH).min().map(|gap| gap.max(Length::ZERO))
    }

    /// `houter.repair-rails`: the nearest cut under the train or next to one of its ends.
    pub fn cut_by_train(&self, railway: &Railway) -> Option<&PieceId> {
        let train = &self.units[&self.train.id];
        let ends = [-1, 1].map(|way| railway.path(self.train.line).point_at(self.train.along + TRAIN_LENGTH / 2 * way));
        let gap = |cut: Point| {
            ends.iter().map(|end| end.distance_to(cut)).fold(train.base().distance_to_point(cut), Length::min)
        };
        let near = self.fixtures_of(FixtureKind::Cut).filter(|(_, cut)| gap(cut.base.centre) <= NEXT_TO_CUT);
        near.min_by_key(|(_, cut)| gap(cut.base.centre)).map(|(id, _)| id)
    }
}
