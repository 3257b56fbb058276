//! A scenario's forces and numbers, checked against its map.

mod file;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use file::File;
use file::{BrigadeFile, Cargo, EntryPointFile, Quality, Turns, UnitFile};
use sandtable_api::houter::Morale;
use sandtable_api::{Facing, Formation, FormationId, Length, PieceId, PlaceId, Point};

use super::field::{COUNTY_SEAT, DEPOT};
use super::unit::{MULES, STANDS, TEAM, Weapon};
use super::{Field, Fixture, FixtureKind, Kind, Presence, Railway, Side, Stage, Train, Unit, deployment};
use crate::engine::Side as _;
use crate::ground::{Base, Ground};

const MOST_UNITS: usize = 600;
const MOST_TURNS: u32 = 200;
/// The limit on cargo, and on the rounds in a wagon.
const LARGEST_COUNT: u32 = 10_000;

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
    pub(super) fn new(file: File, ground: &Ground) -> Result<Self, Vec<String>> {
        let listed = || file.brigades.iter().flat_map(|brigade| brigade.units.iter().map(move |unit| (brigade, unit)));
        if listed().count() > MOST_UNITS {
            return Err(vec![format!("a scenario has at most {MOST_UNITS} units")]);
        }
        let railway = Railway::new(ground).map_err(|mistake| vec![mistake])?;
        let entry_points = every(file.entry_points.iter().map(|entry| entry_point(entry, ground)))?;
        let brigades = every(file.brigades.iter().map(|each| brigade(each, &entry_points)))?;
        let units = every(
            listed().map(|(brigade, each)| unit(brigade, each).map_err(|why| format!("the unit {} {why}", each.id))),
        )?;

        let [train] = units.iter().filter(|unit| unit.kind == Kind::Train).collect::<Vec<_>>()[..] else {
            return Err(vec!["the Confederates need exactly one train".into()]);
        };
        let building = |kind, centre, width| {
            let base = Base { centre, facing: Facing::SOUTH, width: Length::inches(width), depth: Length::inches(2) };
            Fixture { kind, base, captured: false, destroyed: false }
        };
        let mut field = Field {
            turn: 0,
            stage: Stage::Deploy,
            train: Train::new(train.id.clone()),
            fixtures: BTreeMap::from([
                (DEPOT.into(), building(FixtureKind::Depot, file.depot.at, 6)),
                (COUNTY_SEAT.into(), building(FixtureKind::CountySeat, file.county_seat.at, 2)),
            ]),
            units: units.iter().cloned().collect(),
            fixtures_added: 0,
            old_glory: None,
            rolls_witnessed: BTreeMap::new(),
        };
        let (line, along) = railway.nearest(train.centre);
        field.put_train(&railway, line, along);

        let buildings = [(DEPOT.into(), file.depot.name.clone()), (COUNTY_SEAT.into(), file.county_seat.name.clone())];
        let setup = Self {
            turns: file.turns,
            cargo: file.cargo,
            capacity: listed().filter_map(|(_, unit)| Some((unit.id.clone(), unit.capacity?))).collect(),
            stock: listed().filter_map(|(_, unit)| Some((unit.id.clone(), unit.stock?))).collect(),
            names: listed().map(|(_, unit)| (unit.id.clone(), unit.name.clone())).chain(buildings).collect(),
            railway,
            entry_points,
            brigades,
            field,
        };
        let mistakes = [setup.mistakes_in_forces(), setup.mistakes_in_deployment(ground)].concat();
        if mistakes.is_empty() { Ok(setup) } else { Err(mistakes) }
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

    fn mistakes_in_forces(&self) -> Vec<String> {
        let mut mistakes = Vec::new();
        if !(1..=MOST_TURNS).contains(&self.turns.last) || self.cargo.in_depot > LARGEST_COUNT {
            mistakes.push(format!("a game has 1 to {MOST_TURNS} turns, and at most {LARGEST_COUNT} cargo"));
        }
        let mut ids = BTreeSet::from([DEPOT, COUNTY_SEAT]);
        for brigade in &self.brigades {
            for id in brigade.units.iter().map(PieceId::as_str).chain([brigade.id.as_str()]) {
                if !ids.insert(id) || ["cut-", "works-", "dropped-cargo-"].iter().any(|kept| id.starts_with(kept)) {
                    mistakes.push(format!("the id {id} is used twice, or is one that the game makes for itself"));
                }
            }
        }
        for (index, entry) in self.entry_points.iter().enumerate() {
            if self.brigades.iter().filter(|brigade| brigade.entry == Some(index)).count() > entry.brigades {
                mistakes.push(format!("more than {} brigades enter at {}", entry.brigades, entry.id));
            }
        }
        if self.brigades.iter().all(|brigade| brigade.side != Side::Union) {
            mistakes.push("the Union needs a brigade".into());
        }
        mistakes
    }

    fn mistakes_in_deployment(&self, ground: &Ground) -> Vec<String> {
        let solids: Vec<_> = self.field.solids().collect();
        let mut mistakes = Vec::new();
        for (index, (id, base)) in solids.iter().enumerate() {
            let fault = match self.field.units.get(*id) {
                Some(unit) => deployment::fault(self, ground, unit, base),
                None => (!ground.holds(base)).then(|| "would be off the table".into()),
            };
            mistakes.extend(fault.map(|fault| format!("{id} {fault}")));
            let overlapped = solids[..index].iter().filter(|(_, other)| base.overlaps(other));
            mistakes.extend(overlapped.map(|(other, _)| format!("the bases of {id} and {other} overlap")));
        }
        mistakes
    }
}

/// All the values, or all the mistakes.
fn every<T>(results: impl Iterator<Item = Result<T, String>>) -> Result<Vec<T>, Vec<String>> {
    let mut mistakes = Vec::new();
    let values = results.filter_map(|result| result.map_err(|mistake| mistakes.push(mistake)).ok()).collect();
    if mistakes.is_empty() { Ok(values) } else { Err(mistakes) }
}

fn entry_point(file: &EntryPointFile, ground: &Ground) -> Result<EntryPoint, String> {
    let place = ground.place(file.place.as_str()).filter(|place| place.y == ground.map().height);
    let place = place.ok_or_else(|| format!("the entry point {} must be a place on the south edge", file.place))?;
    Ok(EntryPoint { id: place.id.clone(), name: place.name.clone(), point: place.point(), brigades: file.brigades })
}

fn brigade(file: &BrigadeFile, entry_points: &[EntryPoint]) -> Result<Brigade, String> {
    let entry = entry_points.iter().position(|entry| Some(&entry.id) == file.entry.as_ref());
    if entry.is_some() != (file.side == Side::Union) || file.units.is_empty() {
        return Err(format!("the brigade {} needs units and, only if it is the Union's, an `entry` point", file.id));
    }
    let units = file.units.iter().map(|unit| unit.id.clone()).collect();
    Ok(Brigade { id: file.id.clone(), name: file.name.clone(), side: file.side, entry, units })
}

/// `houter.units`
fn unit(brigade: &BrigadeFile, file: &UnitFile) -> Result<Unit, String> {
    let (kind, confederate) = (file.kind, brigade.side == Side::Confederate);
    let (sizes, usual_size, weapons): (_, _, &[Weapon]) = match kind {
        Kind::Infantry => (3..=5, 4, &[Weapon::Rifle, Weapon::Smoothbore, Weapon::Carbine]),
        Kind::Cavalry => (2..=3, 3, &[Weapon::Carbine, Weapon::Smoothbore, Weapon::Rifle]),
        Kind::Gun => (TEAM..=TEAM, TEAM, &[Weapon::LightGun, Weapon::HeavyGun]),
        _ => (TEAM..=TEAM, TEAM, &[]),
    };
    let stand_size = file.stand_size.unwrap_or(usual_size);
    let has_range = file.stock.is_some_and(|[fewest, most]| fewest <= most && most <= LARGEST_COUNT);
    let faults = [
        (!sizes.contains(&stand_size), "has the wrong `stand_size`: infantry have 3 to 5, and cavalry 2 or 3"),
        (file.weapon.is_some_and(|weapon| !weapons.contains(&weapon)), "has a `weapon` that its kind cannot use"),
        (file.shape.is_some_and(|shape| !kind.shapes().contains(&shape)), "has a `shape` that its kind cannot take"),
        (file.at.is_some() != confederate, "needs an `at` if it is Confederate, and none if it is not"),
        (kind.carries_cargo() && !confederate, "carries cargo, so it must be Confederate"),
        (
            file.capacity.is_some() != matches!(kind, Kind::Wagon | Kind::Mules),
            "needs a `capacity` only as a wagon or mules",
        ),
        (has_range != (kind == Kind::AmmunitionWagon), "needs a `stock` of [fewest, most] only as an ammunition wagon"),
    ];
    if let Some((_, fault)) = faults.into_iter().find(|(found, _)| *found) {
        return Err(fault.into());
    }
    Ok(Unit {
        id: file.id.clone(),
        side: brigade.side,
        brigade: brigade.id.clone(),
        kind,
        weapon: file.weapon.or(weapons.first().copied()),
        bmp: if kind.is_troops() { file.quality } else { Quality::Average }.bmp(),
        stand_size,
        figures: if kind.is_regiment() { STANDS * stand_size } else { TEAM },
        animals: match kind {
            Kind::Mules => MULES,
            Kind::Gun | Kind::Wagon | Kind::AmmunitionWagon => TEAM,
            _ => 0,
        },
        shape: file.shape.or(kind.shapes().first().copied()),
        centre: file.at.unwrap_or_default(),
        facing: file.facing.unwrap_or(if confederate { Facing::SOUTH } else { Facing::NORTH }),
        presence: if confederate { Presence::OnTable } else { Presence::Waiting },
        morale: Morale::GoodOrder,
        work: None,
        repair_turns: None,
    })
}
