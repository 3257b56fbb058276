//! `houter.loading`, `houter.salvage`: putting cargo onto vehicles. The Union sees the work, and never the result.

use crate::*;

impl Unit {
    /// What it rolls, if it can load at all.
    pub(crate) fn loading_throw(&self) -> Option<Throw> {
        let is_able = self.side == Army::Confederate && (self.kind != Kind::Infantry || self.stands_lost() == 0);
        self.kind.establishment().loading_die.filter(|_| is_able).map(|sides| Throw::new(rule::LOADING, 1, sides))
    }
}

impl Field {
    /// Everything that can be loaded from: the depot first, then dropped cargo and stranded vehicles.
    pub(crate) fn stores(&self) -> impl Iterator<Item = (&PieceId, Base)> {
        let fixtures =
            [FixtureKind::Depot, FixtureKind::DroppedCargo].into_iter().flat_map(|kind| self.fixtures_of(kind));
        let stranded = self.convoy().filter(|unit| self.is_stranded(unit) || unit.repair_turns.is_some());
        let fixtures = fixtures.filter(|(_, fixture)| !fixture.captured).map(|(id, fixture)| (id, fixture.base));
        fixtures.chain(stranded.map(|unit| (&unit.id, unit.base())))
    }

    /// The vehicles that stand still, with a crew, near enough to a store to be loaded from it.
    pub(crate) fn vehicles_at(&self, params: &Params, store: &PieceId, base: Base) -> impl Iterator<Item = &Unit> {
        let is_halted = |unit: &&Unit| unit.kind != Kind::Train || self.train.speed == 0;
        let vehicles = self.convoy().filter(move |unit| unit.takes_orders() && unit.id != *store);
        vehicles.filter(is_halted).filter(move |unit| unit.base().is_within(params.loading_reach, &base))
    }
}

struct Loader {
    id: PieceId,
    throw: Throw,
    store: Base,
    onto: PieceId,
}

impl Turn<'_, '_> {
    pub(crate) fn load(&mut self) {
        let mut loaders: BTreeMap<PieceId, Vec<Loader>> = BTreeMap::new();
        for (id, task) in self.live_tasks() {
            let Task::Load { onto, from } = task else { continue };
            let unit = &self.field.units[&id];
            let store = self.field.base_of(from.as_str()).filter(|store| unit.base().touches(store));
            if let (Some(throw), Some(store)) = (unit.loading_throw(), store) {
                loaders.entry(from).or_default().push(Loader { id, throw, store, onto });
            }
        }
        for (from, mut loaders) in loaders {
            loaders.truncate(self.params.max_loaders);
            let units = loaders.iter().map(|loader| loader.id.clone()).collect();
            let event = self.all_do(units, "loading", ("load", &format!(" cargo at {}", self.name(&from))));
            self.cx.tell(Public(event.target(&from)));
            self.note_witnesses(&from, &loaders);
            loaders.into_iter().for_each(|loader| self.load_one_roll(loader, &from));
        }
        self.clear_empty_heaps();
    }

    fn note_witnesses(&mut self, from: &PieceId, loaders: &[Loader]) {
        let near =
            loaders.first().into_iter().flat_map(|loader| self.field.vehicles_at(self.params, from, loader.store));
        let halted: Vec<PieceId> =
            near.map(|vehicle| vehicle.id.clone()).filter(|id| !self.moved.contains(id)).collect();
        for vehicle in halted {
            *self.field.rolls_witnessed.entry(vehicle).or_default() += loaders.len() as u32;
        }
    }

    fn clear_empty_heaps(&mut self) {
        let cargo = &mut self.secrets.cargo;
        self.field.fixtures.retain(|id, fixture| {
            let is_cleared = fixture.kind == FixtureKind::DroppedCargo && cargo.get(id) == Some(&0);
            if is_cleared {
                cargo.remove(id);
            }
            !is_cleared
        });
    }

    /// The die is rolled whatever comes of it, so that the dice say nothing of what is where.
    fn load_one_roll(&mut self, loader: Loader, from: &PieceId) {
        let Loader { ref id, throw, store, ref onto } = loader;
        let event = self.does(id, "roll", format!("rolls to load {}", self.name(onto))).target(onto);
        let rolled = self.cx.total(throw, Secret(Army::Confederate, event), "loaded") as u32;
        let is_there = !self.moved.contains(onto)
            && self.field.vehicles_at(self.params, from, store).any(|vehicle| vehicle.id == *onto);
        let aboard = *self.cargo(onto);
        let (taken, deed) = if !is_there {
            (0, "is no longer standing by, and takes nothing.".into())
        } else if self.board.setup.capacity.get(onto).is_some_and(|&capacity| aboard >= capacity) {
            (0, "is full, and takes nothing.".into())
        } else {
            let taken = rolled.min(*self.cargo(from));
            *self.cargo(from) -= taken;
            *self.cargo(onto) += taken;
            let (aboard, left) = (aboard + taken, *self.cargo(from));
            (taken, format!("takes on {taken} and has {aboard} aboard; {} has {left} left.", self.name(from)))
        };
        self.cx.tell(Secret(Army::Confederate, self.does(onto, "loaded", deed).target(from).count(taken)));
    }
}
