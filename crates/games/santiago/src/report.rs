//! Puts events into words. Only those about a potato are kept from the enemy.

use sandtable_api::santiago::{EventFacts, Hits, Zone};
use sandtable_api::{self as api, Length, Move, Point};

use super::damage::OTHER_HAND_MOVES;
use super::event::{Event, Run};
use super::gunnery::PERIOD_SECONDS;
use super::passage::KNOTS_A_UNIT;
use super::setup::{Model, Navy, SHIP_LENGTH};
use super::side_view::zone_at;
use super::state::{Fate, ShipNumber};
use super::{Santiago, rule};
use sandtable_rules::engine::{Audience, Board, Side};
use sandtable_rules::ground::{Edge, compass_word};
use sandtable_rules::prose::{all_of, capitalised, counted};

pub(super) fn report(board: &Board<Santiago>, event: &Event, audience: Audience<Navy>) -> Option<api::Event> {
    let ships = &board.setup.ships;
    let name = |ship: ShipNumber| &ships[ship].name;
    // The text follows the ship's name.
    let about = |ship: ShipNumber, kind, rule, text: &str| {
        let Model { id, name, side, .. } = &ships[ship];
        api::Event { side: Some(side.id()), ..api::Event::new(kind, format!("{name}{text}")).piece(id).rule(rule) }
    };
    let to_side = |side: Navy, kind, text: String| {
        let text = format!("{} {text}", capitalised(side.name()));
        api::Event { side: Some(side.id()), ..api::Event::new(kind, text).rule(rule::GUNNERY) }
    };
    let off = |at| board.ground.near(at);
    Some(match *event {
        Event::PotatoRoll { ship } | Event::PotatoSpent { ship } if !audience.knows(ships[ship].side) => return None,
        Event::PotatoRoll { ship } => about(ship, "roll", rule::POTATO, " counts the pellets in its potato"),
        Event::PotatoSpent { ship } => about(ship, "spent", rule::AMMUNITION, " has fired its last pellet."),
        Event::Turn(turn) => {
            let text = format!("Turn {turn} of {}.", board.setup.last_turn);
            api::Event { turn: Some(turn), ..api::Event::new("turn", text) }
        }
        Event::Arrives { ship, base } => {
            let text = format!(" comes up{}, heading {}.", off(base.centre), compass_word(base.facing));
            about(ship, "arrival", rule::SEQUENCE, &text).point(base.centre)
        }
        Event::ScuttleRoll { ship } => about(ship, "roll", rule::SCUTTLE, " is scuttled by its crew"),
        Event::KeepsClear { ship, manoeuvre } => {
            about(ship, "avoidance", rule::RAMMING, &format!(" must keep clear, and goes on at {}.", manoeuvre.words()))
        }
        Event::Sails(ref runs) => sailing(ships, runs),
        Event::Collides { ship, other, at } => {
            let text = format!(" collides with {}{}. Both stop.", name(other), off(at));
            about(ship, "collision", rule::COLLISION, &text).target(&ships[other].id).point(at)
        }
        Event::CollisionRoll { ship } => about(ship, "roll", rule::COLLISION, " is holed in the collision"),
        Event::Aground { ship, at } => {
            about(ship, "aground", rule::COLLISION, &format!(" runs aground{}, and is lost.", off(at))).point(at)
        }
        Event::Leaves { ship, edge, fate } => {
            let (kind, text) = leaving(ships[ship].side, edge, fate);
            about(ship, kind, rule::VICTORY, &text)
        }
        Event::AnswersHelm { ship } => about(ship, "helm", rule::BRIDGE, " answers its helm again."),
        Event::GoesDown { ship, at } => {
            about(ship, "sunk", rule::SCUTTLE, &format!(", scuttled, goes down{}.", off(at))).point(at)
        }
        Event::Strikes { ship, captor } => {
            let text = format!(", dead in the water, strikes its colours to {}.", name(captor));
            about(ship, "struck", rule::STRIKE, &text).target(&ships[captor].id)
        }
        Event::Countdown { side } => {
            let warning = counted(board.setup.countdown_seconds, "second");
            to_side(side, "countdown", format!("may open fire in {warning}, for {PERIOD_SECONDS} seconds."))
        }
        Event::CeaseFire { side } => to_side(side, "cease_fire", "cease fire.".into()),
        Event::ScatterRoll { ship, target, shots, range } => {
            let text = format!(" fires {} at {}, {range} away", counted(shots, "shot"), name(target));
            about(ship, "roll", rule::SCATTER, &text).target(&ships[target].id).count(shots)
        }
        Event::Shot { ship, target, aim, impact } => {
            let mut shot =
                about(ship, "shot", rule::FIRE, &fall_of_shot(name(target), impact)).target(&ships[target].id);
            shot.facts.santiago = EventFacts { aim: Some(aim), impact: Some(impact), zone: Some(zone_at(impact)) };
            shot
        }
        Event::Damaged { ship, new, total, top_speed } => {
            about(ship, "damage", rule::DAMAGE, &damage(&ships[ship], new, total, top_speed))
                .count(new.hull + new.funnel)
        }
        Event::Sinks { ship, waterline, at } => {
            let text = format!(" sinks{}, with {} on the waterline.", off(at), counted(waterline, "hit"));
            about(ship, "sunk", rule::SINKING, &text).point(at).count(waterline)
        }
        Event::BridgeRoll { ship } => about(ship, "roll", rule::BRIDGE, "'s bridge is hit"),
        Event::TurretHit { ship } => {
            let text = format!("'s turret is hit. It fires slowly and wildly for {OTHER_HAND_MOVES} moves.");
            about(ship, "turret", rule::TURRET, &text)
        }
        Event::OutOfTime { ship } => {
            about(ship, "scuttled", rule::VICTORY, " has not got away in time, and is scuttled.")
        }
    })
}

fn knots(speed: u32) -> String {
    counted(speed * KNOTS_A_UNIT, "knot")
}

/// Ships on the same course at the same speed share a sentence.
fn sailing(ships: &[Model], runs: &[Run]) -> api::Event {
    let mut groups: Vec<((u32, &str), Vec<&str>)> = Vec::new();
    for Run { ship, passage } in runs {
        let way = (passage.speed, compass_word(passage.end.facing));
        match groups.iter_mut().find(|(other, _)| *other == way) {
            Some((_, names)) => names.push(&ships[*ship].name),
            None => groups.push((way, vec![&ships[*ship].name])),
        }
    }
    let sentence = |((speed, course), names): ((u32, &str), Vec<&str>)| {
        let ending = if names.len() == 1 { "s" } else { "" };
        match speed {
            0 => format!("{} lie{ending} stopped, facing {course}.", all_of(names)),
            _ => format!("{} steam{ending} {course} at {}.", all_of(names), knots(speed)),
        }
    };
    let text = groups.into_iter().map(sentence).collect::<Vec<_>>().join(" ");
    let moves = runs.iter().map(|run| Move { piece: ships[run.ship].id.clone(), path: run.passage.path.clone() });
    let side = runs.first().map(|run| ships[run.ship].side.id());
    api::Event { side, ..api::Event::new("move", text).rule(rule::MOVE).moves(moves.collect()) }
}

fn leaving(side: Navy, edge: Edge, fate: Fate) -> (&'static str, String) {
    let way = match edge {
        Edge::North => "north",
        Edge::East => "east",
        Edge::South => "south",
        Edge::West => "west",
    };
    match (fate, side) {
        (Fate::Escaped, _) => ("escape", format!(" escapes to the {way}!")),
        (Fate::Left, Navy::American) => ("exit", format!(" steams off to the {way}, and out of the battle.")),
        (Fate::Left, Navy::Spanish) => ("exit", format!(" runs {way}, where no port is open, and is scuttled.")),
        _ => ("exit", format!(", scuttled, drifts off to the {way} and goes down.")),
    }
}

fn fall_of_shot(target: &str, impact: Point) -> String {
    match zone_at(impact) {
        Zone::Waterline => format!(" holes {target} on the waterline!"),
        Zone::Hull => format!(" holes {target}'s hull."),
        Zone::Funnel => format!(" holes {target}'s funnel."),
        Zone::Bridge => format!(" hits {target}'s bridge!"),
        Zone::Turret => format!(" hits {target}'s turret."),
        Zone::Upperworks => format!(" hits {target}'s upperworks, harmlessly."),
        Zone::Miss if impact.x < Length::ZERO => format!("'s shot passes astern of {target}."),
        Zone::Miss if impact.x >= SHIP_LENGTH => format!("'s shot passes ahead of {target}."),
        Zone::Miss if impact.y < Length::ZERO => format!("'s shot falls short of {target}."),
        Zone::Miss => format!("'s shot flies over {target}."),
    }
}

fn damage(model: &Model, new: Hits, total: Hits, top_speed: Option<u32>) -> String {
    let kinds = [(new.hull, "hull hit"), (new.funnel, "funnel hit")].into_iter().filter(|(count, _)| *count > 0);
    let mut text = format!(" takes {}.", all_of(kinds.map(|(count, kind)| counted(count, kind))));
    if new.waterline > 0 {
        let fatal = model.class.waterline_hits_to_sink();
        text += &format!(" It has {} of the {fatal} waterline hits that will sink it.", total.waterline);
    }
    match top_speed {
        Some(0) => text + " It is dead in the water.",
        Some(speed) => format!("{text} Its top speed falls to {}.", knots(speed)),
        None => text,
    }
}
