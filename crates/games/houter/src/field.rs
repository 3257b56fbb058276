//! The table as both sides see it. Nothing here may ever depend on a secret that the rules have not revealed.

use std::ops::Not;

use crate::units::Units;
use crate::*;

pub(crate) const DEPOT: &str = "depot";
pub(crate) const COUNTY_SEAT: &str = "county-seat";

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Field {
    /// 0 until both sides have set up.
    pub(crate) turn: u32,
    pub(crate) stage: Stage,
    pub(crate) units: Units,
    pub(crate) fixtures: BTreeMap<PieceId, Fixture>,
    /// How many fixtures play has added, so that no id is used twice.
    pub(crate) fixtures_added: u32,
    pub(crate) train: Train,
    /// The turn on which Old Glory was raised.
    pub(crate) old_glory: Option<u32>,
    /// For each vehicle, the loading rolls made at a store while it stood within reach. Any of them may be aboard.
    pub(crate) rolls_witnessed: BTreeMap<PieceId, u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stage {
    Deploy,
    Entry,
    Orders,
    Over,
}

/// A piece that takes no orders.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fixture {
    pub(crate) kind: FixtureKind,
    pub(crate) base: Base,
    pub(crate) captured: bool,
    /// Only an umpire destroys one.
    #[serde(default, skip_serializing_if = "<&bool>::not")]
    pub(crate) destroyed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum FixtureKind {
    Depot,
    CountySeat,
    DroppedCargo,
    Cut,
    Works,
}

impl FixtureKind {
    /// The others are markers, on which a base may stand.
    pub(crate) fn is_building(self) -> bool {
        matches!(self, Self::Depot | Self::CountySeat)
    }

    pub(crate) fn holds_cargo(self) -> bool {
        matches!(self, Self::Depot | Self::DroppedCargo)
    }
}

impl Fixture {
    pub(crate) fn new(kind: FixtureKind, base: Base) -> Self {
        Self { kind, base, captured: false, destroyed: false }
    }

    /// Captured cargo is carried off, but the depot stays where it is.
    pub(crate) fn is_on_table(&self) -> bool {
        !self.destroyed && (!self.captured || self.kind == FixtureKind::Depot)
    }
}

impl Field {
    pub(crate) fn on_table(&self) -> impl Iterator<Item = &Unit> {
        self.units.values().filter(|unit| unit.is_on_table())
    }

    /// A side's units on the table.
    pub(crate) fn units_of(&self, side: Army) -> impl Iterator<Item = &Unit> {
        self.on_table().filter(move |unit| unit.side == side)
    }

    /// Those of a side's units that can be given an order.
    pub(crate) fn in_command(&self, side: Army) -> impl Iterator<Item = &Unit> {
        self.units_of(side).filter(|unit| unit.takes_orders())
    }

    /// The train, supply wagons and mule teams on the table, which are all Confederate.
    pub(crate) fn convoy(&self) -> impl Iterator<Item = &Unit> {
        self.on_table().filter(|unit| unit.kind.carries_cargo())
    }

    pub(crate) fn enemies_of(&self, side: Army) -> impl Iterator<Item = &Unit> {
        self.on_table().filter(move |unit| unit.side != side)
    }

    pub(crate) fn enemies_within(&self, distance: Length, unit: &Unit) -> impl Iterator<Item = &Unit> {
        let base = unit.base();
        self.enemies_of(unit.side).filter(move |enemy| base.is_within(distance, &enemy.base()))
    }

    /// Enemy regiments and guns on the table.
    pub(crate) fn enemy_troops(&self, side: Army) -> impl Iterator<Item = &Unit> {
        self.enemies_of(side).filter(|unit| unit.kind.is_troops())
    }

    pub(crate) fn nearest_enemy(&self, unit: &Unit) -> Option<&Unit> {
        self.enemy_troops(unit.side).min_by_key(|enemy| unit.gap_to(enemy))
    }

    pub(crate) fn fixtures_of(&self, kind: FixtureKind) -> impl Iterator<Item = (&PieceId, &Fixture)> {
        self.fixtures.iter().filter(move |(_, fixture)| fixture.kind == kind && fixture.is_on_table())
    }

    /// Every base that no other may overlap: the units and the two buildings.
    pub(crate) fn solids(&self) -> impl Iterator<Item = (&PieceId, Base)> {
        self.buildings().chain(self.on_table().map(|unit| (&unit.id, unit.base())))
    }

    pub(crate) fn buildings(&self) -> impl Iterator<Item = (&PieceId, Base)> {
        let buildings = self.fixtures.iter().filter(|(_, fixture)| fixture.kind.is_building() && fixture.is_on_table());
        buildings.map(|(id, fixture)| (id, fixture.base))
    }

    /// The base of any piece on the table.
    pub(crate) fn base_of(&self, id: &str) -> Option<Base> {
        let unit = self.units.get(id).filter(|unit| unit.is_on_table()).map(Unit::base);
        unit.or_else(|| self.fixtures.get(id).filter(|fixture| fixture.is_on_table()).map(|fixture| fixture.base))
    }

    pub(crate) fn unit_mut(&mut self, id: &PieceId) -> &mut Unit {
        self.units.get_mut(id).expect("units are never taken out of the list")
    }

    pub(crate) fn add_fixture(&mut self, kind: FixtureKind, base: Base) -> PieceId {
        self.fixtures_added += 1;
        let id = PieceId::from(format!("{}-{}", word(&kind).replace('_', "-"), self.fixtures_added));
        self.fixtures.insert(id.clone(), Fixture::new(kind, base));
        id
    }

    /// A vehicle on the table that will never move again.
    pub(crate) fn is_stranded(&self, unit: &Unit) -> bool {
        let immobile = if unit.kind == Kind::Train { self.train.has_stopped_for_good() } else { unit.animals == 0 };
        unit.kind.carries_cargo() && unit.is_on_table() && (unit.presence == Presence::Abandoned || immobile)
    }

    /// Whether the train is on the table and could still get away.
    pub(crate) fn is_train_running(&self) -> bool {
        self.units[&self.train.id].is_on_table() && !self.train.has_stopped_for_good()
    }

    /// Whether a unit is in woods, in a town, or behind works. Works count only if they lie toward `threat`.
    pub(crate) fn is_in_cover(&self, ground: &Ground, unit: &Unit, threat: Option<Point>) -> bool {
        const BEHIND_WORKS: Length = Length::hundredths(50);
        let (kinds, base) = (ground.at(unit.centre), unit.base());
        let covers = |works: &Base| {
            works.is_within(BEHIND_WORKS, &base) && threat.is_none_or(|threat| works.blocks(threat, unit.centre))
        };
        kinds.has(Terrain::Woods)
            || kinds.has(Terrain::Town)
            || self.fixtures_of(FixtureKind::Works).any(|(_, works)| covers(&works.base))
    }
}
