//! Puts events into words. Only the die behind a card is kept from anyone.

use sandtable_api::belmont::{Colour, Intervention, Shape};
use sandtable_api::{self as api, Move, Point};

use super::event::Event;
use super::movement::Course;
use super::state::Fate;
use super::terrain::is_at_river;
use super::units::{Army, Profile};
use super::{Belmont, rule};
use sandtable_rules::engine::{Audience, Board, Side};
use sandtable_rules::ground::{Geometry, Polyline, compass_word};
use sandtable_rules::prose::{all_of, capitalised, counted};

pub(super) fn report(board: &Board<Belmont>, event: &Event, audience: Audience<Army>) -> Option<api::Event> {
    let who = |number: &usize| &board.setup.profiles[*number];
    Some(match event {
        Event::Turn(turn) => api::Event {
            turn: Some(*turn),
            ..api::Event::new("turn", format!("Turn {turn} of {}.", board.setup.cards))
        },
        Event::Draw { .. } if audience != Audience::AllSeeing => return None,
        Event::Draw { unseen } => api::Event::new("roll", format!("A card is drawn from the {unseen} unseen")),
        Event::Card { colour, cards_left, favoured, chooser } => {
            card(*colour, *cards_left, *favoured, chooser.as_ref().map(who))
        }
        Event::Initiative { general, first } => {
            let text = format!("{} has the initiative, and {} go first.", who(general).name, first.name());
            api::Event { side: Some(first.id()), ..about(who(general), "initiative", rule::INITIATIVE, text) }
        }
        Event::Marched(courses) => marched(board, courses),
        Event::Charged { course, enemy } => {
            let (unit, enemy) = (who(&course.piece), who(enemy));
            let text = format!("{} charges {}{}.", unit.name, enemy.name, near(board, course.end.centre));
            about(unit, "charge", rule::MOVE, text).target(&enemy.id).moves(vec![trail(unit, &course.path)])
        }
        Event::Attack { rule, attacker, target } => {
            let deed = match *rule {
                rule::MELEE => "fights",
                rule::CANISTER => "fires canister at",
                rule::SHOT => "fires shot at",
                _ => "fires at",
            };
            let text = format!("{} {deed} {}", who(attacker).name, who(target).name);
            about(who(attacker), "roll", rule, text).target(&who(target).id)
        }
        Event::StandingOrder { general, order } => {
            let habit = match order {
                Intervention::Ask => "will wait to be told whether to step in",
                Intervention::Always => "will step in whenever he can",
                Intervention::Never => "will keep out of the fighting",
            };
            about(who(general), "standing_order", rule::COMMANDER, format!("{} {habit}.", who(general).name))
        }
        Event::Joins { general, unit, from, to } => {
            let (general, unit) = (who(general), who(unit));
            let event =
                about(general, "intervention", rule::COMMANDER, format!("{} joins {}.", general.name, unit.name));
            event.target(&unit.id).moves(vec![trail(general, &[*from, *to])])
        }
        Event::Rallies { general, unit } => {
            let text = format!("{} calls on {}", who(general).name, who(unit).name);
            about(who(general), "roll", rule::COMMANDER, text).target(&who(unit).id)
        }
        Event::Casualties { unit, lost, left } => {
            let text = format!("{} loses {}, and has {left} left.", who(unit).name, counted(*lost, "figure"));
            about(who(unit), "casualties", rule::MORALE, text).count(*lost)
        }
        Event::Melee { units, loser, most, fewest } => melee(units.iter().map(who).collect(), *loser, *most, *fewest),
        Event::Retreat { unit, from, to } => {
            let way = compass_word(from.bearing_to(*to));
            let text = format!("{} falls back {} to the {way}.", who(unit).name, stride(&[*from, *to]));
            about(who(unit), "retreat", rule::MELEE, text).moves(vec![trail(who(unit), &[*from, *to])])
        }
        Event::Removed { piece, fate, at } => removed(who(piece), *fate).point(*at),
    })
}

fn about(piece: &Profile, kind: &str, rule: &str, text: String) -> api::Event {
    api::Event { side: Some(piece.army.id()), ..api::Event::new(kind, text).rule(rule).piece(&piece.id) }
}

fn trail(piece: &Profile, path: &[Point]) -> Move {
    Move { piece: piece.id.clone(), path: path.to_vec() }
}

/// A path's length to a tenth of an inch.
fn stride(path: &[Point]) -> String {
    format!("{}\"", (Polyline(path).length().as_inches() * 10.0).round() / 10.0)
}

/// " near the gate", if a named place is within two lengths.
fn near(board: &Board<Belmont>, point: Point) -> String {
    let place = board.ground.nearest_place(point);
    let close = place.filter(|place| place.point().distance_to(point) <= board.setup.length * 2);
    close.map(|place| format!(" near {}", place.name)).unwrap_or_default()
}

fn card(colour: Colour, cards_left: u32, favoured: Option<Army>, chooser: Option<&Profile>) -> api::Event {
    let name = match colour {
        Colour::Red => "A red card",
        Colour::Black => "A black card",
        Colour::Joker => "A joker",
    };
    let meaning = match (favoured, chooser) {
        (None, _) => "nobody acts this turn".into(),
        (Some(_), Some(general)) => format!("{} will choose who goes first", general.name),
        (Some(army), None) => format!("{} go first", army.name()),
    };
    let left = if cards_left == 0 { "It is the last".into() } else { format!("{} left", counted(cards_left, "card")) };
    let mut event = api::Event::new("card", format!("{name}: {meaning}. {left}.")).rule(rule::DECK);
    event.facts.belmont = api::belmont::EventFacts { colour: Some(colour), cards_left: Some(cards_left) };
    event
}

fn marched(board: &Board<Belmont>, courses: &[Course]) -> api::Event {
    let who = |course: &Course| &board.setup.profiles[course.piece];
    let sentences: Vec<String> =
        courses.iter().map(|course| format!("{} {}.", who(course).name, deed(board, course))).collect();
    let moves = courses.iter().map(|course| trail(who(course), &course.path)).collect();
    let side = courses.first().map(|course| who(course).army.id());
    api::Event { side, ..api::Event::new("move", sentences.join(" ")).rule(rule::MOVE).moves(moves) }
}

fn deed(board: &Board<Belmont>, course: &Course) -> String {
    let (start, end) = (course.path[0], course.end.centre);
    let motion = if Polyline(&course.path).length() < board.setup.length / 10 {
        let stance = match course.onward.first() {
            None => "stands",
            Some(&next) if is_at_river(&board.ground, end, next) => "is held up by a river with no bridge or ford,",
            Some(_) => "is held up,",
        };
        format!("{stance} facing {}", compass_word(course.end.facing))
    } else {
        let place = near(board, end);
        let halt = if place.is_empty() { place } else { format!(", to halt{place}") };
        format!("moves {} {}{halt}", stride(&course.path), compass_word(start.bearing_to(end)))
    };
    match course.shape {
        Some(Shape::Line) => format!("forms line and {motion}"),
        Some(Shape::Column) => format!("forms column and {motion}"),
        Some(Shape::Skirmish) => format!("spreads out to skirmish and {motion}"),
        None => motion,
    }
}

fn melee(units: Vec<&Profile>, loser: Option<Army>, most: u32, fewest: u32) -> api::Event {
    let names = |army| all_of(units.iter().filter(|unit| unit.army == army).map(|unit| &unit.name));
    let verdict = match loser {
        Some(army) => format!("{} win the melee by {} to {fewest}", army.enemy().name(), counted(most, "hit")),
        None => format!("the melee is even, at {} each", counted(most, "hit")),
    };
    let text = capitalised(&format!("{} against {}: {verdict}.", names(Army::British), names(Army::French)));
    api::Event { side: loser.map(|army| army.enemy().id()), ..api::Event::new("melee", text).rule(rule::MELEE) }
}

fn removed(piece: &Profile, fate: Fate) -> api::Event {
    let (rule, end) = match fate {
        Fate::Broken => (rule::MORALE, "has lost over half its figures, and breaks"),
        Fate::Captured => (rule::MELEE, "cannot fall back, and is captured"),
        Fate::Fled => (rule::MELEE, "is driven off the table"),
        Fate::Wounded => (rule::COMMANDER, "is wounded, and carried from the field"),
    };
    about(piece, "removed", rule, format!("{} {end}.", piece.name))
}
