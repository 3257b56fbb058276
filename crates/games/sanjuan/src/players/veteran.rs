//! San Juan Hill's veteran, phase by phase.

use crate::SanJuan;
use sandtable_api::Order;
use sandtable_rules::{Ruleset, Table};

use super::slope::Slope;
use super::{assault, defence};

/// An American who `stands_off` does not advance while there is a Spaniard whom his fire can kill.
pub(super) fn orders(table: &Table<SanJuan>, stands_off: bool) -> Vec<Order> {
    let view = SanJuan::view(table);
    let later_moves = view.last_turn.unwrap_or_default().saturating_sub(view.turn);
    let slope = Slope::new(table, &view.pieces, later_moves + u32::from(view.phase == "american_move"));
    match view.phase {
        "american_move" if stands_off && slope.defenders().any(|defender| !slope.is_indoors(defender)) => Vec::new(),
        "american_move" => assault::advance(&slope),
        "american_fire" => assault::fire(&slope),
        "deploy" => defence::garrison(&slope),
        "spanish_move" => defence::fall_back(&slope),
        "artillery" => defence::shell(&slope),
        // With no order, each company fires at the nearest unit.
        _ => Vec::new(),
    }
}
