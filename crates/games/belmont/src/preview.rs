//! What a seat's orders would do: where each piece would stop, and the odds of each roll.

use sandtable_api::belmont::Effect;
use sandtable_api::{Odds, PlannedMove, Preview};

use super::attack::Attack;
use super::commander::{CHANCE_OF_A_WOUND, CHANCE_TO_INSPIRE};
use super::field::Field;
use super::plan::{Joining, Plan};
use super::state::Phase;
use super::units::shape_word;
use super::{Belmont, movement, rule};
use sandtable_rules::engine::Table;

pub(super) fn preview(table: &Table<Belmont>, plan: &Plan) -> Preview {
    let field = Field::of(table);
    let mut preview = Preview::default();
    for joining in plan.interventions.values() {
        add_intervention(field, *joining, &mut preview);
    }
    if field.battle.phase != Phase::Orders {
        return preview;
    }
    let is_own = |number: usize| table.commands(&field.piece(number).id);
    let volleys = field.volleys(&plan.aims).into_iter().filter(|volley| is_own(volley.attacker));
    preview.odds.extend(volleys.map(|volley| odds(field, &volley)));

    let mut after = table.seen.clone();
    for course in movement::march(&table.board, &mut after, &plan.marches) {
        let piece = field.piece(course.piece);
        let shape = course.shape.or(piece.shape).map(|shape| shape_word(shape).into());
        preview.moves.push(PlannedMove { shape, onward: course.onward, ..course.end.planned(&piece.id, course.path) });
    }
    let fighting = Field::new(&table.board, &after).fighting();
    let own_fights = fighting.iter().filter(|blows| is_own(blows.attacker) || is_own(blows.target));
    preview.odds.extend(own_fights.map(|blows| odds(field, blows)));
    preview
}

fn odds(field: Field, attack: &Attack) -> Odds {
    let (attacker, target) = (field.piece(attack.attacker), field.piece(attack.target));
    let manner = if attack.rule == rule::MELEE { "in melee" } else { "by shooting" };
    let text = format!(
        "{} hits {} {manner}, with {}D6 that each need {} or more.",
        attacker.name,
        target.name,
        attack.dice,
        attack.lowest_hit()
    );
    Odds {
        piece: attacker.id.clone(),
        target: Some(target.id.clone()),
        rule: attack.rule.into(),
        text,
        modifiers: attack.modifiers.clone(),
        chance: Some(attack.chance_of_a_hit()),
        expected: Some(attack.expected_hits()),
    }
}

fn add_intervention(field: Field, Joining { unit, effect }: Joining, preview: &mut Preview) {
    let unit = field.piece(unit);
    let Some(general) = field.general(unit.army) else { return };
    let place = field.place_with(general, unit);
    let path = vec![general.base.centre, place.centre];
    preview.moves.push(place.planned(&general.id, path));
    let prize = match effect {
        Effect::Cancel => format!("cancels a hit on {}", unit.name),
        Effect::Inflict => format!("inflicts a hit for {}", unit.name),
    };
    let odds = |(upshot, chance)| Odds {
        piece: general.id.clone(),
        target: Some(unit.id.clone()),
        rule: rule::COMMANDER.into(),
        text: format!("{} {upshot}.", general.name),
        chance: Some(chance),
        ..Odds::default()
    };
    preview.odds.extend([(prize.as_str(), CHANCE_TO_INSPIRE), ("is wounded", CHANCE_OF_A_WOUND)].map(odds));
}
