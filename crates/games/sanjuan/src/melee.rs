//! Hand-to-hand fighting, after each side's move (`sanjuan.melee`).

use crate::*;

/// Each figure of the side that moved, in id order, fights on until it falls or has nobody left to fight.
pub(crate) fn fight(board: &Board, battle: &mut Battle, mover: Army, cx: &mut Context) {
    let before = battle.clone();
    let field = before.on(board);
    let mut defenders: Vec<Piece> = field.army(mover.enemy()).collect();
    for attacker in field.army(mover) {
        while let Some(defender) = opponent(field, attacker, defenders.iter().copied()) {
            let attacker_wins = duel(field, attacker, defender, cx);
            let (winner, loser) = if attacker_wins { (attacker, defender) } else { (defender, attacker) };
            casualties::kill(board, battle, loser.no);
            let deed = format!("kills {} hand to hand {}.", loser.name, field.ground.whereabouts(loser.base.centre));
            cx.tell(winner.does("melee", rule::MELEE, deed).target(&loser.id).point(loser.base.centre));
            if !attacker_wins {
                break;
            }
            defenders.retain(|each| each.no != defender.no);
        }
    }
}

/// The first of `enemies` whom a figure touches, or meets at the walls of the blockhouse.
fn opponent<'a>(field: Field, figure: Piece, mut enemies: impl Iterator<Item = Piece<'a>>) -> Option<Piece<'a>> {
    let own = field.front(figure);
    enemies.find(|&enemy| own.touches(&field.front(enemy)))
}

/// Whether the first wins. Ties are rolled again.
fn duel(field: Field, first: Piece, second: Piece, cx: &mut Context) -> bool {
    let blow = |fighter: Piece, enemy: Piece| {
        (throw(field, fighter), fighter.does("roll", rule::MELEE, format!("fights {}", enemy.name)).target(&enemy.id))
    };
    loop {
        let margin = cx.contest(blow(first, second), blow(second, first));
        if margin != 0 {
            return margin > 0;
        }
    }
}

fn throw(field: Field, figure: Piece) -> Throw {
    Throw::d6(rule::MELEE, 1).modified(applying([
        (figure.traits.rank == Some(Rank::Officer), "officer", field.params.rank_bonus),
        (figure.traits.rank == Some(Rank::FlagBearer), "flag_bearer", field.params.rank_bonus),
        (field.is_indoors(figure), "blockhouse", field.params.blockhouse_bonus),
        (figure.condition.pinned, "pinned", -field.params.pinned_penalty),
    ]))
}

/// Of winning the first fight that a figure faces where it stands.
pub(crate) fn odds(field: Field, attacker: Piece) -> Option<Odds> {
    let defender = opponent(field, attacker, field.army(attacker.side.enemy()))?;
    let own = throw(field, attacker);
    Some(Odds {
        piece: attacker.id.clone(),
        target: Some(defender.id.clone()),
        rule: rule::MELEE.into(),
        text: format!("{} beats {} hand to hand.", attacker.name, defender.name),
        chance: Some(own.chance_to_beat(&throw(field, defender))),
        modifiers: own.modifiers,
        expected: None,
    })
}
