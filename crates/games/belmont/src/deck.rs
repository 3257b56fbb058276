//! `belmont.deck` and `belmont.initiative`: the cards that keep time, and who goes first.

use sandtable_api::belmont::Colour;
use serde::{Deserialize, Serialize};

use super::event::Event;
use super::field::{Field, Piece};
use super::state::Battle;
use super::units::Army;
use super::{Belmont, rule};
use sandtable_rules::engine::{Board, Context, Reading, Throw};

pub(super) const STANDARD_DECK: u32 = 15;
pub(super) const PACK: u32 = Pack::FULL.size();

/// The cards that nobody has seen. Turning the top one of 15 dealt from the pack is the same as drawing from these.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Pack {
    red: u32,
    black: u32,
    jokers: u32,
}

impl Pack {
    pub(super) const FULL: Self = Self { red: 26, black: 26, jokers: 2 };

    const fn size(self) -> u32 {
        self.red + self.black + self.jokers
    }

    /// The cards are counted from 1: the red ones, then the black, then the jokers.
    fn take(&mut self, card: u32) -> Reading<Colour> {
        if card <= self.red {
            self.red -= 1;
            Reading::new(Colour::Red, "red", "Red.")
        } else if card <= self.red + self.black {
            self.black -= 1;
            Reading::new(Colour::Black, "black", "Black.")
        } else {
            self.jokers -= 1;
            Reading::new(Colour::Joker, "joker", "A joker.")
        }
    }
}

/// Starts a turn. Gives the army that the card favours, or nobody on a joker.
pub(super) fn turn_card(board: &Board<Belmont>, battle: &mut Battle, cx: &mut Context<Event>) -> Option<Army> {
    battle.turn += 1;
    cx.tell(Event::Turn(battle.turn));
    let unseen = battle.pack.size();
    let throw = Throw::new(rule::DRAW, 1, unseen);
    let colour = cx.roll(throw, Event::Draw { unseen }, |thrown| battle.pack.take(thrown.dice[0]));
    let favoured = match colour {
        Colour::Red => Some(Army::British),
        Colour::Black => Some(Army::French),
        Colour::Joker => None,
    };
    let chooser = chooser(Field::new(board, battle)).map(|general| general.number);
    cx.tell(Event::Card { colour, cards_left: board.setup.cards - battle.turn, favoured, chooser });
    favoured
}

/// `belmont.initiative`: the general who has no rival left on the table.
pub(super) fn chooser(field: Field<'_>) -> Option<Piece<'_>> {
    field.general(Army::British).xor(field.general(Army::French))
}

/// A general who has the choice and says nothing goes first himself.
pub(super) fn settle_initiative(
    board: &Board<Belmont>,
    battle: &mut Battle,
    chosen: Option<Army>,
    cx: &mut Context<Event>,
) {
    if let Some(general) = chooser(Field::new(board, battle)) {
        let first = chosen.unwrap_or(general.army);
        cx.tell(Event::Initiative { general: general.number, first });
        battle.first = first;
    }
    battle.active = battle.first;
}
