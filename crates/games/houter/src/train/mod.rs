//! The train: where it is on the track, and what state it is in.

mod damage;
mod running;
mod throttle;

pub(crate) use self::throttle::overspeed_throw;
use crate::*;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Train {
    pub(crate) id: PieceId,
    /// The first of the lines that run where it stands, so that this never tells which branch it will take.
    pub(crate) line: usize,
    /// How far its centre is from the buffer.
    pub(crate) along: Length,
    pub(crate) speed: u32,
    pub(crate) top_speed: u32,
    /// It is running toward the buffer.
    pub(crate) reverse: bool,
    pub(crate) condition: Condition,
    /// The turns on which a hit keeps it from accelerating.
    pub(crate) no_steam: Vec<u32>,
    /// The cut that its crew is mending, and the turns still needed.
    pub(crate) mending: Option<(PieceId, u32)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Condition {
    #[default]
    Sound,
    CoalCarHit,
    Failed,
    Derailed,
}

impl Train {
    pub(crate) fn has_stopped_for_good(&self) -> bool {
        self.condition != Condition::Sound && self.speed == 0
    }

    /// Starting from rest is accelerating too.
    pub(crate) fn can_accelerate(&self, turn: u32) -> bool {
        self.condition == Condition::Sound && !self.no_steam.contains(&turn)
    }

    /// `houter.train-brake`
    pub(crate) fn can_stop(&self, params: &Params) -> bool {
        (1..params.slow).contains(&self.speed)
    }

    /// The lines that it can still take.
    pub(crate) fn branches(&self, railway: &Railway) -> impl Iterator<Item = usize> {
        (0..railway.lines.len()).filter(|&line| railway.are_joined(self.line, line, self.along))
    }

    /// The line that it will follow: the one chosen, if it has not passed the junction.
    pub(crate) fn course(&self, railway: &Railway, branch: Option<usize>) -> usize {
        branch.filter(|&branch| railway.are_joined(self.line, branch, self.along)).unwrap_or(self.line)
    }
}

impl Field {
    pub(crate) fn put_train(&mut self, railway: &Railway, line: usize, along: Length) {
        let along = railway.within_ends(line, along);
        self.train.line = (0..line).find(|&earlier| railway.are_joined(earlier, line, along)).unwrap_or(line);
        self.train.along = along;
        let base = railway.train_base(self.train.line, along);
        self.unit_mut(&self.train.id.clone()).stand_on(base);
    }

    /// How far along a line each cut in it is.
    pub(crate) fn cuts_on<'a>(&'a self, railway: &'a Railway, line: usize) -> impl Iterator<Item = Length> + 'a {
        self.fixtures_of(FixtureKind::Cut).filter_map(move |(_, cut)| railway.along(line, cut.base.centre))
    }

    /// `houter.train-derail`: how far the train can run along a line, forward (`way` 1) or back (-1), before it meets a
    /// cut. One beneath it derails it as surely as one ahead.
    pub(crate) fn run_to_cut(&self, railway: &Railway, line: usize, way: i32) -> Option<Length> {
        let gaps = self.cuts_on(railway, line).map(|cut| (cut - self.train.along) * way - TRAIN_LENGTH / 2);
        gaps.filter(|&gap| gap > -TRAIN_LENGTH).min().map(|gap| gap.max(Length::ZERO))
    }

    /// `houter.repair-rails`: the nearest cut under the train or next to one of its ends.
    pub(crate) fn cut_by_train(&self, railway: &Railway) -> Option<&PieceId> {
        let train = &self.units[&self.train.id];
        let ends = [-1, 1].map(|way| railway.path(self.train.line).point_at(self.train.along + TRAIN_LENGTH / 2 * way));
        let gap = |cut: Point| {
            ends.iter().map(|end| end.distance_to(cut)).fold(train.base().distance_to_point(cut), Length::min)
        };
        let near = self.fixtures_of(FixtureKind::Cut).filter(|(_, cut)| gap(cut.base.centre) <= NEXT_TO_CUT);
        near.min_by_key(|(_, cut)| gap(cut.base.centre)).map(|(id, _)| id)
    }
}
