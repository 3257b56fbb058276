//! `sanjuan.correction`: the umpire moves a figure or a gap, or takes it off the table.

use sandtable_rules::engine::{SNAP, ensure_room};

use crate::*;

pub(crate) fn correct(board: &Board, battle: &mut Battle, id: &PieceId, change: Change) -> Result<(), CorrectionError> {
    let field = battle.on(board);
    let Some(figure @ Piece { no, .. }) = field.find_figure(id.as_str()) else {
        return correct_fixture(board, battle, id, change);
    };
    match change {
        Change::Place(base) => battle.pieces[no].base.centre = spot_for(field, figure, base)?,
        Change::Remove => casualties::kill(board, battle, no),
    }
    Ok(())
}

/// A gap, or the blockhouse.
fn correct_fixture(board: &Board, battle: &mut Battle, id: &PieceId, change: Change) -> Result<(), CorrectionError> {
    let gap = battle.numbered_gaps().enumerate().find(|(_, (number, _))| wire::gap_id(*number) == *id);
    let part_of_the_hill = "is part of the hill, and stays as it is. Correct the figures in it instead.";
    match (gap.map(|(index, (number, gap))| (index, number, gap.across)), change) {
        (Some((index, _, across)), Change::Place(base)) => {
            let nearest = wire::nearest_gap(&board.ground, base.centre).map(|(_, gap)| gap);
            let Some(gap) = nearest.filter(|gap| gap.at.distance_to(base.centre) <= SNAP) else {
                let why = format!("must stay on the wire. Choose a point within {SNAP} of it.");
                return Err(CorrectionError::Place(why));
            };
            if ![across, gap.across].contains(&base.facing) {
                let why = "lies across the wire, and cannot be turned. Leave `facing` out.";
                return Err(CorrectionError::Facing(why.into()));
            }
            battle.gaps[index] = gap;
        }
        (Some((index, number, _)), Change::Remove) => {
            battle.gaps.remove(index);
            battle.closed_gaps.insert(number);
        }
        (None, Change::Place(_)) => return Err(CorrectionError::Place(part_of_the_hill.into())),
        (None, Change::Remove) => return Err(CorrectionError::Removal(part_of_the_hill.into())),
    }
    Ok(())
}

/// One who is put in the blockhouse takes the nearest free place in it.
fn spot_for(field: Field, figure: Piece, base: Base) -> Result<Point, CorrectionError> {
    if base.facing != figure.base.facing {
        let why = "always faces the enemy's edge, and cannot be turned. Leave `facing` out.";
        return Err(CorrectionError::Facing(why.into()));
    }
    if field.params.blockhouse.contains(base.centre) {
        let why = format!(
            "cannot go into the blockhouse, which holds {} soldiers of one side and no gun. Choose a point outside it.",
            blockhouse::CAPACITY
        );
        return movement::berth(field, Piece { base, ..figure }).ok_or(CorrectionError::Place(why));
    }
    let walls = (&PieceId::from(blockhouse::ID), field.params.blockhouse.base);
    let solids = [walls].into_iter().chain(field.pieces().map(|other| (&other.profile.id, other.base)));
    ensure_room(field.ground, &figure.id, &base, solids).map(|()| base.centre)
}
