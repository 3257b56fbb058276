//! `santiago.scuttle`: a crew sinks its own ship.

use super::event::Event;
use super::state::{Battle, Fate, ShipNumber};
use super::{Santiago, rule};
use sandtable_rules::engine::{Board, Context, Reading, Throw};
use sandtable_rules::prose::counted;

pub(super) fn declare(battle: &mut Battle, ship: ShipNumber, cx: &mut Context<Event>) {
    let moves = cx.roll(Throw::d6(rule::SCUTTLE, 1), Event::ScuttleRoll { ship }, |thrown| {
        Reading::new(thrown.dice[0], "moves", format!("It will sink in {}.", counted(thrown.dice[0], "move")))
    });
    battle.ships[ship].fate = Fate::Sinking { moves };
}

/// At the end of each of its side's moves, counting the one in which it was scuttled.
pub(super) fn settle(board: &Board<Santiago>, battle: &mut Battle, cx: &mut Context<Event>) {
    for (number, (ship, model)) in battle.ships.iter_mut().zip(&board.setup.ships).enumerate() {
        match ship.fate {
            _ if model.side != battle.side => {}
            Fate::Sinking { moves: 1 } => {
                ship.retire(Fate::Scuttled);
                cx.tell(Event::GoesDown { ship: number, at: ship.base.centre });
            }
            Fate::Sinking { moves } => ship.fate = Fate::Sinking { moves: moves - 1 },
            _ => {}
        }
    }
}
