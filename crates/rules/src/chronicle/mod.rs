//! What a game adds to the telling of its battles: in the log, a chat channel and the battle report.
//!
//! All of it works from the fields of events and pieces. Nothing here may read an event's text or a piece's name.

mod document;
mod history;
mod sentences;

use sandtable_api::{Comparison, Event, Importance, PieceId, PieceNote, SideId};

pub use self::document::{Block, Column, DataTable, MapFigure, Row};
pub use self::history::{History, Turn, turns};
pub use self::sentences::{Sentence, agreeing, alike, charges, deaths, losing, totals};

/// Every method has a default that gives a readable report. `None` also asks for the default.
pub trait Chronicler: Sync {
    /// For the types and outcomes to which [`Event::importance`] would give the wrong weight.
    fn importance(&self, _event: &Event) -> Option<Importance> {
        None
    }

    /// By default news is told in order, and all else is left out.
    fn placing(&self, _turn: &Turn, _event: &Event) -> Option<Placing> {
        None
    }

    /// Sums up events of one type that were placed together. By default each is told by its `brief` or its `text`.
    fn sum_up(&self, _battle: &History, _events: &[&Event]) -> Option<Vec<Sentence>> {
        None
    }

    /// A piece's name as it stands in a sentence.
    fn called(&self, battle: &History, piece: &PieceId) -> String {
        battle.name(piece)
    }

    /// Whether a single figure is named among the dead, and not just counted.
    fn is_somebody(&self, _battle: &History, _piece: &PieceId) -> bool {
        true
    }

    /// The statuses of pieces that are lost, though they may still stand on the table.
    fn wrecks(&self) -> &[&str] {
        &["abandoned", "captured"]
    }

    /// By default, a table of the side's formations.
    fn losses(&self, _battle: &History, _side: &SideId) -> Option<Block<'static>> {
        None
    }

    /// Sections of the game's own, which follow the losses.
    fn sections(&self, _battle: &History) -> Vec<Block<'static>> {
        Vec::new()
    }

    /// A sentence to follow the verdict on a side's dice.
    fn remark_on_dice(&self, _battle: &History, _side: &SideId) -> Option<String> {
        None
    }

    /// For a roll that release 0.1 stored, which has `needs` but no `compare`.
    fn stored_comparison(&self, _roll: &Event) -> Comparison {
        Comparison::AtLeast
    }

    /// What the Discord bot says of a piece, besides the fields that all games share.
    fn piece_notes(&self) -> Vec<PieceNote> {
        Vec::new()
    }
}

impl dyn Chronicler + '_ {
    /// An event's own importance, or else this game's for such an event, or else the usual one.
    pub fn rate(&self, event: &Event) -> Importance {
        event.importance.or_else(|| self.importance(event)).unwrap_or_else(|| event.importance())
    }
}

/// For a game that adds nothing.
pub(crate) struct Plain;

impl Chronicler for Plain {}

/// Where an event goes in the story of its turn.
#[derive(Clone, Copy, PartialEq)]
pub enum Placing {
    LeftOut,
    /// With any of its type that come just before it, which keeps causes before their effects.
    InOrder,
    /// With all of its type in the turn.
    Gathered,
    /// With all of its type and side in the turn.
    GatheredBySide,
    /// With all of its type, at the start of the turn.
    First,
}

/// The values that share each key, in the order in which the keys first come.
pub fn grouped<K: PartialEq, V>(pairs: impl IntoIterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let mut groups: Vec<(K, Vec<V>)> = Vec::new();
    for (key, value) in pairs {
        match groups.iter_mut().find(|(other, _)| *other == key) {
            Some((_, values)) => values.push(value),
            None => groups.push((key, vec![value])),
        }
    }
    groups
}

pub fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    grouped(items.into_iter().map(|item| (item, ()))).into_iter().map(|(item, _)| item).collect()
}
