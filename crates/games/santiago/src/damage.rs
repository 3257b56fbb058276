//! What gunfire, a collision or its own crew does to a ship.

use crate::side_view::zone_at;
use crate::state::retire;
use crate::*;

/// `santiago.damage`: counts the holes when a firing period is over.
pub(crate) fn judge(board: &Board, battle: &mut Battle, cx: &mut Context) {
    for no in 0..battle.pieces.len() {
        let target = &mut battle.pieces[no].condition;
        let zones: Vec<Zone> = target.holes[target.judged..].iter().map(|&hole| zone_at(hole)).collect();
        target.judged = target.holes.len();
        let count = |zone| zones.iter().filter(|each| **each == zone).count() as u32;
        let waterline = count(Zone::Waterline);
        let hits = Hits { hull: count(Zone::Hull) + waterline, waterline, funnel: count(Zone::Funnel) };
        suffer(board, battle, no, hits, cx);
        if !battle.on(board).piece(no).is_in_action() {
            continue;
        }
        let (ship, target) = (&board.setup.forces[no], &mut battle.pieces[no].condition);
        for _ in 0..count(Zone::Bridge) {
            target.bridge_moves = hit_bridge(ship, target.bridge_moves, cx);
        }
        if count(Zone::Turret) > 0 {
            target.turret_moves = board.setup.params.other_hand_moves;
            let moves = counted(target.turret_moves, "move");
            let words = format!("'s turret is hit. It fires slowly and wildly for {moves}.");
            cx.tell(about(ship, "turret", rule::TURRET, &words));
        }
    }
}

/// `santiago.bridge`: gives the moves for which the helm is now fixed.
fn hit_bridge(ship: &Profile, held: u32, cx: &mut Context) -> u32 {
    cx.roll(Throw::d6(rule::BRIDGE, 1), about(ship, "roll", rule::BRIDGE, "'s bridge is hit"), |thrown| {
        let moves = thrown.dice[0].max(held);
        Reading::new(moves, "moves", format!("It must hold its course and speed for {}.", counted(moves, "move")))
    })
}

/// `santiago.collision`
pub(crate) fn collide(board: &Board, battle: &mut Battle, ships: [PieceNo; 2], cx: &mut Context) {
    let [mover, other] = ships.map(|no| battle.on(board).piece(no));
    let deed = format!("collides with {}{}. Both stop.", other.name, board.ground.near(mover.base.front()));
    cx.tell(mover.does("collision", rule::COLLISION, deed).target(&other.id).point(mover.base.front()));
    for no in ships {
        battle.pieces[no].condition.speed = 0;
        let event = board.setup.forces[no].does("roll", rule::COLLISION, "is holed in the collision");
        let hits = cx.roll(Throw::d6(rule::COLLISION, 1), event, |thrown| {
            let hull = thrown.dice[0];
            let hits = Hits { hull, waterline: hull.div_ceil(2), funnel: 0 };
            Reading::new(hits, "hits", format!("{}, {} on the waterline.", counted(hull, "hull hit"), hits.waterline))
        });
        suffer(board, battle, no, hits, cx);
    }
}

/// Speed is lost at once, from both the present and the top speed.
fn suffer(board: &Board, battle: &mut Battle, no: PieceNo, new: Hits, cx: &mut Context) {
    let (rating, target) = (&board.setup.forces[no].traits.rating, &mut battle.pieces[no].condition);
    let old = target.hits;
    let (waterline, fatal) = (old.waterline + new.waterline, rating.waterline_hits);
    target.hits = Hits { hull: old.hull + new.hull, waterline, funnel: old.funnel + new.funnel };
    let lost = rating.speed_lost(target.hits) - rating.speed_lost(old);
    target.speed = target.speed.saturating_sub(lost);

    let ship = battle.on(board).piece(no);
    if new == Hits::default() || !ship.is_under_way() {
        return;
    }
    if waterline >= fatal {
        let (place, hits) = (board.ground.near(ship.base.centre), counted(waterline, "hit"));
        let deed = format!("sinks{place}, with {hits} on the waterline.");
        cx.tell(ship.does("sunk", rule::SINKING, deed).point(ship.base.centre).count(waterline));
        return retire(&mut battle.pieces[no], Fate::Sunk);
    }
    let kinds = [(new.hull, "hull hit"), (new.funnel, "funnel hit")].into_iter().filter(|(count, _)| *count > 0);
    let flooding =
        (new.waterline > 0).then(|| format!("has {waterline} of the {fatal} waterline hits that will sink it"));
    let slowing = (lost > 0).then(|| match ship.top_speed() {
        0 => "is dead in the water".into(),
        speed => format!("can make only {}", movement::knots(board, speed)),
    });
    let effects = flooding.into_iter().chain(slowing).reduce(|first, second| format!("{first}, and {second}"));
    let sequel = effects.as_ref().map_or_else(String::new, |effects| format!(" It {effects}."));
    let deed = format!("takes {}.{sequel}", all_of(kinds.map(|(count, kind)| counted(count, kind))));
    let brief = effects.map(|effects| format!("{} {effects}.", ship.name));
    cx.tell(Event { brief, ..ship.does("damage", rule::DAMAGE, deed).count(new.hull + new.funnel) });
}

/// `santiago.scuttle`
pub(crate) fn scuttle(board: &Board, battle: &mut Battle, no: PieceNo, cx: &mut Context) {
    let event = board.setup.forces[no].does("roll", rule::SCUTTLE, "is scuttled by its crew");
    let moves = cx.roll(Throw::d6(rule::SCUTTLE, 1), event, |thrown| {
        Reading::new(thrown.dice[0], "moves", format!("It will sink in {}.", counted(thrown.dice[0], "move")))
    });
    battle.pieces[no].condition.plight = Some(Plight::Sinking { moves });
}

/// A scuttled ship settles at the end of each of its side's moves, counting the one in which it was scuttled.
pub(crate) fn settle_scuttled(board: &Board, battle: &mut Battle, cx: &mut Context) {
    for no in 0..battle.pieces.len() {
        let ship = battle.on(board).piece(no);
        match ship.condition.sinks_in().filter(|_| ship.side == battle.side) {
            Some(1) => {
                let words = format!(", scuttled, goes down{}.", board.ground.near(ship.base.centre));
                cx.tell(about(&ship, "sunk", rule::SCUTTLE, &words).point(ship.base.centre));
                retire(&mut battle.pieces[no], Fate::Scuttled);
            }
            Some(moves) => battle.pieces[no].condition.plight = Some(Plight::Sinking { moves: moves - 1 }),
            None => {}
        }
    }
}
