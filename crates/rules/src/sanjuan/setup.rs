//! The `[setup]` table of a scenario, and its checks (`sanjuan.setup`).

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use sandtable_api::sanjuan::Rank;
use sandtable_api::{Length, Point, Terrain};
use serde::Deserialize;
use utoipa::ToSchema;

use super::artillery::Scatter;
use super::blockhouse::{self, Blockhouse};
use super::deploy::StartingGround;
use super::forces::{Army, BATTERY, BATTERY_FORMATION, Forces, Kind, Profile, Unit, UnitNo};
use super::wire;
use crate::engine::Flaws;
use crate::ground::{Base, Edge, Geometry, Ground, Polyline};
use crate::prose::quoted;

const HILLS: usize = 2;
const ODDS: usize = 4;
const MACHINE_GUNS: RangeInclusive<usize> = 2..=4;
const GATLINGS: RangeInclusive<usize> = 2..=3;

const TURNS: RangeInclusive<u32> = 1..=30;
const UNITS: RangeInclusive<usize> = 2..=200;
const UNIT_SIZE: RangeInclusive<usize> = 1..=12;
const MOST_FIGURES: usize = 1_500;
const TABLE_SIDES: RangeInclusive<Length> = Length::inches(12)..=Length::inches(240);
/// Lines are measured in longer strides on a larger table, where a figure could be measured past the thinnest wire.
const USUAL_TABLE: Length = Length::inches(120);
const THINNEST_WIRE: Length = Length::hundredths(50);
const LONGEST_TRENCHES: Length = Length::inches(1_000);
const UNITS_PATH: &str = "/setup/units";
const FILES_IN_A_RANK: usize = 4;
/// From centre to centre in an American unit's ranks.
const INTERVAL: Length = Length::hundredths(150);

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct File {
    /// From 1 to 30.
    last_turn: u32,
    /// The Americans start within this distance of the east edge.
    start_depth: Length,
    /// Its centre, on a summit.
    blockhouse: Point,
    scatter: Scatter,
    /// Up to 200, with 1,500 figures in all, and at least 4 Americans to each Spaniard.
    units: Vec<UnitFile>,
    /// From 2 to 4 of them.
    machine_guns: GunsFile,
    /// 2 or 3 of them, which come on at the east edge on turn 4.
    gatlings: GunsFile,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct UnitFile {
    id: String,
    name: String,
    side: Army,
    /// From 1 to 12.
    figures: usize,
    /// The name of its first figure, who is then an officer.
    #[schema(min_length = 1)]
    officer: Option<String>,
    /// Its next figure carries a flag.
    #[serde(default)]
    flag: bool,
    /// It starts as near to here as it may.
    at: Point,
    /// How many of a Spanish unit's figures start in the blockhouse.
    #[serde(default)]
    in_blockhouse: usize,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct GunsFile {
    name: String,
    /// A point for each gun.
    at: Vec<Point>,
}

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
    pub(super) fn read(file: &File, ground: &Ground, flaws: &mut Flaws) -> Option<Self> {
        let (blockhouse, hills, earlier) = (Blockhouse::at(file.blockhouse), hills(ground), flaws.count());
        check_map(ground, &hills, &blockhouse, flaws);
        check_numbers(file, ground, flaws);
        if !flaws.within(UNITS_PATH, "the number of units", file.units.len(), UNITS) {
            return None;
        }
        check_units(&file.units, flaws);
        let can_muster = flaws.count() == earlier;
        check_ids(file, flaws);
        check_points(file, ground, flaws);
        if !can_muster {
            return None;
        }
        let starting_ground = StartingGround::new(ground, file.start_depth, blockhouse);
        let forces = muster(file, ground, &starting_ground).map_err(|(path, detail)| flaws.add(path, detail)).ok()?;
        Some(Self { last_turn: file.last_turn, hills, blockhouse, starting_ground, scatter: file.scatter, forces })
    }
}

impl File {
    /// Each kind of gun, with its key and the stem of its ids.
    fn guns(&self) -> [(Kind, &GunsFile, &'static str, &'static str); 2] {
        [
            (Kind::MachineGun, &self.machine_guns, "machine_guns", "machine-gun"),
            (Kind::Gatling, &self.gatlings, "gatlings", "gatling"),
        ]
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

fn check_map(ground: &Ground, hills: &[Hill], blockhouse: &Blockhouse, flaws: &mut Flaws) {
    let (map, path) = (ground.map(), |index: usize| format!("/map/terrain/{index}"));
    flaws.within("/map/width", "the `width` of this game's table", map.width, TABLE_SIDES);
    flaws.within("/map/height", "the `height` of this game's table", map.height, TABLE_SIDES);
    if hills.len() != HILLS {
        flaws
            .add("/map/terrain", format!("the map needs {HILLS} features of the kind summit, and has {}", hills.len()));
    }
    for hill in hills.iter().filter(|hill| hill.name.is_empty() || hill.trenches.is_empty()) {
        flaws.add(path(hill.summit), "a summit needs a `name`, and a trench that lies wholly on it");
    }
    let mut dug = 0.0;
    for (index, trench) in ground.features(Terrain::Trench) {
        if trench.width.is_none() || hills.iter().filter(|hill| hill.trenches.contains(&index)).count() != 1 {
            flaws.add(path(index), "a trench needs a `width`, and all its points on one summit");
        }
        dug += Polyline(&trench.points).segments().map(|(from, to)| from.distance_to(to).as_inches()).sum::<f64>();
    }
    if dug > LONGEST_TRENCHES.as_inches() {
        flaws.add("/map/terrain", format!("the trenches may be at most {LONGEST_TRENCHES} long in all; shorten them"));
    }
    let thinnest = if map.width.max(map.height) <= USUAL_TABLE { THINNEST_WIRE } else { THINNEST_WIRE * 2 };
    for (index, _) in ground.features(Terrain::Wire).filter(|(_, wire)| wire.width < Some(thinnest)) {
        flaws.add(
            format!("{}/width", path(index)),
            format!("on this table, wire needs a `width` of at least {thinnest}"),
        );
    }
    if !ground.holds(&blockhouse.base) || !ground.at(blockhouse.base.centre).has(Terrain::Summit) {
        flaws.add("/setup/blockhouse", "the blockhouse must stand on a summit, and wholly on the table; move it");
    }
}

fn check_numbers(file: &File, ground: &Ground, flaws: &mut Flaws) {
    flaws.within("/setup/last_turn", "`last_turn`", file.last_turn, TURNS);
    flaws.within("/setup/start_depth", "`start_depth`", file.start_depth, Length::ZERO..=ground.map().width);
    for ((_, guns, key, _), allowed) in file.guns().into_iter().zip([MACHINE_GUNS, GATLINGS]) {
        flaws.within(format!("/setup/{key}/at"), format!("the number of `{key}`"), guns.at.len(), allowed);
    }
}

fn check_units(units: &[UnitFile], flaws: &mut Flaws) {
    let mut are_sized = true;
    for (index, unit) in units.iter().enumerate() {
        let (id, path) = (quoted(&unit.id), |key| format!("{UNITS_PATH}/{index}/{key}"));
        are_sized &= flaws.within(path("figures"), format!("the number of figures in {id}"), unit.figures, UNIT_SIZE);
        let room = if unit.side == Army::Spanish { unit.figures.min(blockhouse::CAPACITY) } else { 0 };
        are_sized &=
            flaws.within(path("in_blockhouse"), format!("`in_blockhouse` for {id}"), unit.in_blockhouse, 0..=room);
    }
    if !are_sized {
        return;
    }
    let strength = |side| units.iter().filter(|unit| unit.side == side).map(|unit| unit.figures).sum::<usize>();
    let (americans, spanish) = (strength(Army::American), strength(Army::Spanish));
    flaws.within(UNITS_PATH, "the number of figures", americans + spanish, 0..=MOST_FIGURES);
    if spanish == 0 || americans < spanish * ODDS {
        let need = format!("both sides need figures, at odds of {ODDS} to 1 or more");
        flaws.add(UNITS_PATH, format!("there are {americans} Americans and {spanish} Spanish; {need}"));
    }
    let mut inside = 0;
    for (index, unit) in units.iter().enumerate().filter(|(_, unit)| unit.in_blockhouse > 0) {
        inside += unit.in_blockhouse;
        if inside > blockhouse::CAPACITY {
            let excess = format!("this makes {inside} figures in the blockhouse, which holds {}", blockhouse::CAPACITY);
            flaws.add(format!("{UNITS_PATH}/{index}/in_blockhouse"), excess);
        }
    }
}

/// A figure's id is its unit's and its number, and neither may be that of anything else.
fn check_ids(file: &File, flaws: &mut Flaws) {
    let numbered = |stem: &str, count: usize| (1..=count).map(|number| format!("{stem}-{number}")).collect::<Vec<_>>();
    let mut taken: BTreeSet<String> = [BATTERY, BATTERY_FORMATION, blockhouse::ID, wire::GAP].map(String::from).into();
    for (_, guns, _, stem) in file.guns() {
        taken.extend(numbered(stem, guns.at.len()).into_iter().chain([format!("{stem}s")]));
    }
    for (index, unit) in file.units.iter().enumerate() {
        let path = format!("{UNITS_PATH}/{index}/id");
        flaws.plain_id(&path, &unit.id);
        let mut ids = [unit.id.clone()].into_iter().chain(numbered(&unit.id, unit.figures.min(*UNIT_SIZE.end())));
        if let Some(id) = ids.find(|id| !taken.insert(id.clone())) {
            flaws.add(path, format!("the id {} is already in use; rename the unit", quoted(&id)));
        }
    }
}

fn check_points(file: &File, ground: &Ground, flaws: &mut Flaws) {
    for (index, unit) in file.units.iter().enumerate() {
        ground.check_point(unit.at, &format!("{UNITS_PATH}/{index}/at"), &format!("{} at", quoted(&unit.id)), flaws);
    }
    for (_, guns, key, _) in file.guns() {
        for (index, at) in guns.at.iter().enumerate() {
            ground.check_point(*at, &format!("/setup/{key}/at/{index}"), "the gun at", flaws);
        }
    }
}

/// Names every figure, and finds it a place in the default deployment. It fails with a path, and what is wrong there.
fn muster(file: &File, ground: &Ground, starting_ground: &StartingGround) -> Result<Forces, (String, String)> {
    let mut forces = Forces::default();
    let mut taken: Vec<Base> = Vec::new();
    let mut place = |side, wanted: Base, unit: &str, path: &str| {
        let spot = starting_ground.spot(ground, side, wanted, &taken);
        taken.extend(spot);
        let fix = if side == Army::Spanish { "lengthen the trenches" } else { "raise `start_depth`, or move it" };
        spot.ok_or_else(|| (format!("{path}/at"), format!("{} has no room to start; {fix}", quoted(unit))))
    };
    for unit in &file.units {
        let (side, number) = (unit.side, UnitNo(forces.units.len()));
        let path = format!("{UNITS_PATH}/{}", number.0);
        forces.units.push(Unit { id: unit.id.as_str().into(), name: unit.name.clone(), side });
        for index in 0..unit.figures {
            let (rank, name) = unit.soldier(index);
            let kind = Kind::Soldier(rank);
            let wanted = if index < unit.in_blockhouse { file.blockhouse } else { unit.station(index) };
            let start = place(side, kind.base(side, wanted), &unit.id, &path)?;
            let id = format!("{}-{}", unit.id, index + 1).into();
            forces.figures.push(Profile { id, name, side, unit: number, kind, start });
        }
    }
    for ((kind, guns, key, stem), title) in file.guns().into_iter().zip(["Machine gun", "Gatling gun"]) {
        let (side, unit) = (Army::American, UnitNo(forces.units.len()));
        forces.units.push(Unit { id: format!("{stem}s").into(), name: guns.name.clone(), side });
        for (&at, number) in guns.at.iter().zip(1..) {
            let start = match kind {
                Kind::Gatling => ground.keep_on(kind.base(side, ground.on_edge(Edge::East, at))),
                _ => place(side, kind.base(side, at), stem, &format!("/setup/{key}"))?,
            };
            let (id, name) = (format!("{stem}-{number}").into(), format!("{title} {number}"));
            forces.figures.push(Profile { id, name, side, unit, kind, start });
        }
    }
    forces.figures.sort_by(|first, second| first.id.cmp(&second.id));
    Ok(forces)
}

impl UnitFile {
    fn soldier(&self, index: usize) -> (Rank, String) {
        match &self.officer {
            Some(officer) if index == 0 => (Rank::Officer, officer.clone()),
            officer if self.flag && index == usize::from(officer.is_some()) => {
                (Rank::FlagBearer, format!("{} flag bearer", self.name))
            }
            _ => (Rank::Private, format!("{} no. {}", self.name, index + 1)),
        }
    }

    /// Americans form ranks of four with the middle of the first on `at`. The Spanish line the trench about it.
    fn station(&self, index: usize) -> Point {
        if self.side == Army::Spanish {
            return self.at;
        }
        // Fire falls on the nearest, so the officer and flag take the rear rank.
        let place = self.figures - 1 - index;
        let (rank, file) = ((place / FILES_IN_A_RANK) as i32, (place % FILES_IN_A_RANK) as i32);
        let frontage = INTERVAL * (FILES_IN_A_RANK as i32 - 1);
        Point { x: self.at.x + INTERVAL * rank, y: self.at.y + INTERVAL * file - frontage / 2 }
    }
}
