//! What can happen, and which of it is secret.

use sandtable_api::houter::{GunFired, Shape};
use sandtable_api::{FormationId, Length, Move, PieceId, Point};

use super::Side;
use super::unit::Job;

pub enum Event {
    DrawsRounds {
        unit: PieceId,
        side: Side,
    },
    Deployed {
        brigade: FormationId,
        around: Point,
    },
    WillEnter {
        brigade: FormationId,
        entry: usize,
        turn: u32,
    },
    Turn {
        turn: u32,
        union_score: u32,
    },
    Phase(Phase),
    Enters {
        brigade: FormationId,
        entry: usize,
    },

    Forms {
        units: Vec<PieceId>,
        shape: Shape,
    },
    /// `brigade` is given when all of it moves together.
    Moves {
        gait: Gait,
        brigade: Option<FormationId>,
        moves: Vec<Move>,
    },
    Leaves(PieceId),
    Delivers {
        vehicle: PieceId,
        cargo: u32,
    },
    LeavesRoad(PieceId),
    WagonRepairs(PieceId),
    WagonMended(PieceId),
    Train(PieceId, TrainNews),

    Loads {
        units: Vec<PieceId>,
        from: PieceId,
    },
    LoadingRoll {
        unit: PieceId,
        onto: PieceId,
    },
    Loaded {
        onto: PieceId,
        from: PieceId,
        result: LoadResult,
    },
    Works {
        unit: PieceId,
        job: Job,
    },
    WorkDone {
        unit: PieceId,
        job: Job,
        piece: PieceId,
        point: Point,
    },
    Resupplied {
        gun: PieceId,
        side: Side,
        taken: u32,
        left: u32,
    },

    Fires {
        unit: PieceId,
        guns: Vec<GunFired>,
        target: PieceId,
        firepower: u32,
        range: Length,
        into_flank: bool,
    },
    IsHit(PieceId),
    LosesStands {
        unit: PieceId,
        lost: u32,
        left: u32,
    },
    Drops {
        team: PieceId,
        heap: PieceId,
        cargo: u32,
    },
    CargoAtRisk(PieceId),
    CargoLost {
        train: PieceId,
        lost: u32,
        left: u32,
    },
    Abandoned(PieceId),
    Destroyed {
        unit: PieceId,
        cargo: Option<u32>,
    },

    TestsMorale(PieceId),
    Rallies(PieceId),
    Routs(PieceId),
    Flees(PieceId),

    Charges {
        charge: Move,
        target: PieceId,
        end: ChargeEnd,
    },
    ChargeStopped(PieceId),
    Rams {
        train: PieceId,
        unit: PieceId,
    },
    Impact {
        unit: PieceId,
        enemy: PieceId,
    },
    Melee {
        unit: PieceId,
        enemy: PieceId,
    },
    Overruns {
        unit: PieceId,
        target: PieceId,
    },
    Beaten {
        unit: PieceId,
        figures: u32,
        routs: bool,
    },

    Captures {
        unit: PieceId,
        prize: PieceId,
        cargo: Option<u32>,
    },
    OldGlory {
        unit: PieceId,
        in_time: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Gait {
    March,
    Charge,
    Disengage,
    FallBack,
    Run,
}

/// A phase that is announced if anything happens in it.
pub enum Phase {
    FirstFire,
    MovingFire,
    Impact,
}

pub enum ChargeEnd {
    Home,
    Short,
    /// An enemy reached it first.
    Caught,
}

pub enum LoadResult {
    Loaded {
        taken: u32,
        aboard: u32,
        left: u32,
    },
    Full,
    /// The vehicle moved, or lost its crew.
    Gone,
}

pub enum TrainNews {
    Roll(TrainRoll),
    Brakes(u32),
    Runs { distance: Length, path: Vec<Point> },
    Halts,
    DerailedAtCut,
    DerailedByImpact,
    Mending(u32),
    CannotMend,
    Mended,
}

pub enum TrainRoll {
    Starts,
    Accelerates,
    Overspeed(u32),
    Hit,
    LosesSpeed,
    LosesTopSpeed,
    RunsDown,
    Mending,
}

impl Event {
    /// The only side that is told of it before the end. Every event is listed, so that a new one must be decided.
    pub(super) fn secret_of(&self) -> Option<Side> {
        match self {
            Self::DrawsRounds { side, .. } | Self::Resupplied { side, .. } => Some(*side),
            Self::WillEnter { .. } => Some(Side::Union),
            Self::LoadingRoll { .. } | Self::Loaded { .. } | Self::Delivers { .. } => Some(Side::Confederate),
            Self::CargoAtRisk(_) | Self::CargoLost { .. } => Some(Side::Confederate),

            Self::Deployed { .. } | Self::Turn { .. } | Self::Phase(_) | Self::Enters { .. } | Self::Forms { .. } => {
                None
            }
            Self::Moves { .. } | Self::Leaves(_) | Self::LeavesRoad(_) | Self::WagonRepairs(_) => None,
            Self::WagonMended(_) | Self::Train(..) | Self::Loads { .. } | Self::Works { .. } => None,
            Self::WorkDone { .. } | Self::Fires { .. } | Self::IsHit(_) | Self::LosesStands { .. } => None,
            Self::Drops { .. } | Self::Abandoned(_) | Self::Destroyed { .. } | Self::TestsMorale(_) => None,
            Self::Rallies(_) | Self::Routs(_) | Self::Flees(_) | Self::Charges { .. } => None,
            Self::ChargeStopped(_) | Self::Rams { .. } | Self::Impact { .. } | Self::Melee { .. } => None,
            Self::Overruns { .. } | Self::Beaten { .. } | Self::Captures { .. } | Self::OldGlory { .. } => None,
        }
    }
}
