//! Tries a seat's moves ship by ship, before they are made, for checks, previews and computer players.

use sandtable_api::santiago::Move;

use super::passage::{Ending, Passage};
use super::sea::Sea;
use super::state::{Fate, Ship, ShipNumber};
use super::{Santiago, helm};
use sandtable_rules::engine::{Refusal, Table};

/// The sea as it will be when the next ship moves. Take the ships in the order of [`Sea::under_way`].
#[derive(Clone)]
pub struct Plot<'a> {
    table: &'a Table<Santiago>,
    ships: Vec<Ship>,
    unsure: Vec<ShipNumber>,
    /// Run into before their own move, which they lose.
    stopped: Vec<ShipNumber>,
}

impl<'a> Plot<'a> {
    pub fn new(table: &'a Table<Santiago>) -> Self {
        Self { table, ships: table.seen.battle.ships.clone(), unsure: Vec::new(), stopped: Vec::new() }
    }

    pub(crate) fn sea(&self) -> Sea<'_> {
        Sea::new(&self.table.board, &self.ships).unsure_of(&self.unsure)
    }

    /// Where an order would take a ship, if the rules allow it.
    pub fn ordered(&self, ship: ShipNumber, order: &Move) -> Result<Passage, Refusal> {
        let passage = helm::ordered(self.sea(), self.sea().vessel(ship), order)?;
        Ok(self.unless_stopped(ship, passage))
    }

    pub fn unordered(&self, ship: ShipNumber) -> Passage {
        let (sea, vessel) = (self.sea(), self.sea().vessel(ship));
        self.unless_stopped(ship, helm::unordered(sea, vessel).lay(sea, vessel))
    }

    /// Call it before the ship moves.
    pub fn scuttle(&mut self, ship: ShipNumber) {
        self.ships[ship].fate = Fate::Sinking { moves: 1 };
    }

    pub fn advance(&mut self, ship: ShipNumber, passage: &Passage) {
        self.ships[ship].base = passage.end;
        if !self.table.commands(&self.table.board.setup.ships[ship].id) {
            self.unsure.push(ship);
            return;
        }
        match passage.ending {
            Ending::Collides(other) => self.stopped.push(other),
            Ending::Leaves(_) => self.ships[ship].retire(Fate::Left),
            Ending::Clear | Ending::Aground => {}
        }
    }

    fn unless_stopped(&self, ship: ShipNumber, passage: Passage) -> Passage {
        if self.stopped.contains(&ship) { Passage::at_rest(self.ships[ship].base) } else { passage }
    }
}
