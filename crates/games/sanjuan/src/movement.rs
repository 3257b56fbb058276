//! A side's move: who goes first, and where each figure makes for (`sanjuan.move`).

use std::cmp::Reverse;

use sandtable_rules::ground::compass_word;

use crate::charge::Quarry;
use crate::walk::{Walk, walk};
use crate::*;

/// One figure's order to move.
#[derive(Clone)]
pub(crate) struct March {
    pub(crate) figure: PieceNo,
    pub(crate) via: Vec<Point>,
    pub(crate) goal: Goal,
}

#[derive(Clone, Copy)]
pub(crate) enum Goal {
    Point(Point),
    /// Inside if there is room, and otherwise up to the walls.
    Blockhouse,
    Charge(Quarry),
}

pub(crate) fn move_side(board: &Board, battle: &mut Battle, side: Army, marches: &[March], cx: &mut Context) {
    let walks = carry_out(board, battle, marches);
    let field = battle.on(board);
    for unit in field.unit_numbers(side) {
        let own: Vec<_> = walks.iter().filter(|(figure, _)| field.forces[*figure].traits.unit == unit).collect();
        let gaps = || own.iter().flat_map(|(_, walk)| &walk.cuts).map(|(_, gap)| gap.at);
        if let count @ 1.. = gaps().count() as u32 {
            let at = mean(gaps());
            let deed = format!("open {} in the wire {}.", counted(count, "gap"), field.ground.whereabouts(at));
            cx.tell(field.unit_does(unit, "gap", rule::WIRE, deed).point(at).count(count));
        }
        if !own.is_empty() {
            let trails = own.iter().flat_map(|(figure, walk)| field.forces[*figure].trail(&walk.path));
            cx.tell(field.unit_does(unit, "move", rule::MOVE, describe(field.ground, &own)).moves(trails.collect()));
        }
    }
}

fn describe(ground: &Ground, walks: &[&(PieceNo, Walk)]) -> String {
    let each = || walks.iter().map(|(_, walk)| walk);
    let (from, to) = (mean(each().map(|walk| walk.path[0])), mean(each().map(Walk::end)));
    let farthest = Length::rounded(each().map(Walk::length).max().unwrap_or_default().as_inches().round().max(1.0));
    let halt = match each().filter(|walk| walk.stopped_by_wire).count() {
        0 => String::new(),
        count => format!(" The wire stops {count} of them."),
    };
    let (figures, heading) = (counted(walks.len() as u32, "figure"), compass_word(from.bearing_to(to)));
    format!("move {figures} up to {farthest} {heading}, ending {}.{halt}", ground.whereabouts(to))
}

/// Moves the figures one at a time, and gives the walks of those that got anywhere.
pub(crate) fn carry_out(board: &Board, battle: &mut Battle, marches: &[March]) -> Vec<(PieceNo, Walk)> {
    let field = battle.on(board);
    let mut marches: Vec<&March> = marches.iter().filter(|march| field.figure(march.figure).is_some()).collect();
    marches.sort_by_cached_key(|march| precedence(field, march));

    let mut walks = Vec::new();
    for march in marches {
        let walk = set_out(battle.on(board), march);
        let figure = &mut battle.pieces[march.figure];
        if walk.end() != figure.base.centre {
            (figure.base.centre, figure.condition.moved) = (walk.end(), true);
            battle.gaps.extend(walk.cuts.iter().map(|(_, gap)| *gap));
            walks.push((march.figure, walk));
        }
    }
    walks
}

/// Soldiers at the wire go first, to open it. Then the foremost go, to make room. No seat's haste counts.
fn precedence(field: Field, march: &March) -> (bool, Reverse<Length>, PieceNo) {
    let figure = field.piece(march.figure);
    let centre = figure.base.centre;
    let heading = match march.goal {
        Goal::Point(to) => centre.bearing_to(to),
        Goal::Blockhouse | Goal::Charge(_) => figure.side.facing(),
    };
    let (ahead, _) = field.ground.centre().locate(heading, centre);
    (figure.is_gun() || !wire::is_at_wire(field.ground, &figure.base), Reverse(ahead), figure.no)
}

fn set_out(field: Field, march: &March) -> Walk {
    let figure = field.piece(march.figure);
    let (to, entering) = match march.goal {
        Goal::Point(to) => (field.ground.keep_on(figure.base.at(to)).centre, false),
        Goal::Charge(quarry) => (charge::goal(field, figure, quarry), false),
        Goal::Blockhouse => match berth(field, figure) {
            Some(berth) => (berth, true),
            None => (charge::goal(field, figure, Quarry::Blockhouse), false),
        },
    };
    walk(field, figure, &march.via, to, entering)
}

/// A soldier may enter the blockhouse once no enemy is in it.
pub(crate) fn berth(field: Field, figure: Piece) -> Option<Point> {
    if figure.is_gun() || field.garrison(figure.side.enemy()).next().is_some() {
        return None;
    }
    let friends = field.garrison(figure.side).filter(|friend| friend.no != figure.no);
    let taken: Vec<Base> = friends.map(|friend| friend.base).collect();
    field.params.blockhouse.free_berth(figure.base.centre, &taken)
}
