//! Counts the holes when a firing period is over, and works out what they do.

use sandtable_api::santiago::{Hits, Zone};

use super::event::Event;
use super::sea::Sea;
use super::setup::Class;
use super::side_view::zone_at;
use super::state::{Battle, Fate, ShipNumber};
use super::{Santiago, rule};
use sandtable_rules::engine::{Board, Context, Reading, Throw};
use sandtable_rules::prose::counted;

/// `santiago.turret`
pub(super) const OTHER_HAND_MOVES: u32 = 2;

/// `santiago.hull` and `santiago.funnel`
pub(super) fn speed_lost(class: Class, hits: Hits) -> u32 {
    let for_hull = match class {
        Class::Cruiser => hits.hull / 2,
        Class::Battleship => hits.hull / 3,
    };
    for_hull + hits.funnel / 2
}

impl Class {
    /// `santiago.sinking`
    pub(super) fn waterline_hits_to_sink(self) -> u32 {
        match self {
            Self::Cruiser => 3,
            Self::Battleship => 6,
        }
    }
}

/// `santiago.damage`
pub(super) fn judge(board: &Board<Santiago>, battle: &mut Battle, cx: &mut Context<Event>) {
    for ship in 0..battle.ships.len() {
        let target = &mut battle.ships[ship];
        let zones: Vec<Zone> = target.holes[target.judged..].iter().map(|&hole| zone_at(hole)).collect();
        target.judged = target.holes.len();
        let count = |zone| zones.iter().filter(|each| **each == zone).count() as u32;
        let waterline = count(Zone::Waterline);
        let hits = Hits { hull: count(Zone::Hull) + waterline, waterline, funnel: count(Zone::Funnel) };
        suffer(board, battle, ship, hits, cx);
        if battle.ships[ship].fate != Fate::InAction {
            continue;
        }
        for _ in 0..count(Zone::Bridge) {
            hit_bridge(battle, ship, cx);
        }
        if count(Zone::Turret) > 0 {
            battle.ships[ship].turret_moves = OTHER_HAND_MOVES;
            cx.tell(Event::TurretHit { ship });
        }
    }
}

/// Speed is lost at once, from both the present and the top speed.
pub(super) fn suffer(
    board: &Board<Santiago>,
    battle: &mut Battle,
    ship: ShipNumber,
    new: Hits,
    cx: &mut Context<Event>,
) {
    if new == Hits::default() {
        return;
    }
    let (class, target) = (board.setup.ships[ship].class, &mut battle.ships[ship]);
    let old = target.hits;
    let total =
        Hits { hull: old.hull + new.hull, waterline: old.waterline + new.waterline, funnel: old.funnel + new.funnel };
    let lost = speed_lost(class, total) - speed_lost(class, old);
    (target.hits, target.speed) = (total, target.speed.saturating_sub(lost));
    if !target.fate.is_under_way() {
        return;
    }
    if total.waterline >= class.waterline_hits_to_sink() {
        target.retire(Fate::Sunk);
        cx.tell(Event::Sinks { ship, waterline: total.waterline, at: target.base.centre });
    } else {
        let top_speed = (lost > 0).then(|| Sea::new(board, &battle.ships).vessel(ship).top_speed());
        cx.tell(Event::Damaged { ship, new, total, top_speed });
    }
}

/// `santiago.bridge`
fn hit_bridge(battle: &mut Battle, ship: ShipNumber, cx: &mut Context<Event>) {
    let held = battle.ships[ship].bridge_moves;
    battle.ships[ship].bridge_moves = cx.roll(Throw::d6(rule::BRIDGE, 1), Event::BridgeRoll { ship }, |thrown| {
        let moves = thrown.dice[0].max(held);
        Reading::new(moves, "moves", format!("It must hold its course and speed for {}.", counted(moves, "move")))
    });
}
