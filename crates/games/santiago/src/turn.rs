//! `santiago.sequence`: the Spanish move and fire, then the Americans move and fire.

use super::check::Plan;
use super::event::Event;
use super::gunnery::{self, Gunnery, PERIOD_SECONDS};
use super::sea::{Sea, Vessel};
use super::setup::Navy;
use super::state::{Battle, Phase, Ship, State};
use super::{Santiago, fire, movement, scuttle, victory};
use sandtable_rules::engine::Side as _;
use sandtable_rules::engine::{Ask, Board, Context, Options, Status};

pub(super) fn start(board: &Board<Santiago>, options: &Options, cx: &mut Context<Event>) -> State {
    let ships = board.setup.ships.iter().map(Ship::new).collect();
    let battle = Battle { gunnery: Gunnery::chosen(options), turn: 0, side: Navy::Spanish, phase: Phase::Move, ships };
    let mut state = State { battle, potatoes: fire::issue_potatoes(board, cx) };
    begin_half(board, &mut state.battle, Navy::Spanish, cx);
    state
}

pub(super) fn play(board: &Board<Santiago>, state: &mut State, mut plan: Plan, cx: &mut Context<Event>) {
    if state.battle.phase == Phase::Move {
        return move_phase(board, &mut state.battle, &plan, cx);
    }
    // Ships fire in their own order, whoever answered first.
    plan.salvoes.sort_by_key(|salvo| salvo.ship);
    for salvo in &plan.salvoes {
        fire::shoot(board, state, salvo, cx);
    }
    if state.battle.phase == Phase::Salvo {
        end_half(board, &mut state.battle, cx);
    }
}

fn begin_half(board: &Board<Santiago>, battle: &mut Battle, side: Navy, cx: &mut Context<Event>) {
    if side == Navy::Spanish {
        battle.turn += 1;
        cx.tell(Event::Turn(battle.turn));
    }
    (battle.side, battle.phase) = (side, Phase::Move);
    movement::arrive(board, battle, cx);
}

fn move_phase(board: &Board<Santiago>, battle: &mut Battle, plan: &Plan, cx: &mut Context<Event>) {
    for &ship in &plan.scuttles {
        scuttle::declare(battle, ship, cx);
    }
    movement::sail(board, battle, &plan.moves, cx);
    scuttle::settle(board, battle, cx);
    if battle.side == Navy::Spanish {
        victory::strike_colours(board, battle, cx);
    }
    if gunners(board, battle).is_empty() {
        end_half(board, battle, cx);
    } else {
        gunnery::open_period(board, battle, cx);
    }
}

pub(super) fn end_half(board: &Board<Santiago>, battle: &mut Battle, cx: &mut Context<Event>) {
    gunnery::close_period(board, battle, cx);
    let is_last = battle.side == Navy::American && battle.turn == board.setup.last_turn;
    if is_last || victory::is_decided(board, battle) {
        victory::end_game(board, battle, cx);
    } else {
        begin_half(board, battle, battle.side.enemy(), cx);
    }
}

/// The ships with a line of fire. One with no pellets is among them, or being passed over would give it away.
fn gunners<'a>(board: &'a Board<Santiago>, battle: &'a Battle) -> Vec<Vessel<'a>> {
    let sea = Sea::new(board, &battle.ships);
    let has_a_target =
        |&firer: &Vessel| sea.in_action(battle.side.enemy()).any(|enemy| sea.obstruction(firer, enemy).is_none());
    sea.in_action(battle.side).filter(has_a_target).collect()
}

fn deciders<'a>(board: &'a Board<Santiago>, battle: &'a Battle) -> Vec<Vessel<'a>> {
    match battle.phase {
        Phase::Move => Sea::new(board, &battle.ships).in_action(battle.side).collect(),
        Phase::Salvo | Phase::Live { .. } => gunners(board, battle),
        Phase::Over => Vec::new(),
    }
}

/// It is given the battle and not the potatoes, so that who is asked cannot depend on them.
pub(super) fn status(board: &Board<Santiago>, battle: &Battle) -> Status<Navy> {
    let asks = |kind, text: String| {
        let formations = deciders(board, battle).into_iter().map(|vessel| vessel.model.formation());
        vec![Ask::commanders(battle.side, kind, text, formations)]
    };
    let turn = battle.turn;
    match battle.phase {
        Phase::Move => Status::Deciding(asks("move", format!("Give each ship its speed and course for turn {turn}."))),
        Phase::Salvo => Status::Deciding(asks("fire", format!("Aim your salvoes for turn {turn}."))),
        Phase::Live { opens_at } => Status::Live {
            asks: asks("fire", format!("Fire at will for {PERIOD_SECONDS} seconds, one shot an order.")),
            opens_at,
            closes_at: gunnery::after(opens_at, PERIOD_SECONDS),
        },
        Phase::Over => Status::Over(victory::result(Sea::new(board, &battle.ships), battle.turn)),
    }
}
