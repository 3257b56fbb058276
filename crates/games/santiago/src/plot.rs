//! Tries a seat's moves ship by ship, before they are made, for checks, previews and computer players.

use crate::*;

/// The battle as it will be when the next ship moves.
pub(crate) struct Plot<'a> {
    board: &'a Board,
    battle: Battle,
    /// Run into before their own move, which they lose.
    stopped: Vec<PieceNo>,
}

impl<'a> Plot<'a> {
    /// Asks `steer` for the passage of each of the seat's ships in turn. One that is given none has no order.
    pub(crate) fn each_ship(table: &'a Table, mut steer: impl FnMut(&mut Self, Piece<'a>) -> Option<Passage>) {
        let mut plot = Self { board: &table.board, battle: table.seen.battle.clone(), stopped: Vec::new() };
        for ship in Field::of(table).movers() {
            let is_own = table.commands(&ship.id);
            let passage = is_own.then(|| steer(&mut plot, ship)).flatten().unwrap_or_else(|| plot.unordered(ship.no));
            let moved = &mut plot.battle.pieces[ship.no];
            moved.base = passage.end;
            // There is no telling where another seat's ship will be, so it is in nobody's way.
            if !is_own || matches!(passage.ending, Ending::Leaves(_)) {
                moved.fate = Some(Fate::Left);
            } else if let Ending::Collides(other) = passage.ending {
                plot.stopped.push(other);
            }
        }
    }

    pub(crate) fn field(&self) -> Field<'_> {
        self.battle.on(self.board)
    }

    /// Where an order would take a ship, if the rules allow it.
    pub(crate) fn ordered(&self, no: PieceNo, order: &Move) -> Result<Passage, Refusal> {
        Ok(self.unless_stopped(no, helm::ordered(self.field(), self.field().piece(no), order)?))
    }

    pub(crate) fn unordered(&self, no: PieceNo) -> Passage {
        let (field, ship) = (self.field(), self.field().piece(no));
        self.unless_stopped(no, helm::unordered(field, ship).lay(field, ship))
    }

    /// Call it before the ship moves.
    pub(crate) fn scuttle(&mut self, no: PieceNo) {
        self.battle.pieces[no].condition.plight = Some(Plight::Sinking { moves: 1 });
    }

    fn unless_stopped(&self, no: PieceNo, passage: Passage) -> Passage {
        if self.stopped.contains(&no) { Passage::at_rest(self.battle.pieces[no].base) } else { passage }
    }
}
