//! `laststand.sequence`: the sequence of play, and the one point in it at which the players are asked.

use sandtable_api::Event;

use super::plan::{Plan, Tasks};
use super::setup::Setup;
use super::state::State;
use super::{
    Cavalry, Play, advance, end, event_table, fire, melee, morale, mounted, movement, rule, snipers, spirit,
    standing_orders, stray_horse,
};
use sandtable_rules::engine::Ask;
use sandtable_rules::prose::counted;

/// The phase in which a game waits.
pub(super) const PHASE: &str = "cavalry";

pub(super) fn start(play: &mut Play) {
    open_turn(play);
    run_on_unasked(play);
}

/// Plays on from the cavalry phase, with every seat's orders.
pub(super) fn resume(play: &mut Play, plan: Plan) {
    standing_orders::give(play, plan.standing);
    finish_turn(play, plan.tasks);
    run_on_unasked(play);
}

pub(super) fn ask(setup: &Setup, state: &State) -> Ask<Cavalry> {
    let text = format!("Move or fire for turn {}. A figure with no order follows its standing order.", state.turn);
    Ask::commanders(Cavalry, "orders", text, standing_orders::awaiting_orders(state).map(|id| setup.company_id(id)))
}

fn run_on_unasked(play: &mut Play) {
    while !end::is_over(play.state) && standing_orders::awaiting_orders(play.state).next().is_none() {
        finish_turn(play, Tasks::new());
    }
}

fn open_turn(play: &mut Play) {
    play.state.turn += 1;
    let State { turn, soldiers, warriors, .. } = &*play.state;
    let (men, warriors) = (counted(soldiers.len() as u32, "soldier"), counted(warriors.len() as u32, "warrior"));
    let text = format!("Turn {turn}: {men} and {warriors} on the field.");
    play.cx.tell(Event { turn: Some(*turn), ..Event::new("turn", text).rule(rule::SEQUENCE) });
    event_table::roll(play);
    standing_orders::review(play);
}

fn finish_turn(play: &mut Play, ordered: Tasks) {
    let fired = cavalry_phase(play, ordered);
    if !end::is_over(play.state) {
        warrior_phase(play, fired);
        melee::fight(play);
    }
    if !end::is_over(play.state) {
        open_turn(play);
    }
}

/// Gives whether anyone fired.
fn cavalry_phase(play: &mut Play, ordered: Tasks) -> bool {
    morale::test(play);
    let tasks = standing_orders::complete(play.ground, play.setup, play.state, ordered);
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
