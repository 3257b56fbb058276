//! `belmont.victory`: how a game ends, and who has won.

use sandtable_api::GameResult;
use serde::{Deserialize, Serialize};

use super::field::Field;
use super::units::Army;
use sandtable_rules::engine::Side;
use sandtable_rules::prose::{capitalised, counted};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Broke(Army),
    BothBroke,
    CardsRanOut,
}

/// `belmont.morale`
pub(super) fn collapse(field: Field) -> Option<Ending> {
    match (field.concedes(Army::British), field.concedes(Army::French)) {
        (true, true) => Some(Ending::BothBroke),
        (true, false) => Some(Ending::Broke(Army::British)),
        (false, true) => Some(Ending::Broke(Army::French)),
        (false, false) => None,
    }
}

pub(super) fn result(field: Field, ending: Ending) -> GameResult {
    let (winner, text) = match ending {
        Ending::BothBroke => (None, "Both armies break together. The game is a draw.".into()),
        Ending::Broke(army) => {
            let (lost, mustered) = field.losses(army);
            let (losers, winners) = (capitalised(army.name()), capitalised(army.enemy().name()));
            let text =
                format!("{losers} have lost {lost} of {}, and give up. {winners} win.", counted(mustered, "unit"));
            (Some(army.enemy()), text)
        }
        Ending::CardsRanOut => on_the_last_card(field),
    };
    let ending = if ending == Ending::CardsRanOut { "turn_limit" } else { "army_broke" }.into();
    GameResult { winner: winner.map(Side::id), ending, text, tallies: Default::default() }
}

fn on_the_last_card(field: Field) -> (Option<Army>, String) {
    let Some(objective) = &field.setup.objective else {
        return (None, "The cards run out with both armies in the field. The game is a draw.".into());
    };
    let is_inside = |army| field.units_of(army).any(|unit| objective.contains(unit.base.centre));
    let (attacker, defender, place) = (objective.attacker, objective.attacker.enemy(), &objective.name);
    let (winner, reason) = match (is_inside(attacker), is_inside(defender)) {
        (true, false) => (attacker, format!("{} in sole possession of {place}", attacker.name())),
        (_, true) => (defender, format!("{} still inside {place}", defender.name())),
        (false, false) => (defender, format!("{} still outside {place}", attacker.name())),
    };
    (Some(winner), format!("The cards run out with {reason}. {} win.", capitalised(winner.name())))
}
