//! A scenario's forces and numbers, set out on its map.

mod checks;
mod file;
mod track_checks;

pub(crate) use self::checks::check;
pub(crate) use self::file::File;
use self::file::{BrigadeFile, Cargo, EntryPointFile, Quality, Turns, UnitFile};
use crate::*;

pub struct Setup {
    pub(crate) turns: Turns,
    pub(crate) cargo: Cargo,
    pub(crate) params: Params,
    pub(crate) railway: Railway,
    pub(crate) entry_points: Vec<EntryPoint>,
    pub(crate) brigades: Vec<Brigade>,
    /// The load at which each wagon and mule team is full.
    pub(crate) capacity: BTreeMap<PieceId, u32>,
    pub(crate) stock: BTreeMap<PieceId, [u32; 2]>,
    names: BTreeMap<PieceId, String>,
    /// The names as they stand in a sentence.
    mentions: BTreeMap<PieceId, String>,
    /// The default deployment.
    pub(crate) field: Field,
}

pub(crate) struct EntryPoint {
    pub(crate) id: PlaceId,
    pub(crate) name: String,
    pub(crate) point: Point,
    pub(crate) brigades: usize,
}

pub(crate) struct Brigade {
    pub(crate) id: FormationId,
    pub(crate) name: String,
    pub(crate) side: Army,
    /// The index of its default entry point.
    pub(crate) entry: Option<usize>,
    /// In their order of march.
    pub(crate) units: Vec<PieceId>,
}

impl Brigade {
    pub(crate) fn formation(&self) -> Formation {
        let (id, name, pieces) = (self.id.clone(), self.name.clone(), self.units.clone());
        Formation { id, name, side: self.side.id(), pieces, divisible: false }
    }
}

impl Setup {
    pub(crate) fn new(file: &File, ground: &Ground) -> Option<Self> {
        let (params, railway) = (Params::STANDARD, Some(Railway::new(ground)).filter(|it| !it.lines.is_empty())?);
        let entry_points: Vec<EntryPoint> =
            file.entry_points.iter().filter_map(|entry| entry_point(entry, ground)).collect();
        let listed = || file.brigades.iter().flat_map(|brigade| &brigade.units);
        let train = listed().find(|unit| unit.kind == Kind::Train)?;
        let mut field = Field {
            turn: 0,
            stage: Stage::Deploy,
            train: Train { id: train.id.clone(), top_speed: params.top_speed, ..Train::default() },
            fixtures: file.buildings().map(|(id, _, fixture)| (id.into(), fixture)).into(),
            units: file.units().map(|(_, brigade, each)| unit(brigade, each)).collect(),
            fixtures_added: 0,
            old_glory: None,
            rolls_witnessed: BTreeMap::new(),
        };
        let (line, along) = railway.nearest(train.at.unwrap_or_default());
        field.put_train(&railway, line, along);

        let buildings = file.buildings().map(|(id, building, _)| (id.into(), building.name.clone()));
        let names: BTreeMap<PieceId, String> =
            listed().map(|unit| (unit.id.clone(), unit.name.clone())).chain(buildings).collect();
        let article = |id: &PieceId| if *id == train.id || field.fixtures.contains_key(id) { "the " } else { "" };
        Some(Self {
            params,
            turns: file.turns,
            cargo: file.cargo,
            capacity: listed().filter_map(|unit| Some((unit.id.clone(), unit.capacity?))).collect(),
            stock: listed().filter_map(|unit| Some((unit.id.clone(), unit.stock?))).collect(),
            mentions: names.iter().map(|(id, name)| (id.clone(), format!("{}{name}", article(id)))).collect(),
            names,
            railway,
            brigades: file.brigades.iter().map(|each| brigade(each, &entry_points)).collect(),
            entry_points,
            field,
        })
    }

    /// The name of a unit or building. Markers have none of their own.
    pub(crate) fn name(&self, id: &PieceId) -> Option<&str> {
        self.names.get(id).map(String::as_str)
    }

    /// A piece as a sentence speaks of it. Dropped cargo is the only marker that any does.
    pub(crate) fn mention(&self, id: &PieceId) -> &str {
        self.mentions.get(id).map_or("the dropped cargo", String::as_str)
    }

    pub(crate) fn brigade(&self, id: &FormationId) -> &Brigade {
        self.brigades.iter().find(|brigade| brigade.id == *id).expect("every unit is listed in a brigade")
    }
}

fn entry_point(file: &EntryPointFile, ground: &Ground) -> Option<EntryPoint> {
    let place = ground.place(file.place.as_str())?;
    Some(EntryPoint { id: place.id.clone(), name: place.name.clone(), point: place.point(), brigades: file.brigades })
}

fn brigade(file: &BrigadeFile, entry_points: &[EntryPoint]) -> Brigade {
    let entry = entry_points.iter().position(|entry| Some(&entry.id) == file.entry.as_ref());
    let units = file.units.iter().map(|unit| unit.id.clone()).collect();
    Brigade { id: file.id.clone(), name: file.name.clone(), side: file.side, entry, units }
}

/// `houter.units`. What a unit cannot have is passed over here, and reported by the checks.
fn unit(brigade: &BrigadeFile, file: &UnitFile) -> Unit {
    let (kind, confederate) = (file.kind, brigade.side == Army::Confederate);
    let Establishment { shapes, stand_sizes: [fewest, usual, most], weapons, animals, .. } = *kind.establishment();
    let stand_size = file.stand_size.filter(|size| (fewest..=most).contains(size)).unwrap_or(usual);
    Unit {
        id: file.id.clone(),
        side: brigade.side,
        brigade: brigade.id.clone(),
        kind,
        weapon: file.weapon.or(weapons.first().copied()),
        bmp: if kind.is_troops() { file.quality } else { Quality::Average } as u32,
        stand_size,
        figures: if kind.is_regiment() { STANDS * stand_size } else { TEAM },
        animals,
        shape: file.shape.filter(|shape| shapes.contains(shape)).or(shapes.first().copied()),
        centre: file.at.unwrap_or_default(),
        facing: file.facing.unwrap_or(if confederate { Facing::SOUTH } else { Facing::NORTH }),
        presence: if confederate { Presence::OnTable } else { Presence::Waiting },
        morale: Morale::GoodOrder,
        work: None,
        repair_turns: None,
    }
}
