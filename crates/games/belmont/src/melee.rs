//! `belmont.melee`: who loses, and what becomes of them.

use sandtable_rules::kit::stock::Trapped;

use crate::*;

/// Takes the hits of every melee, and sends the losers back.
pub(crate) fn settle(board: &Board, battle: &mut Battle, cx: &mut Context) {
    let before = battle.clone();
    let field = before.on(board);
    for melee in field.melees() {
        let units_of = |army| melee.iter().filter(move |unit| unit.side == army);
        let suffered = |army| units_of(army).map(|unit| unit.condition.hits).sum::<u32>();
        let loser = leader(suffered);
        let verdict = match loser {
            Some(army) => {
                let (winners, most) = (army.enemy(), counted(suffered(army), "hit"));
                format!("{} win the melee by {most} to {}", winners.name(), suffered(winners))
            }
            None => format!("the melee is even, at {} each", counted(suffered(Army::British), "hit")),
        };
        let [british, french] = [Army::British, Army::French].map(|army| all_of(units_of(army).map(|unit| &unit.name)));
        let event = Event::new("melee", capitalised(&format!("{british} against {french}: {verdict}.")));
        cx.tell(Event { side: loser.map(|army| army.enemy().id()), ..event.rule(rule::MELEE) });

        melee.iter().for_each(|unit| morale::take_hits(board, battle, unit.no, cx));
        for &unit in loser.into_iter().flat_map(units_of) {
            if battle.pieces[unit.no].fate.is_some() {
                continue;
            }
            let threat = mean(field.contacts(unit).map(|enemy| enemy.base.centre));
            match battle.fall_back(board, unit.no, threat, cx) {
                Ok(()) => {}
                Err(Trapped::ByTheEdge) => morale::remove(board, battle, unit.no, Fate::Fled, cx),
                Err(Trapped::WithNoRoom) => morale::remove(board, battle, unit.no, Fate::Captured, cx),
            }
        }
    }
    // The umpire may have parted a unit from its enemy since the dice were rolled.
    for unit in field.units().filter(|unit| !field.is_in_melee(*unit)) {
        morale::take_hits(board, battle, unit.no, cx);
    }
    battle.end_melees(board, cx);
}
