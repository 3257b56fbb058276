//! The game as its viewers see it, which is the same for all of them.

use sandtable_api::Piece;

use crate::state::{BARRICADE, HORSE};
use crate::*;

pub(crate) fn view(field @ Field { state, .. }: Field) -> RulesView {
    let cavalry_lost = state.count_gone(Fate::Killed) + state.count_gone(Fate::Lost);
    let score = [(Cavalry.id(), state.warriors_killed), (WARRIORS.into(), cavalry_lost)].into();
    RulesView { turn: state.turn, last_turn: None, phase: "cavalry", pieces: pieces(field), score }
}

pub(crate) fn pieces(Field { setup, state, .. }: Field) -> BTreeMap<PieceId, Piece> {
    let mut pieces = BTreeMap::new();
    for (id, soldier) in &state.soldiers {
        pieces.insert(id.clone(), on_table(setup, state, id, soldier));
        if let Some(Horse::Held { spot, holder }) = &soldier.horse {
            let name = format!("The horse of {}, held by {}", setup.name(id), setup.name(holder));
            pieces.insert(format!("{HORSE}-{id}").into(), marker("horse", name, spot.base()));
        }
    }
    for (id, fate) in &state.gone {
        let footprint = figure_base(Point::default(), Facing::NORTH).piece(false);
        pieces.insert(id.clone(), Piece { status: Some(spelt(fate)), ..cavalryman(setup, id, footprint) });
    }
    for (id, spot) in &state.barricades {
        let piece = marker("barricade", "Dead horse".into(), mounted::barricade_base(*spot));
        pieces.insert(format!("{BARRICADE}-{id}").into(), piece);
    }
    for (id, spot) in &state.strays {
        pieces.insert(id.clone(), marker("stray_horse", "Stray horse".into(), spot.base()));
    }
    pieces.extend(state.warriors.iter().map(|(id, each)| (id.clone(), warrior(state, id, each))));
    pieces
}

fn cavalryman(setup: &Setup, id: &PieceId, mut piece: Piece) -> Piece {
    piece.facts.laststand.grade = Some(setup.grade(id));
    let (name, formation) = (setup.name(id), setup.company_id(id));
    Piece { kind: "cavalryman".into(), name, side: Some(Cavalry.id()), formation, ..piece }
}

fn on_table(setup: &Setup, state: &State, id: &PieceId, soldier: &Soldier) -> Piece {
    let status = match soldier.horse {
        _ if state.is_in_melee(id) => Some("in_melee"),
        _ if soldier.fleeing.is_some() => Some("fleeing"),
        Some(Horse::Stray { .. }) => Some("on_stray_horse"),
        Some(Horse::Behind { .. }) => Some("riding_behind"),
        _ => (mounted::horses_held(state, id) > 0).then_some("holding_horses"),
    };
    let weapon = soldier.gun.as_ref().map_or("club".into(), spelt);
    let mut piece = cavalryman(setup, id, soldier.spot.base().piece(true));
    let facts = &mut piece.facts.laststand;
    (facts.wounds, facts.mounted) = (Some(soldier.wounds), soldier.is_mounted());
    facts.standing_order = Some(soldier.standing);
    Piece { status: status.map(Into::into), weapon: Some(weapon), ..piece }
}

fn warrior(state: &State, id: &PieceId, warrior: &Warrior) -> Piece {
    let name = match warrior.kind {
        Kind::CrazyHorse => warrior.kind.stats().name.into(),
        other => format!("{} of group {}", capitalised(other.stats().noun), warrior.group.number),
    };
    let mut piece = Piece {
        kind: warrior.kind.stats().kind.into(),
        name,
        side: Some(WARRIORS.into()),
        status: state.is_in_melee(id).then(|| "in_melee".into()),
        weapon: Some(spelt(&warrior.weapon)),
        ..warrior.spot.base().piece(true)
    };
    piece.facts.laststand.mounted = warrior.kind.rides();
    piece.facts.laststand.group = Some(warrior.group.number);
    piece
}

/// Saved games spell this game's variants with a capital, and views without.
fn spelt(variant: &impl Serialize) -> Word {
    word(variant).to_lowercase().into()
}

/// A piece that figures may stand over.
fn marker(kind: &str, name: String, base: Base) -> Piece {
    Piece { kind: kind.into(), name, ..base.piece(true) }
}
