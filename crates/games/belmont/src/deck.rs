//! `belmont.deck` and `belmont.initiative`: the cards that keep time, and who goes first.

use sandtable_api::belmont::{Colour, EventFacts};

use crate::commander::general;
use crate::*;

/// The cards that nobody has seen. Turning the top one of 15 dealt from the pack is the same as drawing from these.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Pack {
    red: u32,
    black: u32,
    jokers: u32,
}

impl Pack {
    pub(crate) const FULL: Self = Self { red: 26, black: 26, jokers: 2 };

    pub(crate) const fn size(self) -> u32 {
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
pub(crate) fn turn_card(board: &Board, battle: &mut Battle, cx: &mut Context) -> Option<Army> {
    let (cards, unseen) = (board.setup.params.cards, battle.pack.size());
    battle.begin_turn(cards, cx);
    let draw = Event::new("roll", format!("A card is drawn from the {unseen} unseen")).rule(rule::DRAW);
    let colour = cx.roll(Throw::new(rule::DRAW, 1, unseen), draw, |thrown| battle.pack.take(thrown.dice[0]));
    let (name, favoured) = match colour {
        Colour::Red => ("A red card", Some(Army::British)),
        Colour::Black => ("A black card", Some(Army::French)),
        _ => ("A joker", None),
    };
    let meaning = match (favoured, chooser(battle.on(board))) {
        (None, _) => "nobody acts this turn".into(),
        (Some(_), Some(general)) => format!("{} will choose who goes first", general.name),
        (Some(army), None) => format!("{} go first", army.name()),
    };
    let cards_left = cards - battle.turn;
    let left = if cards_left == 0 { "It is the last".into() } else { format!("{} left", counted(cards_left, "card")) };
    let brief = format!("{name}: {meaning}.");
    let mut event = Event::new("card", format!("{brief} {left}.")).brief(brief).rule(rule::DECK);
    event.facts.belmont = EventFacts { colour: Some(colour), cards_left: Some(cards_left) };
    cx.tell(event);
    favoured
}

/// The general who has no rival left on the table.
fn chooser(field: Field<'_>) -> Option<Piece<'_>> {
    general(field, Army::British).xor(general(field, Army::French))
}

pub(crate) fn ask_initiative(field: Field) -> Option<Ask<Army>> {
    let general = chooser(field)?;
    let (enemy, turn) = (capitalised(general.side.enemy().name()), field.battle.turn);
    let text = format!("{enemy} have no general. Choose who goes first in turn {turn}; with no order, you do.");
    Some(Ask::commanders(general.side, "initiative", text, [general.formation.clone()]))
}

pub(crate) fn initiative_choice(general: Piece) -> Choice {
    let example = Order::new(&general.id, &Action::Initiative { first: general.side.id() });
    let sides = Army::ALL.iter().map(|army| Pick::new(army.id().as_str(), capitalised(army.name())));
    Choice::new(rule::INITIATIVE, "Choose who goes first", example).one_of("first", "Who goes first", sides)
}

pub(crate) fn check_initiative(field: Field, first: &SideId) -> Result<Army, Refusal> {
    if field.battle.phase != Phase::Initiative {
        let detail =
            "Who goes first is chosen as a turn starts, and only if the enemy has no general. Wait to be asked.";
        return Err(Refusal::new(rule::INITIATIVE, detail));
    }
    Army::from_id(first).ok_or_else(|| {
        let sides = one_of(Army::ALL.iter().map(|army| quoted(army.id().as_str())));
        let detail = format!("There is no side {}. Choose {sides}.", quoted(first.as_str()));
        Refusal::new(rule::INITIATIVE, detail).at("first")
    })
}

/// A general who has the choice and says nothing goes first himself.
pub(crate) fn settle_initiative(board: &Board, battle: &mut Battle, chosen: Option<Army>, cx: &mut Context) {
    if let Some(general) = chooser(battle.on(board)) {
        let first = chosen.unwrap_or(general.side);
        let deed = format!("has the initiative, and {} go first.", first.name());
        cx.tell(Event { side: Some(first.id()), ..general.does("initiative", rule::INITIATIVE, deed) });
        battle.first = first;
    }
    battle.active = battle.first;
}
