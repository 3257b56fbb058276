//! Hand-to-hand fighting, after each side's move (`sanjuan.melee`).

use sandtable_api::Modifier;
use sandtable_api::sanjuan::Rank;
use sandtable_rules::engine::Side as _;

use super::event::Event;
use super::field::{Field, Figure};
use super::forces::{Army, Kind};
use super::state::State;
use super::{Board, Context, rule};
use sandtable_rules::engine::{Throw, applying, net};

/// Each figure of the side that moved, in id order, fights on until it falls or has nobody left to fight.
pub(super) fn fight(board: &Board, state: &mut State, mover: Army, cx: &mut Context) {
    let attackers: Vec<Figure> = state.on(board).army(mover).collect();
    for attacker in attackers {
        while let Some(defender) = opponent(state.on(board), &attacker) {
            let attacker_wins = duel(&attacker, &defender, cx);
            let (winner, loser) = if attacker_wins { (attacker, defender) } else { (defender, attacker) };
            state[loser.no].kill();
            cx.tell(Event::Slain { winner: winner.no, loser: loser.no, at: loser.base.centre });
            if !attacker_wins {
                break;
            }
        }
    }
}

/// The first enemy in id order whom a figure touches, or meets at the walls of the blockhouse.
pub(super) fn opponent(field: Field, figure: &Figure) -> Option<Figure> {
    let walls = field.setup.blockhouse.base;
    let reach = |figure: &Figure| if figure.in_blockhouse { walls } else { figure.base };
    field.army(figure.side.enemy()).find(|enemy| reach(figure).touches(&reach(enemy)))
}

/// Whether the first wins. Ties are rolled again.
fn duel(first: &Figure, second: &Figure, cx: &mut Context) -> bool {
    let blow = |fighter: &Figure, enemy: &Figure| {
        (Throw::d6(rule::MELEE, 1).modified(modifiers(fighter)), Event::Fights { fighter: fighter.no, enemy: enemy.no })
    };
    loop {
        let margin = cx.contest(blow(first, second), blow(second, first));
        if margin != 0 {
            return margin > 0;
        }
    }
}

pub(super) fn modifiers(figure: &Figure) -> Vec<Modifier> {
    let table = [
        (figure.kind == Kind::Soldier(Rank::Officer), "officer", 1),
        (figure.kind == Kind::Soldier(Rank::FlagBearer), "flag_bearer", 1),
        (figure.in_blockhouse, "blockhouse", 1),
        (figure.pinned, "pinned", -1),
    ];
    applying(table).collect()
}

pub(super) fn chance_of_winning(first: &Figure, second: &Figure) -> f64 {
    let edge = net(&modifiers(first)) - net(&modifiers(second));
    let margins = || (1..=6).flat_map(|own| (1..=6).map(move |other| own + edge - other));
    margins().filter(|margin| *margin > 0).count() as f64 / margins().filter(|margin| *margin != 0).count() as f64
}
