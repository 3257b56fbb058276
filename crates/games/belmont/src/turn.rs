//! `belmont.sequence`: the sequence of play, and the points in it at which a player is asked.

use super::event::Event;
use super::field::Field;
use super::plan::Plan;
use super::state::{Phase, State};
use super::victory::{self, Ending};
use super::{Belmont, commander, deck, melee, morale, movement, prompt};
use sandtable_rules::engine::Side as _;
use sandtable_rules::engine::{Board, Context};

/// Plays the present phase by `plan`, and then every phase in which nobody has anything to decide.
pub(super) fn play(board: &Board<Belmont>, state: &mut State, mut plan: Plan, cx: &mut Context<Event>) {
    commander::take_standing_orders(board, &mut state.battle, &plan, cx);
    loop {
        let next = play_phase(board, state, std::mem::take(&mut plan), cx);
        state.battle.phase = victory::collapse(Field::new(board, &state.battle)).map_or(next, Phase::Over);
        if matches!(state.battle.phase, Phase::Over(_)) || !prompt::asks(Field::new(board, &state.battle)).is_empty() {
            return;
        }
    }
}

/// Gives the phase that follows.
fn play_phase(board: &Board<Belmont>, state: &mut State, plan: Plan, cx: &mut Context<Event>) -> Phase {
    let State { battle, marches } = state;
    match battle.phase {
        Phase::Card if battle.turn == board.setup.cards => Phase::Over(Ending::CardsRanOut),
        Phase::Card => {
            let Some(favoured) = deck::turn_card(board, battle, cx) else { return Phase::Card };
            battle.first = favoured;
            Phase::Initiative
        }
        Phase::Initiative => {
            deck::settle_initiative(board, battle, plan.first, cx);
            Phase::Orders
        }
        Phase::Orders => {
            for volley in Field::new(board, battle).volleys(&plan.aims) {
                volley.roll(battle, cx);
            }
            *marches = plan.marches;
            Phase::ShootingHits
        }
        Phase::ShootingHits => {
            commander::intervene(board, battle, &plan, cx);
            for unit in 0..battle.pieces.len() {
                morale::take_hits(board, battle, unit, cx);
            }
            Phase::Movement
        }
        Phase::Movement => {
            for event in Event::of_moves(board, movement::march(board, battle, &std::mem::take(marches))) {
                cx.tell(event);
            }
            for blows in Field::new(board, battle).fighting() {
                blows.roll(battle, cx);
            }
            Phase::MeleeHits
        }
        Phase::MeleeHits => {
            commander::intervene(board, battle, &plan, cx);
            melee::settle(board, battle, cx);
            battle.active = battle.active.enemy();
            if battle.active == battle.first { Phase::Card } else { Phase::Orders }
        }
        over @ Phase::Over(_) => over,
    }
}
