//! `santiago.sequence`: the Spanish move and fire, then the Americans move and fire.

use crate::gunnery::Gunnery;
use crate::state::Progress;
use crate::*;

pub(crate) fn start(board: &Board, options: &Options, cx: &mut Context) -> State {
    let progress = Progress { gunnery: Gunnery::chosen(options), side: Navy::Spanish };
    let mut battle = Battle::new(board, Phase::Move, progress);
    for (no, ship) in battle.pieces.iter_mut().enumerate() {
        let traits = &board.setup.forces[no].traits;
        (ship.condition.speed, ship.fate) = (traits.start_speed, traits.arrives.map(|_| Fate::Waiting));
    }
    let potatoes = fire::issue_potatoes(battle.on(board), cx);
    begin_half(board, &mut battle, Navy::Spanish, cx);
    State { battle, potatoes }
}

/// It is given the battle and not the potatoes, so that who is asked cannot depend on them.
pub(crate) fn status(field: Field) -> Status<Navy> {
    let (side, turn, seconds) = (field.battle.side, field.battle.turn, field.params.period_seconds);
    let asks = |kind, text: String| {
        let deciders = field.in_action(side).filter(|&ship| field.battle.phase == Phase::Move || can_bear(field, ship));
        vec![Ask::commanders(side, kind, text, deciders.map(|ship| ship.formation.clone()))]
    };
    match field.battle.phase {
        Phase::Move => Status::Deciding(asks("move", format!("Give each ship its speed and course for turn {turn}."))),
        Phase::Salvo => Status::Deciding(asks("fire", format!("Aim your salvoes for turn {turn}."))),
        Phase::Live { opens_at } => Status::Live {
            asks: asks("fire", format!("Fire at will for {seconds} seconds, one shot an order.")),
            opens_at,
            closes_at: gunnery::after(opens_at, seconds),
        },
        Phase::Over => Status::Over(victory::result(field)),
    }
}

/// Whether a ship has a line of fire. One with no pellets is asked too, or being passed over would give it away.
fn can_bear(field: Field, firer: Piece) -> bool {
    field.in_action(firer.side.enemy()).any(|enemy| field.obstruction(firer, enemy).is_none())
}

pub(crate) fn play(board: &Board, state: &mut State, mut plan: Plan, cx: &mut Context) {
    if state.battle.phase == Phase::Move {
        return move_phase(board, &mut state.battle, &plan, cx);
    }
    // Ships fire in their own order, whoever answered first.
    plan.salvoes.sort_by_key(|salvo| salvo.ship);
    plan.salvoes.iter().for_each(|salvo| fire::shoot(board, state, salvo, cx));
    if state.battle.phase == Phase::Salvo {
        end_half(board, &mut state.battle, cx);
    }
}

fn begin_half(board: &Board, battle: &mut Battle, side: Navy, cx: &mut Context) {
    if side == Navy::Spanish {
        battle.begin_turn(board.setup.params.last_turn, cx);
    }
    (battle.side, battle.phase) = (side, Phase::Move);
    movement::arrive(board, battle, cx);
}

fn move_phase(board: &Board, battle: &mut Battle, plan: &Plan, cx: &mut Context) {
    plan.scuttles.iter().for_each(|&no| damage::scuttle(board, battle, no, cx));
    movement::sail(board, battle, plan, cx);
    damage::settle_scuttled(board, battle, cx);
    if battle.side == Navy::Spanish {
        victory::strike_colours(board, battle, cx);
    }
    let field = battle.on(board);
    if field.in_action(battle.side).any(|ship| can_bear(field, ship)) {
        gunnery::open_period(board, battle, cx);
    } else {
        end_half(board, battle, cx);
    }
}

pub(crate) fn end_half(board: &Board, battle: &mut Battle, cx: &mut Context) {
    gunnery::close_period(board, battle, cx);
    let is_last = battle.side == Navy::American && battle.turn == board.setup.params.last_turn;
    if is_last || victory::is_decided(battle.on(board)) {
        victory::end_game(board, battle, cx);
    } else {
        begin_half(board, battle, battle.side.enemy(), cx);
    }
}

/// `santiago.correction`: the umpire moves a ship, or takes it off the table.
pub(crate) fn correct(
    board: &Board,
    battle: &mut Battle,
    id: &PieceId,
    change: Change,
    cx: &mut Context,
) -> Result<(), CorrectionError> {
    let objection = |field: Field, _: Piece, base: &Base| {
        passage::is_ashore(field.ground, base).then_some("would be on land. Put all of it at sea.")
    };
    battle.correct(board, id, change, objection, |_| Fate::Sunk)?;
    if let (Change::Remove, Some(no)) = (change, board.setup.forces.number(id.as_str())) {
        state::retire(&mut battle.pieces[no], Fate::Sunk);
    }
    if victory::is_decided(battle.on(board)) {
        end_half(board, battle, cx);
    }
    Ok(())
}
