//! A side's move: late arrivals, then each ship in turn.

use std::mem::take;

use sandtable_rules::ground::compass_word;
use sandtable_rules::ground::placement::nearest_fit;

use crate::passage::is_ashore;
use crate::*;

/// Late ships come on before their side gives its orders, at the nearest clear water if another is in the way.
pub(crate) fn arrive(board: &Board, battle: &mut Battle, cx: &mut Context) {
    for no in 0..battle.pieces.len() {
        let (ship, field) = (&board.setup.forces[no], battle.on(board));
        if ship.side == battle.side && ship.traits.arrives == Some(battle.turn) {
            let base = nearest_fit(ship.start, |base: &Base| {
                let is_fouled = field.others(no).any(|other| other.base.overlaps(base));
                !is_fouled && field.ground.holds(base) && !is_ashore(field.ground, base)
            });
            let deed = format!("comes up{}, heading {}.", field.ground.near(base.centre), compass_word(base.facing));
            cx.tell(ship.does("arrival", rule::SEQUENCE, deed).point(base.centre));
            (battle.pieces[no].base, battle.pieces[no].fate) = (base, None);
        }
    }
}

/// `santiago.sequence` and `santiago.move`
pub(crate) fn sail(board: &Board, battle: &mut Battle, plan: &Plan, cx: &mut Context) {
    let movers: Vec<PieceNo> = battle.on(board).movers().map(|ship| ship.no).collect();
    let (mut runs, mut stopped) = (Vec::new(), Vec::new());
    for &no in &movers {
        if stopped.contains(&no) {
            continue;
        }
        let passage = passage(battle.on(board), no, plan.moves.get(&no), cx);
        let (ship, mover) = (&board.setup.forces[no], &mut battle.pieces[no]);
        if passage.end != mover.base || passage.speed != mover.condition.speed {
            runs.push((ship, passage.clone()));
        }
        (mover.base, mover.condition.speed) = (passage.end, passage.speed);
        if passage.ending != Ending::Clear {
            tell_runs(board, &take(&mut runs), cx);
        }
        match passage.ending {
            Ending::Clear => {}
            Ending::Collides(other) => {
                stopped.push(other);
                damage::collide(board, battle, [no, other], cx);
            }
            Ending::Aground => {
                mover.condition.halt(Some(Plight::Aground));
                let deed = format!("runs aground{}, and is lost.", board.ground.near(mover.base.centre));
                cx.tell(ship.does("aground", rule::COLLISION, deed).point(mover.base.centre));
            }
            Ending::Leaves(edge) => victory::leave(board, battle, no, edge, cx),
        }
    }
    tell_runs(board, &runs, cx);
    movers.into_iter().for_each(|no| regain_helm(board, battle, no, cx));
}

/// An order that another seat's move has made unsafe gives way to the smallest change that is safe.
fn passage(field: Field, no: PieceNo, order: Option<&Move>, cx: &mut Context) -> Passage {
    let ship = field.piece(no);
    if let Some(passage) = order.and_then(|order| helm::ordered(field, ship, order).ok()) {
        return passage;
    }
    let manoeuvre = helm::unordered(field, ship);
    if order.is_some() || manoeuvre != helm::steady(ship) {
        let deed = format!("must keep clear, and goes on at {}.", manoeuvre.words());
        cx.tell(ship.does("avoidance", rule::RAMMING, deed));
    }
    manoeuvre.lay(field, ship)
}

pub(crate) fn knots(board: &Board, speed: u32) -> String {
    counted(speed * board.setup.params.knots_a_unit, "knot")
}

/// Ships on the same course at the same speed share a sentence.
fn tell_runs(board: &Board, runs: &[(&Profile, Passage)], cx: &mut Context) {
    let Some((first, _)) = runs.first() else { return };
    let mut groups: Vec<((u32, &str), Vec<&str>)> = Vec::new();
    for (ship, passage) in runs {
        let way = (passage.speed, compass_word(passage.end.facing));
        match groups.iter_mut().find(|(other, _)| *other == way) {
            Some((_, names)) => names.push(&ship.name),
            None => groups.push((way, vec![&ship.name])),
        }
    }
    let sentence = |((speed, course), names): ((u32, &str), Vec<&str>)| {
        let ending = if names.len() == 1 { "s" } else { "" };
        match speed {
            0 => format!("{} lie{ending} stopped, facing {course}.", all_of(names)),
            _ => format!("{} steam{ending} {course} at {}.", all_of(names), knots(board, speed)),
        }
    };
    let fastest = groups.iter().max_by_key(|((speed, _), _)| *speed).filter(|_| groups.len() > 1);
    let brief = fastest.cloned().map(sentence);
    let text = groups.into_iter().map(sentence).collect::<Vec<_>>().join(" ");
    let moves = runs.iter().flat_map(|(ship, passage)| ship.trail(&passage.path)).collect();
    cx.tell(Event { side: Some(first.side.id()), brief, ..Event::new("move", text).rule(rule::MOVE).moves(moves) });
}

/// `santiago.bridge`
fn regain_helm(board: &Board, battle: &mut Battle, no: PieceNo, cx: &mut Context) {
    let ship = battle.on(board).piece(no);
    if ship.condition.bridge_moves == 1 && ship.is_in_action() {
        cx.tell(ship.does("helm", rule::BRIDGE, "answers its helm again."));
    }
    battle.pieces[no].condition.bridge_moves = ship.condition.bridge_moves.saturating_sub(1);
}
