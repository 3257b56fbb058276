//! The recruit for Last Stand Hill. It gathers on the hill and makes its ammunition last, since every turn survived is
//! another chance of relief.

use crate::LastStand;
use sandtable_api::laststand::{Action, Duty};
use sandtable_api::{Choice, Length, Order, Piece, Point};
use sandtable_rules::ground::Geometry;
use sandtable_rules::{Ruleset, Table};

/// A company on the march stops to fire at warriors this close.
const DANGER: Length = Length::inches(12);
/// The hill opens fire on this many snipers.
const TOO_MANY_SNIPERS: usize = 4;
/// A standing order is looked at again after this many turns.
const TURNS_UNASKED: u32 = 2;

pub(super) fn orders(table: &Table<LastStand>) -> Vec<Order> {
    let (pieces, choices) = (LastStand::view(table).pieces, LastStand::choices(table));
    let of_kinds = |kinds: &[&str]| -> Vec<Point> {
        pieces.values().filter(|piece| kinds.contains(&piece.kind.as_str())).filter_map(Piece::centre).collect()
    };
    let attackers = of_kinds(&["foot_warrior", "mounted_warrior", "crazy_horse"]);
    let is_sniped_at = of_kinds(&["sniper"]).len() >= TOO_MANY_SNIPERS;
    let is_on_hill = |point: &Point| table.board.setup.is_on_hill(&table.board.ground, *point);

    let mut orders = Vec::new();
    for (company, menu) in &choices.formations {
        let members = pieces.values().filter(|piece| piece.formation.as_ref() == Some(company));
        let men: Vec<Point> = members.filter_map(Piece::centre).collect();
        let is_in_danger = men.iter().any(|man| attackers.iter().any(|warrior| man.distance_to(*warrior) <= DANGER));
        let has_arrived = men.iter().all(is_on_hill);
        let duty = match (is_in_danger, has_arrived) {
            (true, _) => Duty::Fire,
            (false, false) => Duty::MakeForHill,
            (false, true) if is_sniped_at => Duty::Fire,
            (false, true) => Duty::Hold,
        };
        let (turns, until_within) = if is_in_danger { (None, None) } else { (Some(TURNS_UNASKED), Some(DANGER)) };
        orders.push(Order::new(company, &Action::StandingOrder { duty, turns, until_within }));
        orders.extend(offered(menu, "barricade").filter(|_| has_arrived && !is_in_danger));
    }
    // A man with nothing left to fire is the one to send after a stray horse.
    let unarmed = choices.pieces.values().filter(|menu| offered(menu, "fire").is_none());
    orders.extend(unarmed.filter_map(|menu| offered(menu, "catch")));
    orders
}

pub(super) fn offered(menu: &[Choice], kind: &str) -> Option<Order> {
    menu.iter().find(|choice| choice.kind == kind).map(|choice| choice.example.clone())
}
