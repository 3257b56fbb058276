//! `laststand.move`: how far a cavalryman goes, and where he may end.

use crate::mover::Mover;
use crate::setup::Party;
use crate::*;

type Goals = BTreeMap<PieceId, Point>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gait {
    /// D6", less 1" a wound.
    OnFoot,
    /// D6": mounting, dismounting, or with two on one horse.
    Trot,
    /// 2D6".
    Gallop,
}

impl Gait {
    pub(crate) fn of(state: &State, id: &PieceId, deed: &Deed) -> Self {
        match (deed, &state.soldiers[id].horse) {
            (Deed::Dismount | Deed::Remount, Some(_)) => Self::Trot,
            (_, None | Some(Horse::Held { .. })) => Self::OnFoot,
            _ if stray_horse::man_behind(state, id).is_some() => Self::Trot,
            _ => Self::Gallop,
        }
    }

    fn dice(self) -> u32 {
        if self == Self::Gallop { 2 } else { 1 }
    }

    pub(crate) fn throw(self, men: usize) -> Throw {
        Throw::d6(rule::MOVE, self.dice() * men as u32).read_singly()
    }

    /// How far a roll takes a man with some wounds.
    pub(crate) fn reach(self, roll: u32, wounds: u32) -> Length {
        Length::inches(if self == Self::OnFoot { roll.saturating_sub(wounds) } else { roll } as i32)
    }

    pub(crate) fn best_reach(self, wounds: u32) -> Length {
        self.reach(self.dice() * 6, wounds)
    }
}

/// The farthest from the hill that a figure may end a move, if it is bound to make for the hill.
pub(crate) fn tether(Field { ground, setup, state }: Field, id: &PieceId) -> Option<Length> {
    let soldier = state.soldiers.get(id)?;
    let is_bound = setup.company(id)?.makes_for_hill && soldier.fleeing.is_none() && !soldier.is_on_stray();
    is_bound.then(|| setup.hill.distance_from(ground, soldier.spot.at)).filter(|distance| *distance > Length::ZERO)
}

/// Where a figure would stop on its way to `goal`.
pub(crate) fn end_of_move(field: Field, id: &PieceId, goal: Point, reach: Length) -> Base {
    let tether = tether(field, id);
    let allowed = |point| tether.is_none_or(|most| field.setup.hill.distance_from(field.ground, point) <= most);
    Mover::new(field, id, field.state.soldiers[id].spot.base(), reach).toward(goal, allowed)
}

/// Moves every figure that has somewhere to go, company by company.
pub(crate) fn march(play: &mut Play, tasks: &Tasks) {
    let mut by_gait: BTreeMap<Gait, Goals> = BTreeMap::new();
    for (id, task) in tasks.iter().filter(|(id, _)| play.state.soldiers.contains_key(*id)) {
        if let Some(goal) = task.goal {
            by_gait.entry(Gait::of(play.state, id, &task.deed)).or_default().insert(id.clone(), goal);
        }
    }
    for (gait, goals) in by_gait {
        for party in play.setup.parties(goals.keys()) {
            let verbs = if gait == Gait::OnFoot { ["moves", "move"] } else { ["rides", "ride"] };
            go(play, &party, gait, &goals, verbs);
        }
        for (id, goal) in &goals {
            stray_horse::ride_off(play, id, *goal);
        }
    }
}

/// Rolls for each figure of a party, and moves it toward its goal.
pub(crate) fn go(play: &mut Play, party: &Party, gait: Gait, goals: &Goals, [one, several]: [&str; 2]) {
    let throw = gait.throw(party.members.len());
    let each = if gait == Gait::Gallop { ", two dice a man" } else { "" };
    let lead = Event::new("roll", format!("{} for distance{each}", party.does("rolls", "roll")));
    let dice = play.cx.roll(throw, lead, |thrown| Reading::new(thrown.dice.clone(), "inches", ""));

    let mut moves = Vec::new();
    for (id, dice) in party.members.iter().zip(dice.chunks(gait.dice() as usize)) {
        let soldier = &play.state.soldiers[id];
        let (from, reach) = (soldier.spot.at, gait.reach(dice.iter().sum(), soldier.wounds));
        let end = end_of_move(play.field(), id, goals[id], reach);
        play.state.change(id, |soldier| soldier.spot = end.into());
        if end.centre != from {
            moves.push(Move { piece: id.clone(), path: vec![from, end.centre] });
            moves.extend(stray_horse::carry_man_behind(play, id));
        }
    }
    let text = if moves.is_empty() {
        format!("{} no headway.", party.does("makes", "make"))
    } else {
        format!("{} {}.", party.does(one, several), heading(play, party, goals))
    };
    play.cx.tell(Event::new("move", text).rule(rule::MOVE).moves(moves));
}

fn heading(play: &Play, party: &Party, goals: &Goals) -> String {
    let (hill, goal) = (&play.setup.hill, mean(party.members.iter().map(|id| goals[id])));
    if party.members.iter().any(|id| play.state.is_in_melee(id)) {
        "into a melee".into()
    } else if party.members.iter().all(|id| play.ground.edges_at(goals[id]).next().is_some()) {
        "for the edge of the field".into()
    } else if party.members.iter().all(|id| play.field().is_on_hill(id)) {
        format!("over {}", hill.name)
    } else if hill.covers(play.ground, goal) {
        format!("toward {}", hill.name)
    } else {
        play.ground.nearest_place(goal).map_or_else(|| "on".into(), |place| format!("toward {}", place.name))
    }
}
