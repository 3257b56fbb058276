//! `belmont.victory` and `belmont.called`: how a game ends, and who has won.

use crate::setup::Objective;
use crate::*;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Broke(Army),
    BothBroke,
    CardsRanOut,
}

pub(crate) fn collapse(field: Field) -> Option<Ending> {
    match (morale::concedes(field, Army::British), morale::concedes(field, Army::French)) {
        (true, true) => Some(Ending::BothBroke),
        (true, false) => Some(Ending::Broke(Army::British)),
        (false, true) => Some(Ending::Broke(Army::French)),
        (false, false) => None,
    }
}

pub(crate) fn result(field: Field, ending: Ending) -> GameResult {
    let (winner, text) = match (ending, &field.params.objective) {
        (Ending::BothBroke, _) => (None, "Both armies break together. The game is a draw.".into()),
        (Ending::Broke(army), _) => {
            let (lost, mustered) = field.losses(army);
            let [losers, winners] = [army, army.enemy()].map(|army| capitalised(army.name()));
            let units = counted(mustered, "unit");
            (Some(army.enemy()), format!("{losers} have lost {lost} of {units}, and give up. {winners} win."))
        }
        (Ending::CardsRanOut, None) => {
            (None, "The cards run out with both armies in the field. The game is a draw.".into())
        }
        (Ending::CardsRanOut, Some(objective @ Objective { name, attacker, .. })) => {
            let (winner, reason) = match units_inside(field, objective) {
                [0, 0] => (attacker.enemy(), format!("{} still outside {name}", attacker.name())),
                [_, 0] => (*attacker, format!("{} in sole possession of {name}", attacker.name())),
                _ => (attacker.enemy(), format!("{} still inside {name}", attacker.enemy().name())),
            };
            (Some(winner), format!("The cards run out with {reason}. {} win.", capitalised(winner.name())))
        }
    };
    game_result(winner, if ending == Ending::CardsRanOut { "turn_limit" } else { "army_broke" }, text)
}

/// The attacker's, and the defender's.
fn units_inside(field: Field, objective: &Objective) -> [u32; 2] {
    let inside = |army| field.units_of(army).filter(|unit| objective.contains(unit.base.centre)).count() as u32;
    [objective.attacker, objective.attacker.enemy()].map(inside)
}

/// An attacker who has the objective wins, and otherwise the army that has lost the smaller share of its units.
pub(crate) fn when_called(field: Field) -> GameResult {
    let (winner, reason) = match field.params.objective.as_ref().map(|place| (place, units_inside(field, place))) {
        Some((Objective { name, attacker, .. }, [held, 0])) if held > 0 => {
            let (held, defender) = (counted(held, "unit"), attacker.enemy().name());
            (Some(*attacker), format!("they had {held} inside {name}, and {defender} had none"))
        }
        _ => {
            let [(lost, british), (french_lost, french)] = [Army::British, Army::French].map(|army| field.losses(army));
            let british = counted(british, "unit");
            let winner = leader(|army: Army| field.losses(army.enemy()).0 * field.losses(army).1);
            (winner, format!("the British had lost {lost} of {british}, and the French {french_lost} of {french}"))
        }
    };
    let verdict = winner.map_or("A draw".into(), |army| format!("{} win", capitalised(army.name())));
    game_result(winner, "", format!("{verdict}: when time was called, {reason}."))
}
