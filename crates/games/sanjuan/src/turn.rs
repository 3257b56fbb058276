//! The sequence of play (`sanjuan.sequence`), and who is asked in each phase.

use crate::sight::LinesOfFire;
use crate::units::BATTERY_FORMATION;
use crate::*;

/// Gives the phase that follows.
pub(crate) fn play_phase(board: &Board, battle: &mut Battle, plan: Plan, cx: &mut Context) -> Phase {
    match battle.phase {
        Phase::Deploy => {
            deploy::deploy(board, battle, &plan.deployments, cx);
            begin_turn(board, battle, cx)
        }
        Phase::AmericanMove => {
            movement::move_side(board, battle, Army::American, &plan.marches, cx);
            sight::note_trenches_reached(board, battle, cx);
            melee::fight(board, battle, Army::American, cx);
            Phase::SpanishMove
        }
        Phase::SpanishMove => {
            movement::move_side(board, battle, Army::Spanish, &plan.marches, cx);
            melee::fight(board, battle, Army::Spanish, cx);
            stand_up(board, battle, Army::American, cx);
            Phase::SpanishFire
        }
        Phase::SpanishFire => {
            fire::fire(board, battle, Army::Spanish, &plan.aims, cx);
            stand_up(board, battle, Army::Spanish, cx);
            Phase::Artillery
        }
        Phase::Artillery => {
            artillery::shell(board, battle, plan.marks, cx);
            Phase::AmericanFire
        }
        Phase::AmericanFire => {
            fire::fire(board, battle, Army::American, &plan.aims, cx);
            cx.tell(victory::standing(battle.on(board)));
            if victory::is_decided(battle.on(board)) { Phase::Over } else { begin_turn(board, battle, cx) }
        }
        Phase::Over => Phase::Over,
    }
}

fn begin_turn(board: &Board, battle: &mut Battle, cx: &mut Context) -> Phase {
    battle.begin_turn(board.setup.params.last_turn, cx);
    battle.pieces.iter_mut().for_each(|figure| figure.condition.moved = false);
    if battle.turn == board.setup.params.gatling_turn {
        deploy::bring_on_gatlings(board, battle, cx);
    }
    Phase::AmericanMove
}

/// `sanjuan.pin`: a pinned figure misses one move and one fire phase, so a side's pins all end together.
///
/// Americans are pinned just before they would fire, and miss their move last. They stand once that turn's melees are
/// over. The Spanish are pinned after they have fired, and stand once they have missed their next fire.
fn stand_up(board: &Board, battle: &mut Battle, side: Army, cx: &mut Context) {
    let own = battle.pieces.iter_mut().enumerate().filter(|(no, _)| board.setup.forces[*no].side == side);
    let count = own.map(|(_, figure)| u32::from(std::mem::take(&mut figure.condition.pinned))).sum();
    if count > 0 {
        let text = format!("{} get {} back up.", capitalised(side.name()), counted(count, "pinned figure"));
        cx.tell(Event { side: Some(side.id()), ..Event::new("stand", text).rule(rule::PIN).count(count) });
    }
}

pub(crate) fn status(field: Field) -> Status<Army> {
    let turn = field.battle.turn;
    let ask = |side, kind, text: &str, has_a_choice: &dyn Fn(&Piece) -> bool| {
        let ends = |unit| {
            let mut able = field.members(unit).filter(has_a_choice);
            able.next().into_iter().chain(able.next_back())
        };
        let able = field.unit_numbers(side).flat_map(ends);
        let able: Vec<_> = able.map(|figure| (figure.id.clone(), figure.formation.clone())).collect();
        Vec::from_iter((!able.is_empty()).then(|| Ask::owners(side, kind, text, able)))
    };
    let ask_to_move = |side| {
        let text = format!("Turn {turn}: move or charge. Figures that stay may fire.");
        ask(side, "move", &text, &|figure| !figure.condition.pinned)
    };
    let ask_to_fire = |side: Army| {
        let text = format!("Turn {turn}: choose targets. Figures with no order fire at the nearest enemy unit.");
        let lines = LinesOfFire::new(field);
        let has_a_target = |figure: Piece| field.unit_numbers(side.enemy()).any(|unit| lines.sees(figure, unit));
        ask(side, "fire", &text, &|&figure| fire::can_fire(figure) && has_a_target(figure))
    };
    Status::Deciding(match field.battle.phase {
        Phase::Deploy => {
            let text = "Place your units, or send no orders to start as they stand.";
            Army::ALL.iter().flat_map(|&side| ask(side, "deploy", text, &|_| true)).collect()
        }
        Phase::AmericanMove => ask_to_move(Army::American),
        Phase::SpanishMove => ask_to_move(Army::Spanish),
        Phase::SpanishFire => ask_to_fire(Army::Spanish),
        Phase::Artillery if field.army(Army::American).next().is_none() => Vec::new(),
        Phase::Artillery => {
            let shells = counted(field.params.shells as u32, "shell");
            let text = format!("Turn {turn}: aim {shells}. With no order they go at the thickest crowds.");
            vec![Ask::commanders(Army::Spanish, "artillery", text, [FormationId::from(BATTERY_FORMATION)])]
        }
        Phase::AmericanFire => ask_to_fire(Army::American),
        Phase::Over => return Status::Over(victory::result(field)),
    })
}
