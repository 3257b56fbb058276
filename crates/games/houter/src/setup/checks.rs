//! What can be wrong with the `[setup]` table of a Houter Junction scenario.

use sandtable_rules::engine::{Starter, written};

use super::file::{File, UnitFile};
use super::{entry_point, track_checks};
use crate::*;

const MAX_UNITS: usize = 600;
const MAX_ENTRY_POINTS: usize = 30;
const MAX_TURNS: u32 = 200;
/// The limit on cargo, and on the rounds in a wagon.
const LARGEST_COUNT: u32 = 10_000;
/// A train that is written this near the track is put on it.
const NEAR_TRACK: Length = Length::inches(1);
const BRIGADES: &str = "/setup/brigades";

pub(crate) fn check(file: &File, ground: &Ground, mistakes: &mut Mistakes) {
    let (brigades, entries) = (file.brigades.len(), file.entry_points.len());
    let limits = [
        mistakes.within(BRIGADES, "the number of units", file.units().count(), 0..=MAX_UNITS),
        mistakes.within(BRIGADES, "the number of brigades", brigades, 0..=MAX_UNITS),
        mistakes.within("/setup/entry_points", "the number of entry points", entries, 0..=MAX_ENTRY_POINTS),
    ];
    if limits.contains(&false) {
        return;
    }
    numbers(file, mistakes);
    ids(file, mistakes);
    let railway = track_checks::check(ground, &file.sidings, mistakes);
    let entry_points = entry_points(file, ground, mistakes);
    forces(file, mistakes);
    starts(file, railway.as_ref(), &entry_points, ground, mistakes);
}

fn numbers(file: &File, mistakes: &mut Mistakes) {
    mistakes.within("/setup/turns/last", "the `last` turn", file.turns.last, 1..=MAX_TURNS);
    mistakes.within("/setup/cargo/in_depot", "the cargo `in_depot`", file.cargo.in_depot, 0..=LARGEST_COUNT);
    mistakes.within("/setup/cargo/needed", "the cargo `needed`", file.cargo.needed, 0..=file.cargo.in_depot);
}

fn ids(file: &File, mistakes: &mut Mistakes) {
    let brigades = file.brigades.iter().enumerate();
    let of_brigades = brigades.map(|(index, brigade)| (format!("{BRIGADES}/{index}"), brigade.id.as_str()));
    let mut taken = BTreeSet::new();
    for (path, id) in of_brigades.chain(file.units().map(|(path, _, unit)| (path, unit.id.as_str()))) {
        let path = format!("{path}/id");
        if id.is_empty() {
            mistakes.add(&path, "an id cannot be empty; give it one such as \"4-va\"");
        }
        let is_markers = ["cut-", "works-", "dropped-cargo-"].iter().any(|kept| id.starts_with(kept));
        if is_markers || [DEPOT, COUNTY_SEAT].contains(&id) {
            mistakes
                .add(path, format!("the id {} is kept by the rules for a piece of theirs; choose another", quoted(id)));
        } else if !taken.insert(id) {
            mistakes.add(path, format!("the id {} is used twice; give each unit and brigade its own", quoted(id)));
        }
    }
}

/// Gives those that are sound.
fn entry_points(file: &File, ground: &Ground, mistakes: &mut Mistakes) -> Vec<EntryPoint> {
    let (mut sound, south) = (Vec::<EntryPoint>::new(), ground.map().height);
    for (index, entry) in file.entry_points.iter().enumerate() {
        let (path, id) = (format!("/setup/entry_points/{index}"), quoted(entry.place.as_str()));
        let users = file.brigades.iter().filter(|brigade| brigade.entry.as_ref() == Some(&entry.place)).count();
        if users > entry.brigades {
            let fix = "raise `brigades`, or change a brigade's `entry`";
            let excess = format!("{id} takes {} of the brigades, and is the `entry` of {users}; {fix}", entry.brigades);
            mistakes.add(format!("{path}/brigades"), excess);
        }
        let fault = match ground.place(entry.place.as_str()) {
            _ if sound.iter().any(|earlier| earlier.id == entry.place) => "is listed twice; remove one".into(),
            Some(place) if place.y == south => {
                sound.extend(entry_point(entry, ground));
                continue;
            }
            Some(_) => format!("must be a place on the south edge; give that place y = {}", south.as_inches()),
            None => "must be a place on the south edge; add it to the map's `places`".into(),
        };
        mistakes.add(format!("{path}/place"), format!("the entry point {id} {fault}"));
    }
    sound
}

fn forces(file: &File, mistakes: &mut Mistakes) {
    let entries: Vec<&PlaceId> = file.entry_points.iter().map(|entry| &entry.place).collect();
    for (index, brigade) in file.brigades.iter().enumerate() {
        let (path, id) = (|key| format!("{BRIGADES}/{index}/{key}"), quoted(brigade.id.as_str()));
        if brigade.units.is_empty() {
            mistakes.add(path("units"), format!("the brigade {id} needs a unit"));
        }
        let fault = match (brigade.side, &brigade.entry) {
            (Army::Confederate, Some(_)) => "is Confederate and starts on the table; remove its `entry`".into(),
            (Army::Confederate, None) => continue,
            (Army::Union, Some(entry)) if entries.contains(&entry) => continue,
            (Army::Union, _) if entries.is_empty() => "needs an `entry`; add one to `entry_points` first".into(),
            (Army::Union, _) => format!("needs an `entry` of {}", one_of(entries.iter().map(|id| quoted(id.as_str())))),
        };
        mistakes.add(path("entry"), format!("the brigade {id} {fault}"));
    }
    if file.brigades.iter().all(|brigade| brigade.side != Army::Union) {
        mistakes.add(BRIGADES, "the Union needs a brigade");
    }
    let mut trains = file.units().filter(|(.., unit)| unit.kind == Kind::Train);
    if trains.next().is_none() {
        mistakes.add(BRIGADES, "the Confederates need exactly one train; add a unit of that `kind`");
    }
    trains.for_each(|(path, ..)| mistakes.add(path, "the Confederates need exactly one train; remove this one"));
    for (path, brigade, each) in file.units() {
        let faults = faults(each, brigade.side == Army::Confederate);
        for (key, _, fault) in faults.into_iter().filter(|(_, found, _)| *found) {
            mistakes.add(format!("{path}/{key}"), format!("{} {fault}", quoted(each.id.as_str())));
        }
    }
}

/// `houter.units`: each key that may be wrong, whether it is, and how.
fn faults(unit: &UnitFile, is_confederate: bool) -> [(&'static str, bool, &'static str); 10] {
    let kind = unit.kind;
    let Establishment { shapes, stand_sizes: [fewest, _, most], weapons, .. } = *kind.establishment();
    let (takes_load, takes_rounds) = (matches!(kind, Kind::Wagon | Kind::Mules), kind == Kind::AmmunitionWagon);
    let has_capacity = unit.capacity.is_some_and(|capacity| (1..=LARGEST_COUNT).contains(&capacity));
    let has_stock = unit.stock.is_some_and(|[fewest, most]| fewest <= most && most <= LARGEST_COUNT);
    [
        (
            "stand_size",
            unit.stand_size.is_some_and(|size| !(fewest..=most).contains(&size)),
            "has the wrong `stand_size`; infantry have 3 to 5, cavalry 2 or 3, and others none",
        ),
        (
            "weapon",
            unit.weapon.is_some_and(|weapon| !weapons.contains(&weapon)),
            "cannot use this `weapon`; a regiment has a rifle, smoothbore or carbine, and a gun is a light_gun or heavy_gun",
        ),
        (
            "shape",
            unit.shape.is_some_and(|shape| !shapes.contains(&shape)),
            "cannot take this `shape`; infantry have line, column or skirmish, cavalry are mounted or dismounted, and \
             guns limbered or unlimbered",
        ),
        ("at", is_confederate && unit.at.is_none(), "is Confederate, so it needs an `at`, such as [20, 10]"),
        ("at", !is_confederate && unit.at.is_some(), "marches on with its Union brigade; remove its `at`"),
        ("kind", kind.carries_cargo() && !is_confederate, "carries cargo; move it to a Confederate brigade"),
        ("capacity", takes_load && !has_capacity, "needs a `capacity` from 1 to 10000"),
        ("capacity", !takes_load && unit.capacity.is_some(), "is not a wagon or mules; remove its `capacity`"),
        ("stock", takes_rounds && !has_stock, "needs a `stock` of [fewest, most], up to 10000"),
        ("stock", !takes_rounds && unit.stock.is_some(), "is not an ammunition wagon; remove its `stock`"),
    ]
}

/// `houter.deploy`
fn starts(file: &File, railway: Option<&Railway>, entries: &[EntryPoint], ground: &Ground, mistakes: &mut Mistakes) {
    let building =
        |(id, _, Fixture { kind, base, .. })| (Starter { path: format!("/setup/{}/at", word(&kind)), id, base }, None);
    let mut pieces = Vec::from(file.buildings().map(building));
    for (path, brigade, listed) in file.units().filter(|(_, brigade, _)| brigade.side == Army::Confederate) {
        let Some(at) = listed.at else { continue };
        let (path, id, unit) = (format!("{path}/at"), listed.id.as_str(), super::unit(brigade, listed));
        if unit.kind != Kind::Train {
            pieces.push((Starter { path, id, base: unit.base() }, Some(unit)));
        } else if let Some(railway) = railway {
            let nearest = railway.nearest_point(at);
            if nearest.distance_to(at) > NEAR_TRACK {
                mistakes
                    .add(path, format!("the train is off the track; the nearest point on it is {}", written(nearest)));
            } else {
                // First, since of two that overlap it is the later that is told to move.
                pieces.insert(0, (Starter { path, id, base: railway.train_base_near(at) }, Some(unit)));
            }
        }
    }
    let (starters, units): (Vec<Starter>, Vec<Option<Unit>>) = pieces.into_iter().unzip();
    let objection = |index: usize, base: &Base| {
        let unit = units[index].as_ref()?;
        let is_derailed = unit.kind == Kind::Train && *base != starters[index].base;
        let fault = deployment::fault_among(entries, &Params::STANDARD, ground, unit, base);
        // Room off the rails is no use to a train.
        fault.or_else(|| is_derailed.then(|| "is off the track".into()))
    };
    ground.check_starts(&starters, objection, mistakes);
}
