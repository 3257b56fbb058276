//! `laststand.sequence`: the sequence of play, and the one point in it at which the players are asked.

use crate::*;

/// What every procedure of a turn works with.
pub(crate) struct Play<'a, 'dice> {
    pub(crate) ground: &'a Ground,
    pub(crate) setup: &'a Setup,
    pub(crate) params: &'a Params,
    pub(crate) state: &'a mut State,
    pub(crate) cx: &'a mut Context<'dice>,
}

impl<'a, 'dice> Play<'a, 'dice> {
    pub(crate) fn new(Board { ground, setup }: &'a Board, state: &'a mut State, cx: &'a mut Context<'dice>) -> Self {
        Self { ground, setup, params: &setup.params, state, cx }
    }

    pub(crate) fn field(&self) -> Field<'_> {
        Field { ground: self.ground, setup: self.setup, state: self.state }
    }
}

pub(crate) fn status(setup: &Setup, state: &State) -> Status<Army> {
    if victory::is_over(state) {
        return Status::Over(victory::result(state));
    }
    let due = state.men(|id, soldier| soldier.standing.until_turn.is_none() && state.is_free(id));
    let text = format!("Move or fire for turn {}. A figure with no order follows its standing order.", state.turn);
    Status::Deciding(vec![Ask::commanders(Cavalry, "orders", text, due.iter().map(|id| setup.company_id(id)))])
}

pub(crate) fn begin(play: &mut Play) {
    play.state.turn += 1;
    let State { turn, soldiers, warriors, .. } = &*play.state;
    let (men, warriors) = (counted(soldiers.len() as u32, "soldier"), counted(warriors.len() as u32, "warrior"));
    let text = format!("Turn {turn}: {men} and {warriors} on the field.");
    play.cx.tell(Event { turn: Some(*turn), ..Event::new("turn", text).rule(rule::SEQUENCE) });
    event_table::roll(play);
    standing_orders::review(play);
}

/// Plays on from the cavalry phase, with every seat's orders.
pub(crate) fn finish(play: &mut Play, plan: Plan) {
    standing_orders::give(play, plan.standing);
    let fired = cavalry_phase(play, plan.tasks);
    if !victory::is_over(play.state) {
        warrior_phase(play, fired);
        melee::fight(play);
    }
    if !victory::is_over(play.state) {
        begin(play);
    }
}

/// Gives whether anyone fired.
fn cavalry_phase(play: &mut Play, ordered: Tasks) -> bool {
    morale::test(play);
    let tasks = standing_orders::complete(play.field(), ordered);
    mounted::before_moving(play, &tasks);
    let fired = fire::volley(play, &tasks);
    movement::march(play, &tasks);
    mounted::dismount(play, &tasks);
    stray_horse::try_to_mount(play, &tasks);
    morale::flee(play);
    fired
}

fn warrior_phase(play: &mut Play, under_fire: bool) {
    snipers::leave_cover(play);
    if under_fire {
        spirit::test_under_fire(play);
    }
    advance::close_in(play);
    stray_horse::gallop(play);
    snipers::snipe(play);
}
