//! A side's move: who goes first, and where each figure makes for (`sanjuan.move`).

use sandtable_rules::engine::Side as _;
use std::cmp::Reverse;

use sandtable_api::{Length, Point};

use super::charge::{self, Quarry};
use super::event::Event;
use super::field::{Field, Figure};
use super::forces::{Army, FigureNo};
use super::state::{Post, State};
use super::walk::{Walk, walk};
use super::{Board, Context, wire};
use sandtable_rules::ground::{Base, Geometry};

/// One figure's order to move.
#[derive(Clone)]
pub(super) struct March {
    pub(super) figure: FigureNo,
    pub(super) via: Vec<Point>,
    pub(super) goal: Goal,
}

#[derive(Clone, Copy)]
pub(super) enum Goal {
    Point(Point),
    /// Inside if there is room, and otherwise up to the walls.
    Blockhouse,
    Charge(Quarry),
}

pub(super) fn move_side(board: &Board, state: &mut State, side: Army, marches: &[March], cx: &mut Context) {
    let walks = carry_out(board, state, marches);
    let forces = &board.setup.forces;
    for unit in forces.units_of(side) {
        let own = || walks.iter().filter(|(figure, _)| forces[*figure].unit == unit);
        let paths: Vec<_> = own().map(|(figure, walk)| (*figure, walk.path.clone())).collect();
        let gaps: Vec<Point> = own().flat_map(|(_, walk)| &walk.cuts).map(|(_, gap)| gap.at).collect();
        if !gaps.is_empty() {
            cx.tell(Event::GapsOpened { unit, gaps });
        }
        if !paths.is_empty() {
            cx.tell(Event::Moved { unit, paths, at_wire: own().filter(|(_, walk)| walk.stopped_by_wire).count() });
        }
    }
}

/// Moves the figures one at a time, and gives the walks of those that got anywhere.
pub(super) fn carry_out(board: &Board, state: &mut State, marches: &[March]) -> Vec<(FigureNo, Walk)> {
    let field = state.on(board);
    let mut movers: Vec<(Figure, &March)> =
        marches.iter().filter_map(|march| Some((field.figure(march.figure)?, march))).collect();
    movers.sort_by_cached_key(|(figure, march)| precedence(field, figure, march));

    let mut walks = Vec::new();
    for (figure, march) in movers {
        let walk = set_out(state.on(board), figure, march);
        if walk.end() != figure.base.centre {
            state[figure.no].post = Post::At(walk.end());
            state[figure.no].moved = true;
            state.gaps.extend(walk.cuts.iter().map(|(_, gap)| *gap));
            walks.push((figure.no, walk));
        }
    }
    walks
}

/// Soldiers at the wire go first, to open it. Then the foremost go, to make room. No seat's haste counts.
fn precedence(field: Field, figure: &Figure, march: &March) -> (bool, Reverse<Length>, FigureNo) {
    let centre = figure.base.centre;
    let heading = match march.goal {
        Goal::Point(to) => centre.bearing_to(to),
        Goal::Blockhouse | Goal::Charge(_) => figure.side.facing(),
    };
    let (ahead, _) = field.ground.centre().locate(heading, centre);
    (figure.kind.is_gun() || !wire::is_at_wire(field.ground, &figure.base), Reverse(ahead), figure.no)
}

fn set_out(field: Field, figure: Figure, march: &March) -> Walk {
    let (to, entering) = match march.goal {
        Goal::Point(to) => (field.ground.keep_on(figure.base.at(to)).centre, false),
        Goal::Charge(quarry) => (charge::goal(field, &figure, quarry), false),
        Goal::Blockhouse => match berth(field, &figure) {
            Some(berth) => (berth, true),
            None => (charge::goal(field, &figure, Quarry::Blockhouse), false),
        },
    };
    walk(field, figure, &march.via, to, entering)
}

/// A soldier may enter the blockhouse once no enemy is in it.
pub(super) fn berth(field: Field, figure: &Figure) -> Option<Point> {
    if figure.kind.is_gun() || field.garrison(figure.side.enemy()).next().is_some() {
        return None;
    }
    let friends = field.garrison(figure.side).filter(|friend| friend.no != figure.no);
    let taken: Vec<Base> = friends.map(|friend| friend.base).collect();
    field.setup.blockhouse.free_berth(figure.base.centre, &taken)
}
