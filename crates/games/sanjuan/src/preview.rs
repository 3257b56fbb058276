//! What a seat's orders would do: paths, and the odds of the fights, volleys and shells that they lead to.

use sandtable_rules::ground::outline::ring;

use crate::*;

pub(crate) fn preview(table: &Table, plan: &Plan) -> Preview {
    let (field, mut preview) = (Field::of(table), Preview::default());
    let planned = |figure: PieceNo, path| field.forces[figure].start.planned(&field.forces[figure].id, path);
    match field.battle.phase {
        Phase::Deploy => {
            for (figure, spot) in deploy::arrange(field, &plan.deployments) {
                preview.moves.push(planned(figure, vec![field.piece(figure).base.centre, spot]));
            }
            preview.areas.extend((table.side == Some(Army::American)).then(|| deploy::american_strip(field)));
        }
        Phase::AmericanMove | Phase::SpanishMove => {
            let mut after = table.seen.clone();
            let walks = movement::carry_out(&table.board, &mut after, &plan.marches);
            preview.moves.extend(walks.into_iter().map(|(figure, walk)| planned(figure, walk.path)));
            let after = after.on(&table.board);
            preview
                .odds
                .extend(plan.marches.iter().filter_map(|march| melee::odds(after, after.figure(march.figure)?)));
        }
        Phase::Artillery => {
            for mark in plan.marks.clone().unwrap_or_else(|| artillery::likely_marks(field)) {
                preview.areas.push(ring("Burst, if on target", mark, field.params.burst));
                preview.odds.extend(artillery::odds(field, mark));
            }
        }
        phase => {
            let groups = phase.firer().into_iter().flat_map(|side| fire::groups(field, side));
            let is_own = |figure: &Piece| table.commands(&figure.id);
            // A unit's nearest enemy is reckoned from all of it, even when the seat has only half.
            let groups = groups.filter(|group| group.iter().any(is_own));
            for mut volley in groups.flat_map(|group| fire::volleys(field, &group, &plan.aims)) {
                volley.firers.retain(is_own);
                if !volley.firers.is_empty() {
                    preview.odds.extend(volley.odds(field));
                }
            }
        }
    }
    preview
}
