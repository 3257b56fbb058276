//! What a scenario's map and forces must be for the game to be played.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::{File, UNITS_PATH, UnitFile, muster};
use crate::blockhouse::Blockhouse;
use crate::units::{BATTERY, BATTERY_FORMATION};
use crate::*;

const HILLS: usize = 2;
const ODDS: usize = 4;
const MACHINE_GUNS: RangeInclusive<usize> = 2..=4;
const GATLINGS: RangeInclusive<usize> = 2..=3;

const TURNS: RangeInclusive<u32> = 1..=30;
const UNITS: RangeInclusive<usize> = 2..=200;
const UNIT_SIZE: RangeInclusive<usize> = 1..=12;
const MAX_FIGURES: usize = 1_500;
const TABLE_SIDES: RangeInclusive<Length> = Length::inches(12)..=Length::inches(240);
/// Lines are measured in longer strides on a larger table, where a figure could be measured past the thinnest wire.
const USUAL_TABLE: Length = Length::inches(120);
const THINNEST_WIRE: Length = Length::hundredths(50);
const LONGEST_TRENCHES: Length = Length::inches(1_000);

pub(crate) fn check(file: &File, ground: &Ground, mistakes: &mut Mistakes) {
    let earlier = mistakes.count();
    check_map(ground, &params::hills(ground), &Blockhouse::at(file.blockhouse), mistakes);
    check_numbers(file, ground, mistakes);
    if !mistakes.within(UNITS_PATH, "the number of units", file.units.len(), UNITS) {
        return;
    }
    check_units(&file.units, mistakes);
    let can_muster = mistakes.count() == earlier;
    check_ids(file, mistakes);
    check_points(file, ground, mistakes);
    if can_muster && let Err((path, detail)) = muster(file, ground) {
        mistakes.add(path, detail);
    }
}

fn check_map(ground: &Ground, hills: &[Hill], blockhouse: &Blockhouse, mistakes: &mut Mistakes) {
    let (map, path) = (ground.map(), |index: usize| format!("/map/terrain/{index}"));
    mistakes.within("/map/width", "the `width` of this game's table", map.width, TABLE_SIDES);
    mistakes.within("/map/height", "the `height` of this game's table", map.height, TABLE_SIDES);
    if hills.len() != HILLS {
        mistakes
            .add("/map/terrain", format!("the map needs {HILLS} features of the kind summit, and has {}", hills.len()));
    }
    for hill in hills.iter().filter(|hill| hill.name.is_empty() || hill.trenches.is_empty()) {
        mistakes.add(path(hill.summit), "a summit needs a `name`, and a trench that lies wholly on it");
    }
    let mut dug = 0.0;
    for (index, trench) in ground.features(Terrain::Trench) {
        if trench.width.is_none() || hills.iter().filter(|hill| hill.trenches.contains(&index)).count() != 1 {
            mistakes.add(path(index), "a trench needs a `width`, and all its points on one summit");
        }
        dug += Polyline(&trench.points).segments().map(|(from, to)| from.distance_to(to).as_inches()).sum::<f64>();
    }
    if dug > LONGEST_TRENCHES.as_inches() {
        mistakes
            .add("/map/terrain", format!("the trenches may be at most {LONGEST_TRENCHES} long in all; shorten them"));
    }
    let thinnest = if map.width.max(map.height) <= USUAL_TABLE { THINNEST_WIRE } else { THINNEST_WIRE * 2 };
    for (index, _) in ground.features(Terrain::Wire).filter(|(_, wire)| wire.width < Some(thinnest)) {
        mistakes.add(path(index) + "/width", format!("on this table, wire needs a `width` of at least {thinnest}"));
    }
    if !ground.holds(&blockhouse.base) || !ground.at(blockhouse.base.centre).has(Terrain::Summit) {
        mistakes.add("/setup/blockhouse", "the blockhouse must stand on a summit, and wholly on the table; move it");
    }
}

fn check_numbers(file: &File, ground: &Ground, mistakes: &mut Mistakes) {
    mistakes.within("/setup/last_turn", "`last_turn`", file.last_turn, TURNS);
    mistakes.within("/setup/start_depth", "`start_depth`", file.start_depth, Length::ZERO..=ground.map().width);
    for ((_, guns, key, _), allowed) in file.guns().into_iter().zip([MACHINE_GUNS, GATLINGS]) {
        mistakes.within(format!("/setup/{key}/at"), format!("the number of `{key}`"), guns.at.len(), allowed);
    }
}

fn check_units(units: &[UnitFile], mistakes: &mut Mistakes) {
    let mut are_sized = true;
    for (index, unit) in units.iter().enumerate() {
        let (id, path) = (quoted(&unit.id), |key| format!("{UNITS_PATH}/{index}/{key}"));
        are_sized &=
            mistakes.within(path("figures"), format!("the number of figures in {id}"), unit.figures, UNIT_SIZE);
        let room = if unit.side == Army::Spanish { unit.figures.min(blockhouse::CAPACITY) } else { 0 };
        are_sized &=
            mistakes.within(path("in_blockhouse"), format!("`in_blockhouse` for {id}"), unit.in_blockhouse, 0..=room);
    }
    if !are_sized {
        return;
    }
    let strength = |side| units.iter().filter(|unit| unit.side == side).map(|unit| unit.figures).sum::<usize>();
    let (americans, spanish) = (strength(Army::American), strength(Army::Spanish));
    mistakes.within(UNITS_PATH, "the number of figures", americans + spanish, 0..=MAX_FIGURES);
    if spanish == 0 || americans < spanish * ODDS {
        let need = format!("both sides need figures, at odds of {ODDS} to 1 or more");
        mistakes.add(UNITS_PATH, format!("there are {americans} Americans and {spanish} Spanish; {need}"));
    }
    let mut inside = 0;
    for (index, unit) in units.iter().enumerate().filter(|(_, unit)| unit.in_blockhouse > 0) {
        inside += unit.in_blockhouse;
        if inside > blockhouse::CAPACITY {
            let excess = format!("this makes {inside} figures in the blockhouse, which holds {}", blockhouse::CAPACITY);
            mistakes.add(format!("{UNITS_PATH}/{index}/in_blockhouse"), excess);
        }
    }
}

/// A figure's id is its unit's and its number, and neither may be that of anything else.
fn check_ids(file: &File, mistakes: &mut Mistakes) {
    let numbered = |stem: &str, count: usize| (1..=count).map(|number| format!("{stem}-{number}")).collect::<Vec<_>>();
    let mut taken: BTreeSet<String> = [BATTERY, BATTERY_FORMATION, blockhouse::ID, wire::GAP].map(String::from).into();
    for (_, guns, _, stem) in file.guns() {
        taken.extend(numbered(stem, guns.at.len()).into_iter().chain([format!("{stem}s")]));
    }
    for (index, unit) in file.units.iter().enumerate() {
        let path = format!("{UNITS_PATH}/{index}/id");
        mistakes.plain_id(&path, &unit.id);
        let mut ids = [unit.id.clone()].into_iter().chain(numbered(&unit.id, unit.figures.min(*UNIT_SIZE.end())));
        if let Some(id) = ids.find(|id| !taken.insert(id.clone())) {
            mistakes.add(path, format!("the id {} is already in use; rename the unit", quoted(&id)));
        }
    }
}

fn check_points(file: &File, ground: &Ground, mistakes: &mut Mistakes) {
    for (index, unit) in file.units.iter().enumerate() {
        ground.check_point(unit.at, &format!("{UNITS_PATH}/{index}/at"), &format!("{} at", quoted(&unit.id)), mistakes);
    }
    for (_, guns, key, _) in file.guns() {
        for (index, at) in guns.at.iter().enumerate() {
            ground.check_point(*at, &format!("/setup/{key}/at/{index}"), "the gun at", mistakes);
        }
    }
}
