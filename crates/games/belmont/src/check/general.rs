//! Checks the orders that only a general takes.

use sandtable_api::belmont::Effect;
use sandtable_api::{PieceId, SideId};

use super::own;
use crate::field::{Field, Piece};
use crate::plan::Joining;
use crate::rule;
use crate::state::Phase;
use crate::units::Army;
use sandtable_rules::engine::{Refusal, Side};
use sandtable_rules::prose::{one_of, quoted};

pub(super) fn named<'a>(field: Field<'a>, id: &PieceId, rule: &'static str) -> Result<Piece<'a>, Refusal> {
    let piece = own(field, id)?;
    if piece.is_unit() {
        return Err(Refusal::new(rule, format!("{} is not a general. Give this order to your general.", piece.name)));
    }
    Ok(piece)
}

pub(super) fn joining(
    field: Field,
    id: &PieceId,
    unit: Option<&PieceId>,
    effect: Option<Effect>,
) -> Result<(Army, Joining), Refusal> {
    let general = named(field, id, rule::COMMANDER)?;
    let calls = field.calls_on_general(general.army);
    if calls.is_empty() {
        let detail = format!(
            "{} steps in only when a unit near him has just been hit. Wait to be asked, or leave a `standing_order`.",
            general.name
        );
        return Err(Refusal::new(rule::COMMANDER, detail));
    }
    let Some(joined) = calls.iter().find(|call| unit.is_none_or(|unit| *unit == call.id)) else {
        let detail = format!(
            "{} can join only a unit within {} that has just been hit: {}.",
            general.name,
            field.full_move(general),
            one_of(calls.iter().map(|call| quoted(call.id.as_str())))
        );
        return Err(Refusal::new(rule::COMMANDER, detail).at("unit"));
    };
    let effect = effect.unwrap_or_default();
    if effect == Effect::Inflict && field.battle.phase != Phase::MeleeHits {
        let detail = "A general can inflict a hit only in a melee. Against shooting, the effect is `cancel`.";
        return Err(Refusal::new(rule::COMMANDER, detail).at("effect"));
    }
    Ok((general.army, Joining { unit: joined.number, effect }))
}

pub(super) fn first(field: Field, id: &PieceId, first: &SideId) -> Result<Army, Refusal> {
    named(field, id, rule::INITIATIVE)?;
    if field.battle.phase != Phase::Initiative {
        let detail =
            "Who goes first is chosen as a turn starts, and only if the enemy has no general. Wait to be asked.";
        return Err(Refusal::new(rule::INITIATIVE, detail));
    }
    Army::from_id(first).ok_or_else(|| {
        let sides = one_of(Army::ALL.iter().map(|army| quoted(army.id().as_str())));
        let detail = format!("There is no side {}. Choose {sides}.", quoted(first.as_str()));
        Refusal::new(rule::INITIATIVE, detail).at("first")
    })
}
