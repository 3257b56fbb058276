//! The pieces and score that every viewer is shown.

use std::collections::BTreeMap;

use sandtable_api::{Piece, PieceId, Word, sanjuan};

use super::field::Field;
use super::forces::{Army, BATTERY, BATTERY_FORMATION, BATTERY_NAME, FigureNo, Kind, Profile, SOLDIER_BASE};
use super::state::Post;
use super::wire::{GAP, GAP_WIDTH, Gap, gap_id};
use super::{blockhouse, victory};
use sandtable_rules::engine::{RulesView, Side};
use sandtable_rules::ground::Base;

pub(super) fn show(field: Field) -> RulesView {
    let figures = field.forces().numbered().map(|(no, profile)| (profile.id.clone(), figure(field, no, profile)));
    let gaps = field.state.numbered_gaps().map(|(number, each)| (gap_id(number), gap(each)));
    let fixtures: [(PieceId, Piece); 2] = [(BATTERY.into(), battery()), (blockhouse::ID.into(), blockhouse(field))];
    let hills = &field.setup.hills;
    let taken = hills.iter().filter(|hill| victory::is_taken(field, hill)).count() as u32;
    RulesView {
        turn: field.state.turn,
        last_turn: Some(field.setup.last_turn),
        phase: field.state.phase.word(),
        pieces: figures.chain(gaps).chain(fixtures).collect(),
        score: BTreeMap::from([(Army::American.id(), taken), (Army::Spanish.id(), hills.len() as u32 - taken)]),
    }
}

fn figure(field: Field, no: FigureNo, profile: &Profile) -> Piece {
    let (condition, standing) = (field.state[no], field.figure(no));
    let (kind, rank) = match profile.kind {
        Kind::Soldier(rank) => ("soldier", Some(rank)),
        Kind::MachineGun => ("machine_gun", None),
        Kind::Gatling => ("gatling", None),
    };
    let status = match condition.post {
        Post::Waiting => Some("waiting"),
        Post::Killed => Some("killed"),
        Post::At(_) => condition.out_of_ammo.then_some("out_of_ammo"),
    };
    let mut piece = Piece {
        kind: kind.into(),
        name: profile.name.clone(),
        side: Some(profile.side.id()),
        formation: Some(field.forces()[profile.unit].id.clone()),
        status: status.map(Word::from),
        ..standing.map_or(profile.start, |figure| figure.base).piece(standing.is_some())
    };
    piece.facts.sanjuan = sanjuan::PieceFacts { pinned: condition.pinned, rank, has_moved: condition.moved };
    piece
}

fn gap(gap: &Gap) -> Piece {
    let base = Base { centre: gap.at, facing: gap.across, width: GAP_WIDTH, depth: SOLDIER_BASE };
    Piece { kind: GAP.into(), name: "Gap in the wire".into(), ..base.piece(true) }
}

fn battery() -> Piece {
    Piece {
        kind: BATTERY.into(),
        name: BATTERY_NAME.into(),
        side: Some(Army::Spanish.id()),
        formation: Some(BATTERY_FORMATION.into()),
        ..Piece::default()
    }
}

fn blockhouse(field: Field) -> Piece {
    Piece {
        kind: blockhouse::ID.into(),
        name: "Blockhouse".into(),
        figures: Some(field.figures().filter(|figure| figure.in_blockhouse).count() as u32),
        ..field.setup.blockhouse.base.piece(true)
    }
}
