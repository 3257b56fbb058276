//! `sanjuan.correction`: the umpire moves a figure or a gap, or takes it off the table.

use sandtable_api::{PieceId, Point};

use super::field::{Field, Figure};
use super::state::{Post, State};
use super::{Board, blockhouse, movement, wire};
use sandtable_rules::engine::{Change, CorrectionError, SNAP, ensure_room};
use sandtable_rules::ground::{Base, Geometry};

pub(super) fn correct(board: &Board, state: &mut State, id: &PieceId, change: Change) -> Result<(), CorrectionError> {
    let field = state.on(board);
    if let Some(figure) = field.forces().figure(id.as_str()).and_then(|no| field.figure(no)) {
        match change {
            Change::Place(base) => state[figure.no].post = Post::At(spot_for(field, figure, base)?),
            Change::Remove => state[figure.no].kill(),
        }
        return Ok(());
    }
    let gap = state.numbered_gaps().enumerate().find(|(_, (number, _))| wire::gap_id(*number) == *id);
    let part_of_the_hill = "is part of the hill, and stays as it is. Correct the figures in it instead.";
    match (gap.map(|(index, (number, gap))| (index, number, gap.across)), change) {
        (Some((index, _, across)), Change::Place(base)) => {
            let nearest = wire::nearest_gap(&board.ground, base.centre).map(|(_, gap)| gap);
            let Some(gap) = nearest.filter(|gap| gap.at.distance_to(base.centre) <= SNAP) else {
                return Err(CorrectionError::Place(format!(
                    "must stay on the wire. Choose a point within {SNAP} of it."
                )));
            };
            if ![across, gap.across].contains(&base.facing) {
                return Err(CorrectionError::Facing(
                    "lies across the wire, and cannot be turned. Leave `facing` out.".into(),
                ));
            }
            state.gaps[index] = gap;
        }
        (Some((index, number, _)), Change::Remove) => {
            state.gaps.remove(index);
            state.closed_gaps.insert(number);
        }
        (None, Change::Place(_)) => return Err(CorrectionError::Place(part_of_the_hill.into())),
        (None, Change::Remove) => return Err(CorrectionError::Removal(part_of_the_hill.into())),
    }
    Ok(())
}

/// One who is put in the blockhouse takes the nearest free place in it.
fn spot_for(field: Field, figure: Figure, base: Base) -> Result<Point, CorrectionError> {
    if base.facing != figure.base.facing {
        return Err(CorrectionError::Facing(
            "always faces the enemy's edge, and cannot be turned. Leave `facing` out.".into(),
        ));
    }
    if field.setup.blockhouse.contains(base.centre) {
        let why = format!(
            "cannot go into the blockhouse, which holds {} soldiers of one side and no gun. Choose a point outside it.",
            blockhouse::CAPACITY
        );
        return movement::berth(field, &Figure { base, ..figure }).ok_or(CorrectionError::Place(why));
    }
    let (forces, walls) = (field.forces(), PieceId::from(blockhouse::ID));
    let figures = field.figures().map(|other| (&forces[other.no].id, other.base));
    let solids = [(&walls, field.setup.blockhouse.base)].into_iter().chain(figures);
    ensure_room(field.ground, &forces[figure.no].id, &base, solids).map(|()| base.centre)
}
