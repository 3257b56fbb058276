//! Where a plan would take each ship, and what its shots would be likely to do.

use sandtable_api::santiago::Zone;
use sandtable_api::{Odds, Preview};

use super::check::Plan;
use super::fire::Salvo;
use super::passage::{Ending, Passage};
use super::scatter::Scatter;
use super::sea::{Sea, Vessel};
use super::state::Phase;
use super::{Santiago, rule};
use sandtable_rules::engine::Table;
use sandtable_rules::prose::counted;

pub(super) fn preview(table: &Table<Santiago>, plan: &Plan) -> Preview {
    let sea = Sea::of(table);
    let mut preview = Preview::default();
    if table.seen.phase() == Phase::Move {
        for (ship, passage) in plan.passages(table).into_iter().filter_map(|(ship, laid)| Some((ship, laid.ok()?))) {
            let vessel = sea.vessel(ship);
            preview.odds.extend(danger(sea, vessel, &passage));
            preview.moves.push(passage.end.planned(&vessel.model.id, passage.path));
        }
    }
    preview.odds.extend(plan.salvoes.iter().flat_map(|salvo| prospects(sea, salvo)));
    preview
}

fn danger(sea: Sea, vessel: Vessel, passage: &Passage) -> Option<Odds> {
    let (target, what) = match passage.ending {
        Ending::Collides(other) => (Some(sea.vessel(other).model.id.clone()), sea.vessel(other).name()),
        Ending::Aground => (None, "the shore"),
        Ending::Clear | Ending::Leaves(_) => return None,
    };
    let text = format!("{} cannot keep clear of {what}.", vessel.name());
    let piece = vessel.model.id.clone();
    Some(Odds { piece, target, rule: rule::COLLISION.into(), text, chance: Some(1.0), ..Odds::default() })
}

/// `chance` is that of at least one such hit, and `expected` their mean number.
fn prospects(sea: Sea, salvo: &Salvo) -> [Odds; 2] {
    let (firer, target) = (sea.vessel(salvo.ship), sea.vessel(salvo.target));
    let scatter = Scatter::between(sea, firer, target);
    let odds = |rule: &str, hits: &str, counts: fn(Zone) -> bool| {
        let chances: Vec<f64> = salvo.aims.iter().map(|&aim| scatter.chance(aim, counts)).collect();
        let (shots, range) = (counted(chances.len() as u32, "shot"), firer.range_to(target));
        Odds {
            piece: firer.model.id.clone(),
            target: Some(target.model.id.clone()),
            rule: rule.into(),
            text: format!("{hits} on {} from {}'s {shots} at {range}.", target.name(), firer.name()),
            modifiers: Vec::new(),
            chance: Some(1.0 - chances.iter().map(|chance| 1.0 - chance).product::<f64>()),
            expected: Some(chances.iter().sum()),
        }
    };
    [
        odds(rule::FIRE, "Harmful hits", |zone| zone != Zone::Upperworks),
        odds(rule::SINKING, "Waterline hits", |zone| zone == Zone::Waterline),
    ]
}
