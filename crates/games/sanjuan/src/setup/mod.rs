//! A scenario's forces and numbers, checked against its map (`sanjuan.setup`).

mod checks;
mod file;
mod muster;

use std::ops::RangeInclusive;

use checks::{check_ids, check_map, check_numbers, check_points, check_units};
pub(crate) use file::File;
use file::UNITS_PATH;
use muster::muster;
use sandtable_api::Terrain;

use super::artillery::Scatter;
use super::blockhouse::Blockhouse;
use super::deploy::StartingGround;
use super::forces::Forces;
use sandtable_rules::engine::Mistakes;
use sandtable_rules::ground::Ground;

const UNITS: RangeInclusive<usize> = 2..=200;

pub struct Setup {
    pub(super) last_turn: u32,
    pub(super) hills: Vec<Hill>,
    pub(super) blockhouse: Blockhouse,
    pub(super) starting_ground: StartingGround,
    pub(super) scatter: Scatter,
    pub(super) forces: Forces,
}

pub(super) struct Hill {
    pub(super) name: String,
    /// The index in the map of its summit, and of each trench on that.
    pub(super) summit: usize,
    pub(super) trenches: Vec<usize>,
}

impl Setup {
    pub(super) fn read(file: &File, ground: &Ground, mistakes: &mut Mistakes) -> Option<Self> {
        let (blockhouse, hills, earlier) = (Blockhouse::at(file.blockhouse), hills(ground), mistakes.count());
        check_map(ground, &hills, &blockhouse, mistakes);
        check_numbers(file, ground, mistakes);
        if !mistakes.within(UNITS_PATH, "the number of units", file.units.len(), UNITS) {
            return None;
        }
        check_units(&file.units, mistakes);
        let can_muster = mistakes.count() == earlier;
        check_ids(file, mistakes);
        check_points(file, ground, mistakes);
        if !can_muster {
            return None;
        }
        let starting_ground = StartingGround::new(ground, file.start_depth, blockhouse);
        let forces =
            muster(file, ground, &starting_ground).map_err(|(path, detail)| mistakes.add(path, detail)).ok()?;
        Some(Self { last_turn: file.last_turn, hills, blockhouse, starting_ground, scatter: file.scatter, forces })
    }
}

fn hills(ground: &Ground) -> Vec<Hill> {
    let trenches_on = |summit| {
        let trenches = ground.features(Terrain::Trench);
        let on_it = trenches.filter(|(_, trench)| trench.points.iter().all(|point| ground.covers(summit, *point)));
        on_it.map(|(index, _)| index).collect()
    };
    let summits = ground.features(Terrain::Summit);
    summits
        .map(|(summit, feature)| Hill {
            name: feature.name.clone().unwrap_or_default(),
            summit,
            trenches: trenches_on(summit),
        })
        .collect()
}
