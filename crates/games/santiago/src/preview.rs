//! Where a plan would take each ship, and what its shots would be likely to do.

use crate::fire::Salvo;
use crate::scatter::Scatter;
use crate::*;

pub(crate) fn preview(table: &Table, plan: &Plan) -> Preview {
    let field = Field::of(table);
    let mut preview = Preview::default();
    if table.seen.battle.phase == Phase::Move {
        for (no, passage) in plan.passages(table).into_iter().filter_map(|(no, laid)| Some((no, laid.ok()?))) {
            let ship = field.piece(no);
            preview.odds.extend(danger(field, ship, &passage));
            preview.moves.push(passage.end.planned(&ship.id, passage.path));
        }
    }
    preview.odds.extend(plan.salvoes.iter().flat_map(|salvo| salvo_odds(field, salvo)));
    preview
}

fn danger(field: Field, ship: Piece, passage: &Passage) -> Option<Odds> {
    let (target, what) = match passage.ending {
        Ending::Collides(other) => (Some(field.forces[other].id.clone()), field.forces[other].name.as_str()),
        Ending::Aground => (None, "the shore"),
        Ending::Clear | Ending::Leaves(_) => return None,
    };
    let text = format!("{} cannot keep clear of {what}.", ship.name);
    let piece = ship.id.clone();
    Some(Odds { piece, target, rule: rule::COLLISION.into(), text, chance: Some(1.0), ..Odds::default() })
}

/// `chance` is that of at least one such hit, and `expected` their mean number.
fn salvo_odds(field: Field, salvo: &Salvo) -> [Odds; 2] {
    let (firer, target) = (field.piece(salvo.ship), field.piece(salvo.target));
    let scatter = Scatter::between(field, firer, target);
    let odds = |rule: &str, hits: &str, counts: fn(Zone) -> bool| {
        let chances: Vec<f64> = salvo.aims.iter().map(|&aim| scatter.chance(aim, counts)).collect();
        let (shots, range) = (counted(chances.len() as u32, "shot"), firer.range_to(target));
        Odds {
            piece: firer.id.clone(),
            target: Some(target.id.clone()),
            rule: rule.into(),
            text: format!("{hits} on {} from {}'s {shots} at {range}.", target.name, firer.name),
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
