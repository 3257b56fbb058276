//! `laststand.correction`: the umpire moves a figure or a horse, or takes it off the table.

use sandtable_api::PieceId;

use super::field::MAX_OPPONENTS;
use super::state::{BARRICADE, Fate, HORSE, Horse, Kind, Spot, State};
use super::{Play, crazy_horse, mounted, stray_horse};
use sandtable_rules::engine::{Change, CorrectionError, ensure_room};
use sandtable_rules::ground::Base;

pub(super) fn correct(play: &mut Play, id: &PieceId, change: Change) -> Result<(), CorrectionError> {
    match change {
        Change::Place(base) => place(play, id, base)?,
        Change::Remove => remove(play, id),
    }
    Ok(())
}

fn place(play: &mut Play, id: &PieceId, base: Base) -> Result<(), CorrectionError> {
    let state = &mut *play.state;
    let is_figure = state.base_of(id).is_some();
    ensure_room(play.ground, id, &base, state.soldier_bases().chain(state.warrior_bases()).filter(|_| is_figure))?;
    if let Some(spot) = spot_of(state, id) {
        *spot = base.into();
    }
    let opponents = state.opponents(id);
    if opponents.iter().chain([id]).any(|fighter| state.opponents(fighter).len() > MAX_OPPONENTS) {
        let why = format!("would make more than {MAX_OPPONENTS} against one. Choose a point out of that fight.");
        return Err(CorrectionError::Place(why));
    }
    Ok(())
}

/// The man after whom a troop horse or a barricade is named.
fn owner(id: &PieceId, kind: &str) -> Option<PieceId> {
    Some(id.as_str().strip_prefix(kind)?.strip_prefix('-')?.into())
}

fn spot_of<'a>(state: &'a mut State, id: &PieceId) -> Option<&'a mut Spot> {
    if let Some(man) = owner(id, BARRICADE) {
        return state.barricades.get_mut(&man);
    }
    if let Some(man) = owner(id, HORSE) {
        let Some(Horse::Held { spot, .. }) = &mut state.soldiers.get_mut(&man)?.horse else { return None };
        return Some(spot);
    }
    let soldier = state.soldiers.get_mut(id).map(|soldier| &mut soldier.spot);
    soldier.or(state.warriors.get_mut(id).map(|warrior| &mut warrior.spot)).or(state.strays.get_mut(id))
}

fn remove(play: &mut Play, id: &PieceId) {
    if play.state.soldiers.contains_key(id) {
        stray_horse::pass_reins(play.state, id);
        play.state.remove_soldier(id, Fate::Killed);
        mounted::let_horses_go(play, id);
    } else if let Some(warrior) = play.state.warriors.remove(id) {
        play.state.warriors_killed += 1;
        if warrior.kind == Kind::CrazyHorse {
            crazy_horse::mourn(play);
        }
    } else if let Some(man) = owner(id, BARRICADE) {
        play.state.barricades.remove(&man);
    } else if let Some(man) = owner(id, HORSE) {
        play.state.change(&man, |soldier| soldier.horse = None);
    } else {
        play.state.strays.remove(id);
    }
}
