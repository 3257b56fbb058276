//! The pieces and score that every viewer is shown.

use crate::units::{BATTERY, BATTERY_FORMATION, BATTERY_NAME, SOLDIER_BASE};
use crate::*;

pub(crate) fn view(field: Field) -> RulesView {
    let mut pieces = field.show(figure);
    for (number, gap) in field.battle.numbered_gaps() {
        let base = Base { centre: gap.at, facing: gap.across, width: field.params.gap_width, depth: SOLDIER_BASE };
        let shown = api::Piece { kind: wire::GAP.into(), name: "Gap in the wire".into(), ..base.piece(true) };
        pieces.insert(wire::gap_id(number), shown);
    }
    let battery = api::Piece {
        kind: BATTERY.into(),
        name: BATTERY_NAME.into(),
        side: Some(Army::Spanish.id()),
        formation: Some(BATTERY_FORMATION.into()),
        ..api::Piece::default()
    };
    let blockhouse = api::Piece {
        kind: blockhouse::ID.into(),
        name: blockhouse::NAME.into(),
        figures: Some(field.occupancy() as u32),
        ..field.params.blockhouse.base.piece(true)
    };
    pieces.extend([(BATTERY.into(), battery), (blockhouse::ID.into(), blockhouse)]);
    let (hills, taken) = (field.params.hills.len() as u32, victory::taken(field).count() as u32);
    RulesView {
        turn: field.battle.turn,
        last_turn: Some(field.params.last_turn),
        phase: word(&field.battle.phase),
        pieces,
        score: [(Army::American.id(), taken), (Army::Spanish.id(), hills - taken)].into(),
    }
}

fn figure(figure: Piece) -> api::Piece {
    let (mut shown, state::Condition { pinned, moved, out_of_ammo }) = (figure.shown(), figure.condition.clone());
    if out_of_ammo {
        shown.status = Some("out_of_ammo".into());
    }
    shown.facts.sanjuan = api::sanjuan::PieceFacts { pinned, rank: figure.traits.rank, has_moved: moved };
    shown
}
