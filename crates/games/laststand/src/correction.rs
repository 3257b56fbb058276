//! `laststand.correction`: the umpire moves a figure or a horse, or takes it off the table.

use sandtable_rules::engine::ensure_room;

use crate::state::{BARRICADE, HORSE};
use crate::*;

pub(crate) fn correct(play: &mut Play, id: &PieceId, change: Change) -> Result<(), CorrectionError> {
    let Change::Place(base) = change else {
        remove(play, id);
        return Ok(());
    };
    let (state, most) = (&mut *play.state, play.params.max_opponents);
    let is_figure = state.base_of(id).is_some();
    ensure_room(play.ground, id, &base, state.soldier_bases().chain(state.warrior_bases()).filter(|_| is_figure))?;
    if let Some(spot) = spot_of(state, id) {
        *spot = base.into();
    }
    if state.opponents(id).iter().chain([id]).any(|fighter| state.opponents(fighter).len() > most) {
        let why = format!("would make more than {most} against one. Choose a point out of that fight.");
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
        wounds::kill_soldier(play, id);
    } else if play.state.warriors.contains_key(id) {
        wounds::kill_warrior(play, id);
    } else if let Some(man) = owner(id, BARRICADE) {
        play.state.barricades.remove(&man);
    } else if let Some(man) = owner(id, HORSE) {
        play.state.change(&man, |soldier| soldier.horse = None);
    } else {
        play.state.strays.remove(id);
    }
}
