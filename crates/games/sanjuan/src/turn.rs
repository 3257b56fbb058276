//! The sequence of play (`sanjuan.sequence`), and who is asked in each phase.

use super::check::Plan;
use super::event::Event;
use super::field::{Field, Figure};
use super::forces::{Army, BATTERY_FORMATION};
use super::sight::Sight;
use super::state::{Phase, State};
use super::{Board, Context, artillery, deploy, fire, melee, movement, pin, sight, victory};
use sandtable_rules::engine::{Ask, Side, Status};

/// Plays the present phase, and then any in which nobody has a choice.
pub(super) fn play(board: &Board, state: &mut State, plan: Plan, cx: &mut Context) {
    state.phase = play_phase(board, state, &plan, cx);
    while state.phase != Phase::Over && asks(state.on(board)).is_empty() {
        state.phase = play_phase(board, state, &Plan::default(), cx);
    }
}

/// Gives the phase that follows.
fn play_phase(board: &Board, state: &mut State, plan: &Plan, cx: &mut Context) -> Phase {
    match state.phase {
        Phase::Deploy => {
            deploy::deploy(board, state, &plan.deployments, cx);
            begin_turn(board, state, cx)
        }
        Phase::AmericanMove => {
            movement::move_side(board, state, Army::American, &plan.marches, cx);
            sight::note_trenches_reached(board, state, cx);
            melee::fight(board, state, Army::American, cx);
            Phase::SpanishMove
        }
        Phase::SpanishMove => {
            movement::move_side(board, state, Army::Spanish, &plan.marches, cx);
            melee::fight(board, state, Army::Spanish, cx);
            pin::stand_up(board, state, Army::American, cx);
            Phase::SpanishFire
        }
        Phase::SpanishFire => {
            fire::fire(board, state, Army::Spanish, &plan.aims, cx);
            pin::stand_up(board, state, Army::Spanish, cx);
            Phase::Artillery
        }
        Phase::Artillery => {
            artillery::shell(board, state, plan.marks.as_deref(), cx);
            Phase::AmericanFire
        }
        Phase::AmericanFire => {
            fire::fire(board, state, Army::American, &plan.aims, cx);
            end_turn(board, state, cx)
        }
        Phase::Over => Phase::Over,
    }
}

fn begin_turn(board: &Board, state: &mut State, cx: &mut Context) -> Phase {
    state.turn += 1;
    state.figures.iter_mut().for_each(|figure| figure.moved = false);
    cx.tell(Event::Turn(state.turn));
    deploy::bring_on_gatlings(board, state, cx);
    Phase::AmericanMove
}

fn end_turn(board: &Board, state: &mut State, cx: &mut Context) -> Phase {
    let field = state.on(board);
    let hills = board.setup.hills.iter().enumerate();
    cx.tell(Event::TurnEnds {
        turn: state.turn,
        americans: field.army(Army::American).count(),
        spanish: field.army(Army::Spanish).count(),
        taken: hills.filter(|(_, hill)| victory::is_taken(field, hill)).map(|(index, _)| index).collect(),
    });
    if victory::is_decided(field) { Phase::Over } else { begin_turn(board, state, cx) }
}

pub(super) fn status(field: Field) -> Status<Army> {
    if field.state.phase == Phase::Over { Status::Over(victory::result(field)) } else { Status::Deciding(asks(field)) }
}

fn asks(field: Field) -> Vec<Ask<Army>> {
    let (turn, phase) = (field.state.turn, field.state.phase);
    let ask = |side, kind, text: String, has_a_choice: &dyn Fn(&Figure) -> bool| {
        let (forces, mut able) = (field.forces(), Vec::new());
        for unit in forces.units_of(side) {
            let figures: Vec<Figure> = field.unit(unit).collect();
            let mut figures = figures.into_iter().filter(has_a_choice);
            let ends = figures.next().into_iter().chain(figures.next_back());
            able.extend(ends.map(|figure| (forces[figure.no].id.clone(), forces[unit].id.clone())));
        }
        (!able.is_empty()).then(|| Ask::owners(side, kind, text, able))
    };
    if let Some(side) = phase.mover() {
        let text = format!("Turn {turn}: move or charge. Figures that stay may fire.");
        return ask(side, "move", text, &|figure| !figure.pinned).into_iter().collect();
    }
    if let Some(side) = phase.firer() {
        let text = format!("Turn {turn}: choose targets. Figures with no order fire at the nearest enemy unit.");
        let sight = Sight::new(field);
        let has_a_shot = |figure: &Figure| {
            fire::can_fire(field, figure) && field.forces().units_of(side.enemy()).any(|unit| sight.sees(*figure, unit))
        };
        return ask(side, "fire", text, &has_a_shot).into_iter().collect();
    }
    match phase {
        Phase::Deploy => {
            let text = "Place your units, or send no orders to start as they stand.";
            Army::ALL.iter().filter_map(|side| ask(*side, "deploy", text.into(), &|_| true)).collect()
        }
        Phase::Artillery if field.army(Army::American).next().is_some() => {
            let text = format!("Turn {turn}: aim three shells. With no order they go at the thickest crowds.");
            let battery = sandtable_api::FormationId::from(BATTERY_FORMATION);
            vec![Ask::commanders(Army::Spanish, "artillery", text, [battery])]
        }
        _ => Vec::new(),
    }
}
