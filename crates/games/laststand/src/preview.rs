//! What a seat's figures would do this turn, standing orders included: their paths on the best dice, and the odds.

use crate::*;

pub(crate) fn preview(table: &Table, plan: &Plan) -> Preview {
    let mut state = table.seen.clone();
    for (id, order) in &plan.standing {
        state.change(id, |soldier| soldier.standing = *order);
    }
    let field = Field { state: &state, ..Field::of(table) };
    let (tasks, mut preview) = (standing_orders::complete(field, plan.tasks.clone()), Preview::default());
    for (id, task) in tasks.iter().filter(|(id, _)| table.commands(id)) {
        let (soldier, name) = (&state.soldiers[id], field.setup.name(id));
        if let Some(goal) = task.goal {
            let (from, gait) = (soldier.spot.at, Gait::of(&state, id, &task.deed));
            let (distance, reach) = (from.distance_to(goal), gait.best_reach(soldier.wounds));
            let end = movement::end_of_move(field, id, goal, reach);
            let onward = Vec::from_iter((distance > reach).then_some(goal));
            preview.moves.push(api::PlannedMove { onward, ..end.planned(id, vec![from, end.centre]) });

            let goes = |dice: &[u32]| gait.reach(dice.iter().sum(), soldier.wounds).min(distance);
            preview.odds.push(Odds {
                piece: id.clone(),
                rule: rule::MOVE.into(),
                text: format!("The chance that {name} covers all {distance} this turn."),
                chance: Some(gait.throw(1).chance(|thrown| goes(&thrown.dice) == distance)),
                expected: Some(gait.throw(1).mean(|thrown| goes(&thrown.dice).as_inches())),
                ..Odds::default()
            });
        }
        match &task.deed {
            Deed::Fire => {
                let (Some(gun), Some(target)) = (soldier.gun, fire::target_of(&state, soldier)) else { continue };
                let (kind, rule) = (state.warriors[&target].kind, gun.stats().rule);
                let risk = if state.is_in_melee(&target) { " A miss may hit anyone else in that melee." } else { "" };
                let (whom, needs) = (kind.stats().name, gun.needs(kind));
                let text = format!("The chance that {name} hits {whom}, needing {needs}.{risk}");
                preview.odds.push(odds(id, target, rule, text, gun.throw(rule, soldier.wounds, kind)));
            }
            Deed::Catch(horse) => {
                let text = format!("The chance that {name} mounts the horse, if he reaches it.");
                let throw = stray_horse::mounting(&field.setup.params, &tasks, horse);
                preview.odds.push(odds(id, horse.clone(), rule::STRAY_HORSE, text, throw));
            }
            _ => {}
        }
    }
    preview
}

fn odds(id: &PieceId, target: PieceId, rule: &str, text: String, throw: Throw) -> Odds {
    let (chance, modifiers) = (Some(throw.chance_to_pass()), throw.modifiers);
    Odds { piece: id.clone(), target: Some(target), rule: rule.into(), text, modifiers, chance, expected: None }
}
