//! The menu for each figure and company. Every entry has passed the same checks as a real order.

use sandtable_api::laststand::{Action, Duty};
use sandtable_api::{Choice, Choices, Destination, Order, Pick, PieceId, Subject, Takes};

use super::check::Command;
use super::movement::{Gait, tether};
use super::plan::Deed;
use super::standing_orders::{FARTHEST_ALARM, MAX_TURNS, is_free};
use super::state::{Gun, Horse};
use super::{LastStand, rule, stray_horse};
use sandtable_rules::engine::Table;

pub(super) fn list(table: &Table<LastStand>) -> Choices {
    let is_own = |id: &&PieceId| table.commands(id) && table.seen.soldiers.contains_key(*id);
    let mut choices = Choices::default();
    for id in table.seen.soldiers.keys().filter(is_own).filter(|id| is_free(&table.seen, id)) {
        let command = Command { table, subject: &Subject::from(id), pieces: std::slice::from_ref(id) };
        choices.pieces.insert(id.clone(), menu(&command));
    }
    for company in &table.board.setup.companies {
        let mut pieces: Vec<PieceId> =
            company.figures.iter().map(|figure| &figure.id).filter(is_own).cloned().collect();
        pieces.sort();
        if !pieces.is_empty() {
            let command = Command { table, subject: &Subject::from(&company.id), pieces: &pieces };
            choices.formations.insert(company.id.clone(), menu(&command));
        }
    }
    choices
}

fn menu(command: &Command) -> Vec<Choice> {
    let (setup, state) = (&command.table.board.setup, &command.table.seen);
    let offer = |rule: &str, text: &str, action: Action| {
        command.allows(&action).then(|| Choice::new(rule, text, Order::new(command.subject.clone(), &action)))
    };
    let is_bound = command.pieces.iter().any(|id| tether(&command.table.board.ground, setup, state, id).is_some());
    let where_to = if is_bound { "Where to go, no farther from the hill" } else { "Where to go" };
    let with_destination = |deed: Deed| {
        let reach = |id| Gait::of(state, id, &deed).best_reach(state.soldiers[id].wounds);
        let reach = command.pieces.iter().map(reach).max();
        move |choice: Choice| choice.field("to", where_to, Takes::Point { reach })
    };
    let has_carbine = command.pieces.iter().any(|id| state.soldiers[id].gun == Some(Gun::Carbine));
    let fire_rule = if has_carbine { rule::CARBINE } else { rule::REVOLVER };
    let standing = Action::StandingOrder { duty: Duty::Fire, turns: None, until_within: None };

    let mut menu = vec![
        offer(fire_rule, "Fire at the nearest warrior", Action::Fire {}),
        offer(rule::MOVE, "Move", Action::Move { to: likely_destination(command) }).map(with_destination(Deed::Move)),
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

/// The way off the table for the rider of a stray horse, and the hill for anyone else.
fn likely_destination(command: &Command) -> Destination {
    let Table { board, seen, .. } = command.table;
    match command.pieces {
        [only] if matches!(seen.soldiers[only].horse, Some(Horse::Stray { .. })) => {
            stray_horse::way_out(&board.ground, seen.soldiers[only].spot.at).into()
        }
        _ => board.setup.hill.centre.into(),
    }
}

fn with_terms(choice: Choice) -> Choice {
    let duties = [
        Pick::new("fire", "Fire"),
        Pick::new("hold", "Hold"),
        Pick::new("make_for_hill", "Make for the hill, then fire"),
    ];
    let turns = Takes::Number { min: 1, max: MAX_TURNS as i32 };
    let inches = Takes::Number { min: 0, max: FARTHEST_ALARM };
    choice
        .one_of("duty", "What to do when told nothing else", duties)
        .field("turns", "Turns to play before asking again", turns)
        .field("until_within", "Ask sooner if warriors come within this many inches", inches)
}
