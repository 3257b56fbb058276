//! Puts events into words. Everyone is told the same.

use sandtable_api::sanjuan::Rank;
use sandtable_api::{self as api, Length, Move, Point};

use super::event::{Event, Losses};
use super::forces::{Army, BATTERY, FigureNo, Forces, Kind, UnitNo};
use super::{Board, rule};
use sandtable_rules::engine::Side;
use sandtable_rules::ground::{Geometry, Ground, Polyline, compass_word, mean};
use sandtable_rules::prose::{all_of, capitalised, counted};

pub(super) fn report(board: &Board, event: &Event) -> api::Event {
    let (forces, ground) = (&board.setup.forces, &board.ground);
    let by_unit = |unit: &UnitNo, kind, rule, deed: String| {
        let unit = &forces[*unit];
        of_side(unit.side, api::Event::new(kind, format!("The {} {deed}", unit.name)).rule(rule))
    };
    let by_figure = |figure: &FigureNo, kind, deed: String| {
        let figure = &forces[*figure];
        of_side(figure.side, api::Event::new(kind, format!("{} {deed}", figure.name)).piece(&figure.id))
    };
    let by_battery = |kind, text: String| {
        of_side(Army::Spanish, api::Event::new(kind, text).rule(rule::ARTILLERY).piece(&BATTERY.into()))
    };
    match event {
        Event::Turn(turn) => {
            let text = format!("Turn {turn} of {}.", board.setup.last_turn);
            api::Event { turn: Some(*turn), ..api::Event::new("turn", text) }
        }
        Event::TurnEnds { turn, americans, spanish, taken } => {
            let names = all_of(taken.iter().map(|hill| &board.setup.hills[*hill].name));
            let held = if taken.is_empty() { "neither hill" } else { &names };
            let americans = counted(*americans as u32, "American");
            let text =
                format!("Turn {turn} ends with {americans} against {spanish} Spanish. The Americans hold {held}.");
            api::Event::new("standing", text).rule(rule::VICTORY).count(taken.len() as u32)
        }
        Event::Deployed { unit, spots } => {
            let at = mean(spots.iter().copied());
            let deed = format!("post {} {}.", counted(spots.len() as u32, "figure"), ground.whereabouts(at));
            by_unit(unit, "deployed", rule::SETUP, deed).point(at).count(spots.len() as u32)
        }
        Event::GatlingsArrive { unit, count } => {
            let deed = format!("come up at the American edge, {count} guns strong. They can fire next turn.");
            by_unit(unit, "arrived", rule::GATLINGS, deed).count(*count as u32)
        }
        Event::Moved { unit, paths, at_wire } => {
            let step = |(figure, path): &(FigureNo, Vec<Point>)| Move {
                piece: forces[*figure].id.clone(),
                path: path.clone(),
            };
            by_unit(unit, "move", rule::MOVE, movement(ground, paths, *at_wire)).moves(paths.iter().map(step).collect())
        }
        Event::GapsOpened { unit, gaps } => {
            let (at, count) = (mean(gaps.iter().copied()), gaps.len() as u32);
            let deed = format!("open {} in the wire {}.", counted(count, "gap"), ground.whereabouts(at));
            by_unit(unit, "gap", rule::WIRE, deed).point(at).count(count)
        }
        Event::TrenchesReached { hill, unit } => {
            let hill = &board.setup.hills[*hill].name;
            let deed = format!("reach the trenches on {hill}. Shots at or from it now need a clear line.");
            by_unit(unit, "trenches", rule::SIGHT, deed)
        }
        Event::StoodUp { side, count } => {
            let text = format!("{} get {} back up.", capitalised(side.name()), counted(*count as u32, "pinned figure"));
            of_side(*side, api::Event::new("stand", text).rule(rule::PIN).count(*count as u32))
        }
        Event::Shoots { firer, target } => by_figure(firer, "roll", format!("fires at the {}", forces[*target].name)),
        Event::Volley { firers, target, at, losses, wiped_out } => {
            let end = if *wiped_out { " None of them is left." } else { "" };
            let effect = format!("at the {}: {}.{end}", forces[*target].name, toll(forces, losses));
            let first = &forces[firers[0]];
            let event = if first.kind.is_gun() {
                by_figure(&firers[0], "fire", format!("fires {effect}")).rule(rule::CASUALTIES)
            } else {
                let deed = format!("fire {} {effect}", counted(firers.len() as u32, "rifle"));
                by_unit(&first.unit, "fire", rule::CASUALTIES, deed)
            };
            event.point(*at).count(losses.killed.len() as u32)
        }
        Event::Ranges { ball, mark } => {
            by_battery("roll", format!("Shell {ball}, aimed {}, rolls for range", ground.whereabouts(*mark)))
                .point(*mark)
        }
        Event::Drifts { ball, mark } => by_battery("roll", format!("Shell {ball} rolls for line")).point(*mark),
        Event::Caught { figure, ball } => by_figure(figure, "roll", format!("is caught by shell {ball}")),
        Event::ShellBursts { ball, at, losses } => {
            let text = format!("Shell {ball} bursts {}{}.", ground.whereabouts(*at), burst(forces, losses));
            by_battery("shell", text).point(*at).count(losses.killed.len() as u32)
        }
        Event::ShellLost { ball } => by_battery("shell", format!("Shell {ball} falls off the table.")),
        Event::Fights { fighter, enemy } => {
            by_figure(fighter, "roll", format!("fights {}", forces[*enemy].name)).target(&forces[*enemy].id)
        }
        Event::Slain { winner, loser, at } => {
            let deed = format!("kills {} hand to hand {}.", forces[*loser].name, ground.whereabouts(*at));
            by_figure(winner, "melee", deed).rule(rule::MELEE).target(&forces[*loser].id).point(*at)
        }
    }
}

fn of_side(side: Army, event: api::Event) -> api::Event {
    api::Event { side: Some(side.id()), ..event }
}

fn whole(length: Length) -> Length {
    Length::rounded(length.as_inches().round().max(1.0))
}

fn movement(ground: &Ground, paths: &[(FigureNo, Vec<Point>)], at_wire: usize) -> String {
    let from = mean(paths.iter().filter_map(|(_, path)| path.first().copied()));
    let to = mean(paths.iter().filter_map(|(_, path)| path.last().copied()));
    let farthest = paths.iter().map(|(_, path)| Polyline(path).length()).max().unwrap_or_default();
    let halt = match at_wire {
        0 => String::new(),
        count => format!(" The wire stops {count} of them."),
    };
    let (figures, heading) = (counted(paths.len() as u32, "figure"), compass_word(from.bearing_to(to)));
    format!("move {figures} up to {} {heading}, ending {}.{halt}", whole(farthest), ground.whereabouts(to))
}

/// "2 killed and 1 pinned", with the name of any officer, flag bearer or gun among the dead.
fn toll(forces: &Forces, losses: &Losses) -> String {
    let dead = losses.killed.iter().map(|figure| &forces[*figure]);
    let notable = all_of(dead.filter(|figure| figure.kind != Kind::Soldier(Rank::Private)).map(|figure| &figure.name));
    let named = if notable.is_empty() { notable } else { format!(" ({notable})") };
    match (losses.killed.len(), losses.pinned.len()) {
        (0, 0) => "no effect".into(),
        (0, pinned) => format!("{pinned} pinned"),
        (killed, 0) => format!("{killed} killed{named}"),
        (killed, pinned) => format!("{killed} killed{named} and {pinned} pinned"),
    }
}

fn burst(forces: &Forces, losses: &Losses) -> String {
    let mut units: Vec<UnitNo> = losses.killed.iter().chain(&losses.pinned).map(|no| forces[*no].unit).collect();
    units.sort_unstable();
    units.dedup();
    if units.is_empty() {
        return ", and harms nobody".into();
    }
    let name = |unit: &UnitNo| match forces[*unit].side {
        Army::American => format!("the {}", forces[*unit].name),
        Army::Spanish => format!("its own side's {}", forces[*unit].name),
    };
    format!(", among {}: {}", all_of(units.iter().map(name)), toll(forces, losses))
}
