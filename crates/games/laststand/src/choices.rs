//! The menu for each figure and company. Every entry has passed the same checks as a real order.

use crate::orders::Recipient;
use crate::standing_orders::{FARTHEST_ALARM, MAX_TURNS};
use crate::*;

pub(crate) fn choices(table: &Table) -> Choices {
    let (field, mut choices) = (Field::of(table), Choices::default());
    let own = field.state.men(|id, _| table.commands(id));
    let mut companies: BTreeMap<FormationId, Vec<PieceId>> = BTreeMap::new();
    for id in own {
        if field.state.is_free(&id) {
            choices.pieces.insert(id.clone(), menu(field, &Subject::from(&id), std::slice::from_ref(&id)));
        }
        if let Some(company) = field.setup.company_id(&id) {
            companies.entry(company).or_default().push(id);
        }
    }
    choices.formations.extend(companies.iter().map(|(id, men)| (id.clone(), menu(field, &id.into(), men))));
    choices
}

fn menu(field @ Field { ground, setup, state }: Field, subject: &Subject, pieces: &[PieceId]) -> Vec<Choice> {
    let offer = |rule: &str, text: &str, action: Action| {
        let can_obey = |id| Recipient { field, subject, pieces, id }.add_to(&mut Plan::default(), &action).is_ok();
        pieces.iter().any(can_obey).then(|| Choice::new(rule, text, Order::new(subject.clone(), &action)))
    };
    let likely_goal = match pieces {
        [rider] if matches!(state.soldiers[rider].horse, Some(Horse::Stray { .. })) => {
            stray_horse::way_out(ground, state.soldiers[rider].spot.at)
        }
        _ => setup.hill.centre,
    };
    let is_bound = pieces.iter().any(|id| movement::tether(field, id).is_some());
    let where_to = if is_bound { "Where to go, no farther from the hill" } else { "Where to go" };
    let with_destination = |deed: Deed| {
        let reach = |id| Gait::of(state, id, &deed).best_reach(state.soldiers[id].wounds);
        let reach = pieces.iter().map(reach).max();
        move |choice: Choice| choice.field("to", where_to, Takes::Point { reach })
    };
    let has_carbine = pieces.iter().any(|id| state.soldiers[id].gun == Some(Gun::Carbine));
    let fire_rule = if has_carbine { rule::CARBINE } else { rule::REVOLVER };
    let standing = Action::StandingOrder { duty: Duty::Fire, turns: None, until_within: None };

    let mut menu = vec![
        offer(fire_rule, "Fire at the nearest warrior", Action::Fire {}),
        offer(rule::MOVE, "Move", Action::Move { to: likely_goal.into() }).map(with_destination(Deed::Move)),
        offer(rule::MOVE, "Hold, and save ammunition", Action::Hold {}),
        offer(rule::STANDING_ORDERS, "Leave a standing order", standing).map(with_terms),
        offer(rule::STRAY_HORSE, "Help a second man up", Action::Help {}),
        offer(rule::MOUNTED, "Dismount", Action::Dismount { to: None }).map(with_destination(Deed::Dismount)),
        offer(rule::MOUNTED, "Remount", Action::Remount { to: None }).map(with_destination(Deed::Remount)),
        offer(rule::MOUNTED, "Shoot the horses for cover", Action::Barricade { facing: None })
            .map(|choice| choice.field("facing", "The side to be covered", Takes::Facing)),
    ];
    for (horse, _) in stray_horse::to_be_had(state) {
        let text = if state.strays.contains_key(horse) {
            "Catch the stray horse".into()
        } else {
            format!("Get up behind {}", setup.name(horse))
        };
        menu.push(offer(rule::STRAY_HORSE, &text, Action::Catch { horse: horse.clone() }));
    }
    menu.into_iter().flatten().collect()
}

fn with_terms(choice: Choice) -> Choice {
    let duties = [("fire", "Fire"), ("hold", "Hold"), ("make_for_hill", "Make for the hill, then fire")];
    let turns = Takes::Number { min: 1, max: MAX_TURNS as i32 };
    let inches = Takes::Number { min: 0, max: FARTHEST_ALARM };
    choice
        .one_of("duty", "What to do when told nothing else", duties.map(|(duty, text)| Pick::new(duty, text)))
        .field("turns", "Turns to play before asking again", turns)
        .field("until_within", "Ask sooner if warriors come within this many inches", inches)
}
