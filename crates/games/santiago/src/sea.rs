//! The ships as they lie, and what can be told by looking at them.

use sandtable_api::{Length, Terrain};
use sandtable_rules::engine::Side as _;

use super::Santiago;
use super::damage::speed_lost;
use super::setup::{Class, Model, Navy};
use super::state::{Fate, Ship, ShipNumber};
use sandtable_rules::engine::{Board, Table};

#[derive(Clone, Copy)]
pub struct Sea<'a> {
    pub(super) board: &'a Board<Santiago>,
    ships: &'a [Ship],
    /// Ships that another seat will have moved by now, so that there is no telling where they are.
    unsure: &'a [ShipNumber],
}

/// A ship together with what the scenario says of it.
#[derive(Clone, Copy)]
pub struct Vessel<'a> {
    pub number: ShipNumber,
    pub model: &'a Model,
    pub ship: &'a Ship,
}

impl<'a> Sea<'a> {
    pub(super) fn new(board: &'a Board<Santiago>, ships: &'a [Ship]) -> Self {
        Self { board, ships, unsure: &[] }
    }

    pub fn of(table: &'a Table<Santiago>) -> Self {
        Self::new(&table.board, &table.seen.battle.ships)
    }

    pub(super) fn unsure_of(self, unsure: &'a [ShipNumber]) -> Self {
        Self { unsure, ..self }
    }

    pub(super) fn vessel(self, number: ShipNumber) -> Vessel<'a> {
        Vessel { number, model: &self.board.setup.ships[number], ship: &self.ships[number] }
    }

    pub(super) fn vessels(self) -> impl Iterator<Item = Vessel<'a>> {
        (0..self.ships.len()).map(move |number| self.vessel(number))
    }

    pub(super) fn find(self, id: &str) -> Option<Vessel<'a>> {
        self.vessels().find(|vessel| vessel.model.id == id)
    }

    pub fn in_action(self, side: Navy) -> impl Iterator<Item = Vessel<'a>> {
        self.vessels().filter(move |vessel| vessel.model.side == side && vessel.ship.fate == Fate::InAction)
    }

    /// `santiago.sequence`: the ships of a side that move, in the order in which they do.
    pub fn under_way(self, side: Navy) -> impl Iterator<Item = Vessel<'a>> {
        self.vessels().filter(move |vessel| vessel.model.side == side && vessel.ship.fate.is_under_way())
    }

    /// The ships that could be in one ship's way.
    pub(super) fn others(self, own: Vessel) -> impl Iterator<Item = Vessel<'a>> + use<'a> {
        let own = own.number;
        self.vessels().filter(move |other| {
            other.number != own && other.ship.fate.is_on_table() && !self.unsure.contains(&other.number)
        })
    }

    /// `santiago.conduct`: the name of what lies between two ships' centres, if anything does.
    pub(super) fn obstruction(self, firer: Vessel, target: Vessel) -> Option<&'a str> {
        let (from, to) = (firer.ship.base.centre, target.ship.base.centre);
        let ship = self.others(firer).find(|other| other.number != target.number && other.ship.base.blocks(from, to));
        let land = || (self.board.ground.depth_of(Terrain::Land, from, to) > Length::ZERO).then_some("land");
        ship.map(Vessel::name).or_else(land)
    }

    /// The enemies that a ship has a line of fire to, nearest first.
    pub fn targets(self, firer: Vessel) -> Vec<Vessel<'a>> {
        let enemies = self.in_action(firer.model.side.enemy());
        let mut targets: Vec<Vessel> = enemies.filter(|&enemy| self.obstruction(firer, enemy).is_none()).collect();
        targets.sort_by_cached_key(|&target| (firer.range_to(target), &target.model.id));
        targets
    }
}

impl<'a> Vessel<'a> {
    pub(super) fn name(self) -> &'a str {
        &self.model.name
    }

    /// `santiago.move`: its tape, less damage.
    pub fn top_speed(self) -> u32 {
        self.model.tape.saturating_sub(speed_lost(self.model.class, self.ship.hits))
    }

    pub fn is_battleship(self) -> bool {
        self.model.class == Class::Battleship
    }

    /// `santiago.sinking`: the further waterline hits that would sink it.
    pub fn hits_to_sink(self) -> u32 {
        self.model.class.waterline_hits_to_sink().saturating_sub(self.ship.hits.waterline)
    }

    /// `santiago.bridge`
    pub fn has_fixed_helm(self) -> bool {
        self.ship.bridge_moves > 0
    }

    pub fn range_to(self, other: Vessel) -> Length {
        self.ship.base.distance_to(&other.ship.base)
    }

    pub fn is_in_action(self) -> bool {
        self.ship.fate == Fate::InAction
    }
}
