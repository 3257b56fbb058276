//! Who holds the hills, and who has won (`sanjuan.victory`).

use std::collections::BTreeMap;

use sandtable_api::{GameResult, Word};

use super::field::Field;
use super::forces::Army;
use super::setup::Hill;
use super::state::Post;
use sandtable_rules::engine::Side;
use sandtable_rules::prose::{all_of, counted};

/// The blockhouse stands on a summit, so whoever is in it is on that summit too.
fn strength_on(field: Field, hill: &Hill, side: Army) -> u32 {
    let has_blockhouse = field.ground.covers(hill.summit, field.setup.blockhouse.base.centre);
    field.army(side).filter(|figure| field.stands_on(hill, figure) || has_blockhouse && figure.in_blockhouse).count()
        as u32
}

pub(super) fn is_taken(field: Field, hill: &Hill) -> bool {
    strength_on(field, hill, Army::Spanish) == 0 && strength_on(field, hill, Army::American) > 0
}

pub(super) fn both_are_taken(field: Field) -> bool {
    field.setup.hills.iter().all(|hill| is_taken(field, hill))
}

/// Asked as each turn ends.
pub(super) fn is_decided(field: Field) -> bool {
    both_are_taken(field) || field.state.turn >= field.setup.last_turn
}

pub(super) fn result(field: Field) -> GameResult {
    let hills = &field.setup.hills;
    let (winner, text) = if both_are_taken(field) {
        let names = all_of(hills.iter().map(|hill| &hill.name));
        (Army::American, format!("The Americans win: they have taken {names} by turn {}.", field.state.turn))
    } else {
        let standing = |hill: &Hill| match strength_on(field, hill, Army::Spanish) {
            0 => format!("no American on {}", hill.name),
            count => format!("{} still on {}", counted(count, "defender"), hill.name),
        };
        let held = all_of(hills.iter().filter(|hill| !is_taken(field, hill)).map(standing));
        (Army::Spanish, format!("The Spanish win: time runs out with {held}."))
    };
    let ending = if both_are_taken(field) { "hills_taken" } else { "turn_limit" }.into();
    GameResult { winner: Some(winner.id()), ending, text, tallies: tallies(field) }
}

pub(super) fn tallies(field: Field) -> BTreeMap<Word, u32> {
    let killed = |side: &Army| {
        let figures = field.forces().numbered();
        let dead = figures.filter(|(no, profile)| profile.side == *side && field.state[*no].post == Post::Killed);
        (format!("{}_killed", side.id()).into(), dead.count() as u32)
    };
    Army::ALL.iter().map(killed).collect()
}
