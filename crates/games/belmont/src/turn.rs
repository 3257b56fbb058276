//! `belmont.sequence`: the sequence of play, and who is asked at each point in it.

use sandtable_rules::kit::stock::Attack;

use crate::victory::Ending;
use crate::*;

pub(crate) fn status(field: Field) -> Status<Army> {
    let battle = field.battle;
    Status::Deciding(match battle.phase {
        Phase::Card | Phase::Movement => Vec::new(),
        Phase::Initiative => Vec::from_iter(deck::ask_initiative(field)),
        Phase::Orders => {
            let (turn, place) = (battle.turn, if battle.active == battle.first { "first" } else { "second" });
            let advice = "Each unit moves or shoots; one with no order shoots at the nearest enemy.";
            vec![field.ask_for_orders(battle.active, format!("Turn {turn}: you go {place}. {advice}"))]
        }
        Phase::ShootingHits | Phase::MeleeHits => {
            Army::ALL.iter().filter_map(|&army| commander::ask(field, army)).collect()
        }
        Phase::Over(ending) => return Status::Over(victory::result(field, ending)),
    })
}

pub(crate) fn play(board: &Board, state: &mut State, plan: Plan, cx: &mut Context) {
    commander::take_standing_orders(board, &mut state.battle, &plan, cx);
    let next = play_phase(board, state, plan, cx);
    state.battle.phase = victory::collapse(state.battle.on(board)).map_or(next, Phase::Over);
}

/// Gives the phase that follows.
fn play_phase(board: &Board, State { battle, marches }: &mut State, plan: Plan, cx: &mut Context) -> Phase {
    match battle.phase {
        Phase::Card if battle.turn == board.setup.params.cards => Phase::Over(Ending::CardsRanOut),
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
            mark_hits(battle.on(board).volleys(battle.active, &plan.stock), board, battle, cx);
            *marches = plan.stock.marches;
            Phase::ShootingHits
        }
        Phase::ShootingHits => {
            commander::intervene(board, battle, &plan, cx);
            (0..battle.pieces.len()).for_each(|unit| morale::take_hits(board, battle, unit, cx));
            Phase::Movement
        }
        Phase::Movement => {
            battle.march(board, &std::mem::take(marches), cx);
            mark_hits(battle.on(board).fighting(), board, battle, cx);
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

/// The hits are taken once the generals have had their chance.
fn mark_hits(attacks: Vec<Attack>, board: &Board, battle: &mut Battle, cx: &mut Context) {
    for attack in attacks {
        let hits = attack.roll(battle.on(board), cx);
        battle.pieces[attack.target].condition.hits += hits;
    }
}

/// `belmont.correction`: the umpire moves a unit or a general, or takes it off the table.
pub(crate) fn correct(board: &Board, state: &mut State, id: &PieceId, change: Change) -> Result<(), CorrectionError> {
    let State { battle, marches } = state;
    let objection = |field: Field, piece: Piece, base: &Base| {
        let why = "would be on ground that it cannot enter. Put it on a road or in the open.";
        (!field.can_stand(piece, base.centre)).then_some(why)
    };
    battle.correct(board, id, change, objection, |piece| if piece.is_unit() { Fate::Broken } else { Fate::Wounded })?;
    battle.pieces.iter_mut().filter(|piece| piece.fate.is_some()).for_each(|gone| gone.condition.hits = 0);
    battle.forget_spent_charges(board);

    // Moves may be waiting for a general's decision about the shooting.
    let field = battle.on(board);
    marches.retain(|march| field.piece(march.piece).is_on_table() && !field.is_in_melee(field.piece(march.piece)));
    battle.phase = victory::collapse(field).map_or(battle.phase, Phase::Over);
    Ok(())
}
