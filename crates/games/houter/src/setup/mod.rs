//! A scenario's forces and numbers, checked against its map.

mod checks;
mod file;

use std::collections::BTreeMap;

pub(crate) use file::File;
use file::{BrigadeFile, Cargo, Quality, Turns, UnitFile};
use sandtable_api::houter::Morale;
use sandtable_api::{Facing, Formation, FormationId, Length, PieceId, PlaceId, Point};

use super::field::{COUNTY_SEAT, DEPOT};
use super::unit::{MULES, STANDS, TEAM};
use super::{Field, Fixture, FixtureKind, Kind, Presence, Railway, Side, Stage, Train, Unit};
use sandtable_rules::engine::{Mistakes, Side as _};
use sandtable_rules::ground::{Base, Ground};

pub struct Setup {
    pub turns: Turns,
    pub cargo: Cargo,
    pub railway: Railway,
    pub entry_points: Vec<EntryPoint>,
    pub brigades: Vec<Brigade>,
    /// The load at which each wagon and mule team is full.
    pub capacity: BTreeMap<PieceId, u32>,
    pub(super) stock: BTreeMap<PieceId, [u32; 2]>,
    pub(super) names: BTreeMap<PieceId, String>,
    /// The default deployment.
    pub(super) field: Field,
}

pub struct EntryPoint {
    pub id: PlaceId,
    pub(super) name: String,
    pub point: Point,
    pub brigades: usize,
}

pub struct Brigade {
    pub id: FormationId,
    pub(super) name: String,
    pub side: Side,
    /// The index of its default entry point.
    pub entry: Option<usize>,
    /// In their order of march.
    pub units: Vec<PieceId>,
}

impl Brigade {
    pub(super) fn formation(&self) -> Formation {
        Formation {
            id: self.id.clone(),
            name: self.name.clone(),
            side: self.side.id(),
            pieces: self.units.clone(),
            divisible: false,
        }
    }
}

impl Setup {
    pub(super) fn new(file: File, ground: &Ground, mistakes: &mut Mistakes) -> Option<Self> {
        if !checks::is_within_limits(&file, mistakes) {
            return None;
        }
        checks::numbers(&file, mistakes);
        checks::ids(&file, mistakes);
        let railway = Railway::new(ground, &file.sidings, mistakes);
        let entry_points = checks::entry_points(&file, ground, mistakes);
        checks::brigades(&file, mistakes);
        let units: Vec<Unit> = file.units().map(|(_, brigade, each)| unit(brigade, each)).collect();
        let building = |kind, centre, width| {
            let base = Base { centre, facing: Facing::SOUTH, width: Length::inches(width), depth: Length::inches(2) };
            Fixture { kind, base, captured: false, destroyed: false }
        };
        let depot = building(FixtureKind::Depot, file.depot.at, 6);
        let county_seat = building(FixtureKind::CountySeat, file.county_seat.at, 2);
        let (buildings, rails) = ([depot.base, county_seat.base], railway.as_ref());
        checks::Deployment { file: &file, buildings, units: &units, railway: rails, entry_points: &entry_points }
            .check(ground, mistakes);
        let railway = railway.filter(|_| mistakes.is_empty())?;
        let train = units.iter().find(|unit| unit.kind == Kind::Train)?;

        let mut field = Field {
            turn: 0,
            stage: Stage::Deploy,
            train: Train::new(train.id.clone()),
            fixtures: BTreeMap::from([(DEPOT.into(), depot), (COUNTY_SEAT.into(), county_seat)]),
            units: units.iter().cloned().collect(),
            fixtures_added: 0,
            old_glory: None,
            rolls_witnessed: BTreeMap::new(),
        };
        let (line, along) = railway.nearest(train.centre);
        field.put_train(&railway, line, along);

        let buildings = [(DEPOT.into(), file.depot.name.clone()), (COUNTY_SEAT.into(), file.county_seat.name.clone())];
        let listed = || file.brigades.iter().flat_map(|brigade| &brigade.units);
        Some(Self {
            turns: file.turns,
            cargo: file.cargo,
            capacity: listed().filter_map(|unit| Some((unit.id.clone(), unit.capacity?))).collect(),
            stock: listed().filter_map(|unit| Some((unit.id.clone(), unit.stock?))).collect(),
            names: listed().map(|unit| (unit.id.clone(), unit.name.clone())).chain(buildings).collect(),
            railway,
            brigades: file.brigades.iter().map(|each| brigade(each, &entry_points)).collect(),
            entry_points,
            field,
        })
    }

    /// The name of a unit or building. Markers have none of their own.
    pub(super) fn name(&self, id: &PieceId) -> Option<&str> {
        self.names.get(id).map(String::as_str)
    }

    /// A piece as a sentence speaks of it. Dropped cargo is the only marker that any does.
    pub(super) fn called(&self, id: &PieceId) -> String {
        match self.name(id) {
            Some(name) if *id == self.field.train.id || self.field.fixtures.contains_key(id) => format!("the {name}"),
            name => name.unwrap_or("the dropped cargo").into(),
        }
    }

    pub(super) fn brigade(&self, id: &FormationId) -> &Brigade {
        self.brigades.iter().find(|brigade| brigade.id == *id).expect("every unit is listed in a brigade")
    }
}

fn brigade(file: &BrigadeFile, entry_points: &[EntryPoint]) -> Brigade {
    let entry = entry_points.iter().position(|entry| Some(&entry.id) == file.entry.as_ref());
    let units = file.units.iter().map(|unit| unit.id.clone()).collect();
    Brigade { id: file.id.clone(), name: file.name.clone(), side: file.side, entry, units }
}

/// `houter.units`. What a unit cannot have is passed over here, and reported by the checks.
fn unit(brigade: &BrigadeFile, file: &UnitFile) -> Unit {
    let (kind, confederate) = (file.kind, brigade.side == Side::Confederate);
    let (sizes, usual_size) = file.stand_sizes();
    let stand_size = file.stand_size.filter(|size| sizes.contains(size)).unwrap_or(usual_size);
    Unit {
        id: file.id.clone(),
        side: brigade.side,
        brigade: brigade.id.clone(),
        kind,
        weapon: file.weapon.or(file.weapons().first().copied()),
        bmp: if kind.is_troops() { file.quality } else { Quality::Average }.bmp(),
        stand_size,
        figures: if kind.is_regiment() { STANDS * stand_size } else { TEAM },
        animals: match kind {
            Kind::Mules => MULES,
            Kind::Gun | Kind::Wagon | Kind::AmmunitionWagon => TEAM,
            _ => 0,
        },
        shape: file.shape.filter(|shape| kind.shapes().contains(shape)).or(kind.shapes().first().copied()),
        centre: file.at.unwrap_or_default(),
        facing: file.facing.unwrap_or(if confederate { Facing::SOUTH } else { Facing::NORTH }),
        presence: if confederate { Presence::OnTable } else { Presence::Waiting },
        morale: Morale::GoodOrder,
        work: None,
        repair_turns: None,
    }
}
