//! `santiago.collision`: ships that could not keep clear of each other, or of the shore.

use sandtable_api::santiago::Hits;

use super::event::Event;
use super::state::{Battle, Fate, ShipNumber};
use super::{Santiago, damage, rule};
use sandtable_rules::engine::{Board, Context, Reading, Throw};
use sandtable_rules::prose::counted;

pub(super) fn collide(board: &Board<Santiago>, battle: &mut Battle, ships: [ShipNumber; 2], cx: &mut Context<Event>) {
    cx.tell(Event::Collides { ship: ships[0], other: ships[1], at: battle.ships[ships[0]].base.front() });
    for ship in ships {
        battle.ships[ship].speed = 0;
        let hits = cx.roll(Throw::d6(rule::COLLISION, 1), Event::CollisionRoll { ship }, |thrown| {
            let hull = thrown.dice[0];
            let hits = Hits { hull, waterline: hull.div_ceil(2), funnel: 0 };
            Reading::new(hits, "hits", format!("{}, {} on the waterline.", counted(hull, "hull hit"), hits.waterline))
        });
        damage::suffer(board, battle, ship, hits, cx);
    }
}

pub(super) fn run_aground(battle: &mut Battle, ship: ShipNumber, cx: &mut Context<Event>) {
    battle.ships[ship].retire(Fate::Aground);
    cx.tell(Event::Aground { ship, at: battle.ships[ship].base.centre });
}
