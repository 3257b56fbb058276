//! Stock ways to put many events of one type in a sentence or two.

use sandtable_api::{Event, PieceId};

use super::{History, grouped};
use crate::prose::{all_of, capitalised, counted, in_words};

pub enum Sentence {
    /// A piece's name and what it does, with no full stop. Two in a row about one piece are joined.
    Deed(String, String),
    Whole(String),
}

impl Sentence {
    /// An event in its own words.
    pub fn of(event: &Event) -> Self {
        Self::Whole(event.brief.as_ref().unwrap_or(&event.text).clone())
    }

    /// Begins the words with a capital.
    pub fn new(words: String) -> Self {
        Self::Whole(capitalised(&words))
    }

    pub fn written(self) -> String {
        match self {
            Self::Deed(name, deed) => capitalised(&format!("{name} {deed}.")),
            Self::Whole(words) => words,
        }
    }
}

pub fn agreeing<'w, T>(subjects: &[T], one: &'w str, several: &'w str) -> &'w str {
    if subjects.len() == 1 { one } else { several }
}

/// What each of the events' pieces is called, and the sum of its counts.
pub fn totals(battle: &History, events: &[&Event]) -> Vec<(String, u32)> {
    let counts = events.iter().filter_map(|event| Some((event.piece.as_ref()?, event.count.unwrap_or(0))));
    grouped(counts).into_iter().map(|(piece, counts)| (battle.called(piece), counts.iter().sum())).collect()
}

/// What all the events' pieces do, given in the singular and the plural.
pub fn alike(battle: &History, events: &[&Event], one: &str, several: &str) -> Sentence {
    match totals(battle, events).as_slice() {
        [(only, _)] => Sentence::Deed(only.clone(), one.into()),
        all => Sentence::new(format!("{} {several}.", all_of(all.iter().map(|(name, _)| name)))),
    }
}

/// "A and B charge X; C charges Y."
pub fn charges(battle: &History, charges: &[&Event]) -> Sentence {
    let by_target =
        grouped(charges.iter().filter_map(|it| Some((it.target.as_ref()?, battle.called(it.piece.as_ref()?)))));
    let clause = |(target, names): &(&PieceId, Vec<String>)| {
        format!("{} {} {}", all_of(names), agreeing(names, "charges", "charge"), battle.called(target))
    };
    clauses(by_target.iter().map(clause))
}

/// "A loses 2 stands; B and C each lose a stand."
pub fn losing(battle: &History, losses: &[&Event], noun: &str) -> Sentence {
    let amount = |count: u32| if count == 1 { format!("a {noun}") } else { counted(count, noun) };
    let losses = totals(battle, losses);
    if let [(only, count)] = losses.as_slice() {
        return Sentence::Deed(only.clone(), format!("loses {}", amount(*count)));
    }
    let mut by_count = grouped(losses.into_iter().map(|(name, count)| (count, name)));
    by_count.sort_by_key(|(count, _)| std::cmp::Reverse(*count));
    let clause = |(count, names): &(u32, Vec<String>)| {
        format!("{} {} {}", all_of(names), agreeing(names, "loses", "each lose"), amount(*count))
    };
    clauses(by_count.iter().map(clause))
}

fn clauses(clauses: impl Iterator<Item = String>) -> Sentence {
    Sentence::new(clauses.collect::<Vec<_>>().join("; ") + ".")
}

/// The toll of each side, and who among the dead was somebody. `how` is empty, or begins with a space.
pub fn deaths(battle: &History, fallen: &[&PieceId], how: &str) -> Vec<Sentence> {
    let named = fallen.iter().filter(|piece| battle.chronicler.is_somebody(battle, piece));
    let named: Vec<String> = named.map(|piece| battle.called(piece)).collect();
    let (names, verb) = (all_of(&named), agreeing(&named, "is", "are"));
    if named.len() == fallen.len() {
        return vec![Sentence::new(format!("{names} {verb} killed{how}."))];
    }
    let by_side = grouped(fallen.iter().filter_map(|piece| Some((battle.side_of_fighter(piece)?, ()))));
    let tolls = by_side.iter().map(|(side, dead)| format!("{} of {}", in_words(dead.len()), battle.side_name(side)));
    let sum = format!("{} {}{how}.", all_of(tolls), agreeing(fallen, "falls", "fall"));
    let among = (!named.is_empty()).then(|| format!("Among the dead {verb} {names}."));
    [sum].into_iter().chain(among).map(Sentence::new).collect()
}
