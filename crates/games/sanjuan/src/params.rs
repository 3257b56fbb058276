//! The numbers of the rules, and what else a scenario fixes. Those of each kind of figure are in `units.rs`.

use crate::artillery::Scatter;
use crate::blockhouse::Blockhouse;
use crate::setup::File;
use crate::*;

pub struct Params {
    pub(crate) last_turn: u32,
    pub(crate) gatling_turn: u32,
    /// Every figure's whole move.
    pub(crate) pace: Length,
    /// How far a figure will step aside when a friend is on its spot.
    pub(crate) sidestep: Length,
    pub(crate) gap_width: Length,
    /// A Spanish rifle that hits with less only pins.
    pub(crate) spanish_kill: i32,
    /// In melee, for an officer or a flag bearer.
    pub(crate) rank_bonus: i32,
    pub(crate) blockhouse_bonus: i32,
    pub(crate) pinned_penalty: i32,
    /// The balls that the battery throws in a turn.
    pub(crate) shells: usize,
    /// From a ball to the edge of a base that it catches.
    pub(crate) burst: Length,
    /// A figure that is caught and rolls less is only stunned.
    pub(crate) shell_kill: i32,
    /// How far behind the Spanish edge the thrower stands.
    pub(crate) battery_distance: Length,
    pub(crate) scatter: Scatter,
    /// The western limit of the strip in which the Americans start.
    pub(crate) start_line: Length,
    pub(crate) blockhouse: Blockhouse,
    pub(crate) hills: Vec<Hill>,
    /// The figures of each unit, by [`UnitNo`]. It saves searching an army for them.
    pub(crate) members: Vec<Vec<PieceNo>>,
}

pub(crate) struct Hill {
    pub(crate) name: String,
    /// The index in the map of its summit, and of each trench on that.
    pub(crate) summit: usize,
    pub(crate) trenches: Vec<usize>,
    pub(crate) corners: Vec<Point>,
    pub(crate) middle: Point,
}

impl Params {
    /// With no `members` until the forces are mustered.
    pub(crate) fn new(file: &File, ground: &Ground) -> Self {
        Self {
            last_turn: file.last_turn,
            gatling_turn: 4,
            pace: Length::inches(12),
            sidestep: Length::inches(3),
            gap_width: Length::inches(2),
            spanish_kill: 6,
            rank_bonus: 1,
            blockhouse_bonus: 1,
            pinned_penalty: 1,
            shells: 3,
            burst: Length::inches(3),
            shell_kill: 4,
            battery_distance: Length::inches(12),
            scatter: file.scatter,
            start_line: ground.map().width - file.start_depth,
            blockhouse: Blockhouse::at(file.blockhouse),
            hills: hills(ground),
            members: Vec::new(),
        }
    }
}

pub(crate) fn hills(ground: &Ground) -> Vec<Hill> {
    let hill = |(summit, feature): (usize, &api::Feature)| {
        let trenches = ground.features(Terrain::Trench);
        let on_it = trenches.filter(|(_, trench)| trench.points.iter().all(|point| ground.covers(summit, *point)));
        Hill {
            name: feature.name.clone().unwrap_or_default(),
            summit,
            trenches: on_it.map(|(index, _)| index).collect(),
            corners: feature.points.clone(),
            middle: mean(feature.points.iter().copied()),
        }
    };
    ground.features(Terrain::Summit).map(hill).collect()
}
