//! A side's move: late arrivals, then each ship in turn.

use std::collections::BTreeMap;
use std::mem::take;

use sandtable_api::santiago::Move;

use super::event::{Event, Run};
use super::passage::{Ending, Passage, is_ashore};
use super::sea::Sea;
use super::state::{Battle, Fate, ShipNumber};
use super::{Santiago, collision, helm, victory};
use sandtable_rules::engine::{Board, Context};
use sandtable_rules::ground::Base;
use sandtable_rules::ground::placement::nearest_fit;

/// Late ships come on before their side gives its orders, at the nearest clear water if another is in the way.
pub(super) fn arrive(board: &Board<Santiago>, battle: &mut Battle, cx: &mut Context<Event>) {
    for (ship, model) in board.setup.ships.iter().enumerate() {
        if model.side == battle.side && model.arrives == Some(battle.turn) {
            let sea = Sea::new(board, &battle.ships);
            let is_clear = |base: &Base| {
                let is_fouled = sea.others(sea.vessel(ship)).any(|other| other.ship.base.overlaps(base));
                !is_fouled && board.ground.holds(base) && !is_ashore(&board.ground, base)
            };
            let base = nearest_fit(model.berth(), is_clear);
            (battle.ships[ship].base, battle.ships[ship].fate) = (base, Fate::InAction);
            cx.tell(Event::Arrives { ship, base });
        }
    }
}

/// `santiago.sequence` and `santiago.move`
pub(super) fn sail(
    board: &Board<Santiago>,
    battle: &mut Battle,
    orders: &BTreeMap<ShipNumber, Move>,
    cx: &mut Context<Event>,
) {
    let movers: Vec<ShipNumber> =
        Sea::new(board, &battle.ships).under_way(battle.side).map(|each| each.number).collect();
    let (mut runs, mut stopped) = (Vec::new(), Vec::new());
    for &ship in &movers {
        if stopped.contains(&ship) {
            continue;
        }
        let passage = passage(Sea::new(board, &battle.ships), ship, orders.get(&ship), cx);
        let mover = &mut battle.ships[ship];
        if passage.end != mover.base || passage.speed != mover.speed {
            runs.push(Run { ship, passage: passage.clone() });
        }
        (mover.base, mover.speed) = (passage.end, passage.speed);
        if passage.ending != Ending::Clear {
            tell_runs(take(&mut runs), cx);
        }
        match passage.ending {
            Ending::Clear => {}
            Ending::Collides(other) => {
                stopped.push(other);
                collision::collide(board, battle, [ship, other], cx);
            }
            Ending::Aground => collision::run_aground(battle, ship, cx),
            Ending::Leaves(edge) => victory::leave(board, battle, ship, edge, cx),
        }
    }
    tell_runs(runs, cx);
    for ship in movers {
        regain_helm(battle, ship, cx);
    }
}

/// An order that another seat's move has made unsafe gives way to the smallest change that is safe.
fn passage(sea: Sea, ship: ShipNumber, order: Option<&Move>, cx: &mut Context<Event>) -> Passage {
    let vessel = sea.vessel(ship);
    if let Some(passage) = order.and_then(|order| helm::ordered(sea, vessel, order).ok()) {
        return passage;
    }
    let manoeuvre = helm::unordered(sea, vessel);
    if order.is_some() || manoeuvre != helm::steady(vessel) {
        cx.tell(Event::KeepsClear { ship, manoeuvre });
    }
    manoeuvre.lay(sea, vessel)
}

fn tell_runs(runs: Vec<Run>, cx: &mut Context<Event>) {
    if !runs.is_empty() {
        cx.tell(Event::Sails(runs));
    }
}

/// `santiago.bridge`
fn regain_helm(battle: &mut Battle, ship: ShipNumber, cx: &mut Context<Event>) {
    let mover = &mut battle.ships[ship];
    if mover.bridge_moves == 1 && mover.fate == Fate::InAction {
        cx.tell(Event::AnswersHelm { ship });
    }
    mover.bridge_moves = mover.bridge_moves.saturating_sub(1);
}
