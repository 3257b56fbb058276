//! Which of a turn's events are told, summed up or left out. A type that is not named here is told in its own words.

use sandtable_api::{Event, Move, SideId};

use super::battle::{Battle, Turn};
use super::prose::{grouped, spelt_out};
use super::summing::Sum;
use crate::markup::coord;

/// The running of the table, which is no part of the battle.
pub(super) const HOUSEKEEPING: &[&str] = &[
    "announcement",
    "chat",
    "clock",
    "created",
    "extended",
    "joined",
    "lobby",
    "outage",
    "paused",
    "ready",
    "reissued",
    "renamed",
    "resumed",
    "ruling",
    "ruling_withdrawn",
    "saved",
    "slip_opened",
    "undone",
];
/// Drill, and what another event tells better.
const ROUTINE: &[&str] = &[
    "alarm",
    "avoidance",
    "brake",
    "cease_fire",
    "countdown",
    "entry_planned",
    "helm",
    "intervention",
    "loading",
    "mending",
    "move",
    "phase",
    "resupplied",
    "shape",
    "stand",
    "standing_order",
];
/// The outcomes of rolls that no other event tells of.
const TELLING_OUTCOMES: &[&str] =
    &["breaks", "coal_car", "dismayed", "escaped", "explodes", "moderate", "moves", "relieved", "runs"];
/// A turn with fewer sentences than this also has each side's chief move.
const BUSY: usize = 3;

enum Treatment {
    LeftOut,
    Told(String),
    Summed(Sum),
}

enum Passage<'a> {
    Told(String),
    Summed(Sum, Option<&'a SideId>, Vec<&'a Event>),
}

pub(super) fn sentences<'a>(battle: &Battle<'a>, turn: &Turn<'a>) -> Vec<String> {
    let mut told = tell(battle, turn, &[]);
    if told.len() < BUSY {
        told = tell(battle, turn, &chief_moves(battle, turn));
    }
    if told.is_empty() && turn.number > 0 {
        told.push("Nothing of note happens.".into());
    }
    told
}

fn tell<'a>(battle: &Battle<'a>, turn: &Turn<'a>, moves: &[&Event]) -> Vec<String> {
    let mut passages: Vec<Passage> = Vec::new();
    for &event in &turn.events {
        let is_chief_move = moves.iter().any(|chief| std::ptr::eq(*chief, event));
        match if is_chief_move {
            Treatment::Told(of_the_farthest(battle, event))
        } else {
            treatment(battle, turn, event)
        } {
            Treatment::LeftOut => {}
            Treatment::Told(text) => passages.push(Passage::Told(text)),
            Treatment::Summed(sum) => {
                let side = battle.side_of(event).filter(|_| sum.is_by_side());
                let reach = if sum.spans_the_turn() { passages.len() } else { 1 };
                let earlier = passages.iter_mut().rev().take(reach).find_map(|passage| match passage {
                    Passage::Summed(other, whose, events) if (*other, *whose) == (sum, side) => Some(events),
                    _ => None,
                });
                match earlier {
                    Some(events) => events.push(event),
                    None => passages.push(Passage::Summed(sum, side, vec![event])),
                }
            }
        }
    }
    // Loading goes on behind the lines, and would break into the fighting.
    passages.sort_by_key(|passage| !matches!(passage, Passage::Summed(Sum::Loading, ..)));
    let mut sentences: Vec<String> = passages
        .into_iter()
        .flat_map(|passage| match passage {
            Passage::Told(text) => vec![text],
            Passage::Summed(sum, side, events) => sum.sentences(battle, side, &events),
        })
        .collect();
    sentences.dedup_by(|next, sentence| joined(battle, sentence, next).map(|both| *sentence = both).is_some());
    sentences
}

/// Two short sentences about one piece, as one.
fn joined(battle: &Battle, first: &str, second: &str) -> Option<String> {
    let ((subject, deed), (same, sequel)) = (battle.subject_of(first)?, battle.subject_of(second)?);
    let is_short = |words: &str| !["and ", ",", ";", ". "].iter().any(|joint| words.contains(joint));
    let deed = deed.strip_suffix('.')?;
    (subject == same && is_short(deed) && is_short(sequel)).then(|| format!("{subject} {deed}, and {sequel}"))
}

fn treatment(battle: &Battle, turn: &Turn, event: &Event) -> Treatment {
    let follows = |kind: &str| turn.events.iter().any(|other| other.kind == kind && other.piece == event.piece);
    let befalls = |kind: &str| turn.events.iter().any(|other| other.kind == kind && other.target == event.piece);
    let in_full = || Treatment::Told(event.text.clone());
    match event.kind.as_str() {
        kind if HOUSEKEEPING.contains(&kind) || ROUTINE.contains(&kind) => Treatment::LeftOut,
        "roll" => without_dice(event).map_or(Treatment::LeftOut, Treatment::Told),
        "card" if turn.events.iter().any(|other| other.kind == "initiative") => Treatment::LeftOut,
        "card" | "trenches" => Treatment::Told(first_sentence(&event.text)),
        "arrival" | "withdrawal" => of_a_band(&event.text).map_or_else(in_full, Treatment::Told),
        "stand_lost" if follows("beaten") || follows("destroyed") || befalls("overrun") => Treatment::LeftOut,
        "charge" if event.text.ends_with("falls short.") || follows("charge_stopped") => Treatment::LeftOut,
        "left" if follows("delivered") => Treatment::LeftOut,
        "loaded" | "shell" if event.count.unwrap_or(0) == 0 => Treatment::LeftOut,
        // The hits are told with the shots, so damage is news only for what it goes on to say.
        "damage" => match event.text.split_once(". It").zip(event.piece.as_ref()) {
            Some(((_, rest), piece)) if rest.starts_with("s ") => {
                Treatment::Told(format!("{}'{rest}", battle.name(piece)))
            }
            Some(((_, rest), piece)) => Treatment::Told(format!("{}{rest}", battle.name(piece))),
            None => Treatment::LeftOut,
        },
        _ => Sum::of(event).map_or_else(in_full, Treatment::Summed),
    }
}

/// A roll reads "what is tried: the dice. What comes of it."
fn without_dice(roll: &Event) -> Option<String> {
    let (attempt, rest) = roll.text.split_once(": ")?;
    match roll.outcome.as_ref()?.as_str() {
        "out_of_ammo" => Some(format!("{attempt}, and runs out of ammunition.")),
        // A unit that fails is told of by its rout, but an engine that fails is not.
        "fails" if roll.sides == Some(100) => Some(format!("{attempt}. {}", rest.split_once(". ")?.1)),
        outcome if TELLING_OUTCOMES.contains(&outcome) => Some(format!("{attempt}. {}", rest.split_once(". ")?.1)),
        _ => None,
    }
}

/// "Group 2 (8 snipers) appears…" as "Eight snipers appear…", since a reader has no use for the group's number.
fn of_a_band(text: &str) -> Option<String> {
    let (band, deed) = text.strip_prefix("Group ")?.split_once(" (")?.1.split_once(") ")?;
    let deed = match band.starts_with("1 ") {
        true => deed.into(),
        false => deed.replacen("appears", "appear", 1).replacen("goes", "go", 1).replacen(" its ", " their ", 1),
    };
    Some(spelt_out(&format!("{band} {deed}")))
}

fn first_sentence(text: &str) -> String {
    text.split_once(". ").map_or_else(|| text.into(), |(first, _)| format!("{first}."))
}

/// In hundredths of an inch, as the crow flies.
fn distance(way: &Move) -> u64 {
    let gone = way.path.last().zip(way.path.first()).map(|(to, from)| coord(*to) - coord(*from)).unwrap_or_default();
    (gone.x.hypot(gone.y) * 100.0) as u64
}

/// For each side, the move that shifts the most the farthest, unless that is only a shuffle.
fn chief_moves<'a>(battle: &Battle<'a>, turn: &Turn<'a>) -> Vec<&'a Event> {
    const SHUFFLE: u64 = 500;
    let covered = |event: &&Event| event.moves.iter().map(distance).sum::<u64>();
    let moves = turn.events.iter().copied().filter(|event| event.kind == "move" && covered(event) > SHUFFLE);
    let by_side = grouped(moves.filter_map(|event| Some((battle.side_of(event)?, event))));
    by_side.into_iter().filter_map(|(_, moves)| moves.into_iter().max_by_key(covered)).collect()
}

/// A move may have a sentence for each piece.
fn of_the_farthest(battle: &Battle, event: &Event) -> String {
    let name =
        event.moves.iter().max_by_key(|way| distance(way)).map(|way| battle.name(&way.piece)).unwrap_or_default();
    let own = event.text.split_inclusive(". ").find(|sentence| sentence.contains(&name));
    spelt_out(own.unwrap_or(&event.text).trim_end())
}
