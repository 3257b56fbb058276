//! The recruit for Last Stand Hill. It gathers on the hill and makes its ammunition last, since every turn survived is
//! another chance of relief.

use super::offered;
use crate::*;

/// A company on the march stops to fire at warriors this close.
const DANGER: Length = Length::inches(12);
/// The hill opens fire on this many snipers.
const TOO_MANY_SNIPERS: usize = 4;
/// A standing order is looked at again after this many turns.
const TURNS_UNASKED: u32 = 2;

pub(super) fn orders(table: &Table) -> Vec<Order> {
    let (field @ Field { setup, state, .. }, choices) = (Field::of(table), choices::choices(table));
    let (snipers, attackers): (Vec<&Warrior>, _) = state.warriors.values().partition(|each| each.kind == Kind::Sniper);
    let is_threatened = |id| attackers.iter().any(|it| state.soldiers[id].spot.at.distance_to(it.spot.at) <= DANGER);

    let mut orders = Vec::new();
    for (company, menu) in &choices.formations {
        let men = || state.soldiers.keys().filter(|id| setup.company(id).is_some_and(|own| own.id == *company));
        let (is_in_danger, has_arrived) = (men().any(is_threatened), men().all(|id| field.is_on_hill(id)));
        let duty = match (is_in_danger, has_arrived) {
            (true, _) => Duty::Fire,
            (false, false) => Duty::MakeForHill,
            (false, true) if snipers.len() >= TOO_MANY_SNIPERS => Duty::Fire,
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
