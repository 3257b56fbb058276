//! Who has something to decide in each phase, and how the question is put.

use super::deck;
use super::field::{Field, Piece};
use super::state::Phase;
use super::units::Army;
use sandtable_rules::engine::{Ask, Side};
use sandtable_rules::prose::{all_of, capitalised, counted};

pub(super) fn asks(field: Field) -> Vec<Ask<Army>> {
    match field.battle.phase {
        Phase::Initiative => Vec::from_iter(deck::chooser(field).map(|general| initiative(field, general))),
        Phase::Orders => Vec::from_iter(orders(field)),
        Phase::ShootingHits | Phase::MeleeHits => {
            let asked = Army::ALL.iter().filter(|army| field.general_must_be_asked(**army));
            asked.filter_map(|army| field.general(*army)).map(|general| intervention(field, general)).collect()
        }
        Phase::Card | Phase::Movement | Phase::Over(_) => Vec::new(),
    }
}

fn initiative(field: Field, general: Piece) -> Ask<Army> {
    let text = format!(
        "{} have no general. Choose who goes first in turn {}; with no order, you do.",
        capitalised(general.army.enemy().name()),
        field.battle.turn
    );
    Ask::commanders(general.army, "initiative", text, [general.formation.clone()])
}

fn orders(field: Field) -> Option<Ask<Army>> {
    let (army, turn) = (field.battle.active, field.battle.turn);
    let free = field.pieces().filter(|piece| piece.army == army && !field.is_locked(*piece));
    let formations: Vec<_> = free.map(|piece| piece.formation.clone()).collect();
    let place = if army == field.battle.first { "first" } else { "second" };
    let text = format!(
        "Turn {turn}: you go {place}. Each unit moves or shoots; one with no order shoots at the nearest enemy."
    );
    (!formations.is_empty()).then(|| Ask::commanders(army, "orders", text, formations))
}

fn intervention(field: Field, general: Piece) -> Ask<Army> {
    let plight = |unit: Piece| {
        let breaking = if unit.is_breaking() { " (enough to break it)" } else { "" };
        format!("{} takes {}{breaking}", unit.name, counted(unit.hits, "hit"))
    };
    let plights = all_of(field.calls_on_general(general.army).into_iter().map(plight));
    let prize = if field.battle.phase == Phase::MeleeHits { "cancels a hit or inflicts one" } else { "cancels a hit" };
    let text = format!(
        "{plights}. Does {} step in? On 5 or 6 he {prize}; on 1 he is lost. With no order he stays where he is.",
        general.name
    );
    Ask::commanders(general.army, "intervention", text, [general.formation.clone()])
}
