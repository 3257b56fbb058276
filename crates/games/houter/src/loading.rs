//! `houter.loading`, `houter.salvage`: putting cargo onto vehicles. The Union sees the work, and never the result.

use std::collections::BTreeMap;

use sandtable_api::{Length, PieceId};

use super::event::{Event, LoadResult};
use super::plan::Task;
use super::turn::Turn;
use super::{Field, FixtureKind, Kind, Side, Unit, rule};
use sandtable_rules::engine::Throw;
use sandtable_rules::ground::Base;

pub(super) const MAX_LOADERS: usize = 3;
/// How near a vehicle must be to what it is loaded from.
pub(super) const LOADING_REACH: Length = Length::inches(1);

impl Unit {
    /// The sides of the die that it rolls, if it can load at all.
    pub fn loading_die(&self) -> Option<u32> {
        match self.kind {
            _ if self.side != Side::Confederate => None,
            Kind::Infantry if self.stands_lost() == 0 => Some(4),
            Kind::Cavalry => Some(3),
            _ => None,
        }
    }
}

impl Field {
    /// Everything that can be loaded from: the depot first, then dropped cargo and stranded vehicles.
    pub fn stores(&self) -> impl Iterator<Item = (&PieceId, Base)> {
        let fixtures =
            [FixtureKind::Depot, FixtureKind::DroppedCargo].into_iter().flat_map(|kind| self.fixtures_of(kind));
        let stranded = self
            .on_table()
            .filter(|unit| self.is_stranded(unit) || unit.repair_turns.is_some() && unit.kind == Kind::Wagon);
        let fixtures = fixtures.filter(|(_, fixture)| !fixture.captured).map(|(id, fixture)| (id, fixture.base));
        fixtures.chain(stranded.map(|unit| (&unit.id, unit.base())))
    }

    /// The vehicles that stand still, with a crew, near enough to a store to be loaded from it.
    pub fn vehicles_at<'a>(&'a self, store: &'a PieceId, base: Base) -> impl Iterator<Item = &'a Unit> {
        let is_halted = |unit: &&Unit| unit.kind != Kind::Train || self.train.speed == 0;
        let vehicles =
            self.on_table().filter(move |unit| unit.kind.carries_cargo() && unit.takes_orders() && unit.id != *store);
        vehicles.filter(is_halted).filter(move |unit| unit.base().is_within(LOADING_REACH, &base))
    }
}

struct Loader {
    id: PieceId,
    sides: u32,
    store: Base,
    onto: PieceId,
}

impl Turn<'_, '_> {
    pub(super) fn load(&mut self) {
        let mut loaders: BTreeMap<PieceId, Vec<Loader>> = BTreeMap::new();
        for (id, task) in self.live_tasks() {
            let Task::Load { onto, from } = task else { continue };
            let unit = &self.field.units[&id];
            let store = self.field.base_of(from.as_str()).filter(|store| unit.base().touches(store));
            if let (Some(sides), Some(store)) = (unit.loading_die(), store) {
                loaders.entry(from).or_default().push(Loader { id, sides, store, onto });
            }
        }
        for (from, mut loaders) in loaders {
            loaders.truncate(MAX_LOADERS);
            self.cx.tell(Event::Loads {
                units: loaders.iter().map(|loader| loader.id.clone()).collect(),
                from: from.clone(),
            });
            self.note_witnesses(&from, &loaders);
            loaders.iter().for_each(|loader| self.load_one_roll(loader, &from));
        }
        self.clear_empty_heaps();
    }

    fn note_witnesses(&mut self, from: &PieceId, loaders: &[Loader]) {
        let near = loaders.first().into_iter().flat_map(|loader| self.field.vehicles_at(from, loader.store));
        let halted: Vec<PieceId> =
            near.map(|vehicle| vehicle.id.clone()).filter(|id| !self.moved.contains(id)).collect();
        for vehicle in halted {
            *self.field.rolls_witnessed.entry(vehicle).or_default() += loaders.len() as u32;
        }
    }

    fn clear_empty_heaps(&mut self) {
        let is_cleared =
            |id: &PieceId, kind| kind == FixtureKind::DroppedCargo && self.secrets.cargo.get(id) == Some(&0);
        let cleared: Vec<PieceId> = self
            .field
            .fixtures
            .iter()
            .filter(|(id, heap)| is_cleared(id, heap.kind))
            .map(|(id, _)| id.clone())
            .collect();
        for heap in cleared {
            self.field.fixtures.remove(&heap);
            self.secrets.cargo.remove(&heap);
        }
    }

    /// The die is rolled whatever comes of it, so that the dice say nothing of what is where.
    fn load_one_roll(&mut self, loader: &Loader, from: &PieceId) {
        let Loader { ref id, sides, store, ref onto } = *loader;
        let event = Event::LoadingRoll { unit: id.clone(), onto: onto.clone() };
        let rolled = self.cx.total(Throw::new(rule::LOADING, 1, sides), event, "loaded") as u32;
        let is_there =
            !self.moved.contains(onto) && self.field.vehicles_at(from, store).any(|vehicle| vehicle.id == *onto);
        let aboard = *self.cargo(onto);
        let result = if !is_there {
            LoadResult::Gone
        } else if self.board.setup.capacity.get(onto).is_some_and(|&capacity| aboard >= capacity) {
            LoadResult::Full
        } else {
            let taken = rolled.min(*self.cargo(from));
            *self.cargo(from) -= taken;
            *self.cargo(onto) += taken;
            LoadResult::Loaded { taken, aboard: aboard + taken, left: *self.cargo(from) }
        };
        self.cx.tell(Event::Loaded { onto: onto.clone(), from: from.clone(), result });
    }
}
