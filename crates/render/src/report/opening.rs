//! The top of a report: its title and date, the result, and who played what.

use jiff::Timestamp;
use sandtable_api::{Assignment, Input, Seat, SeatId, Time};
use sandtable_rules::chronicle::{Block, Column, DataTable, History, Row, distinct};
use sandtable_rules::prose::{all_of, capitalised, counted, spoken, times};

pub(super) fn title(battle: &History) -> String {
    battle.last.name.as_ref().unwrap_or(&battle.scenario.summary.name).clone()
}

pub(super) fn byline(battle: &History) -> String {
    let steps = &battle.record.steps;
    let days = distinct(steps.first().into_iter().chain(steps.last()).map(|step| day(step.at)));
    let parts = [
        battle.last.name.as_ref().map(|_| battle.scenario.summary.name.clone()),
        Some(days.join(" to ")),
        battle.last.convention.map(|venue| format!("Round {}, table {}", venue.round, venue.table)),
        (battle.last.turn > 0).then(|| counted(battle.last.turn, "turn")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// In UTC, since a record does not say where the players were.
fn day(time: Time) -> String {
    Timestamp::from_millisecond(time.as_millis()).unwrap_or_default().strftime("%-d %B %Y").to_string()
}

pub(super) fn blocks<'a>(battle: &History) -> Vec<Block<'a>> {
    let mut blocks = vec![
        Block::Result(battle.record.result.text.clone()),
        Block::Paragraph(battle.scenario.summary.blurb.clone()),
        Block::Note(battle.scenario.credit.clone()),
        Block::Heading("Who played".into()),
        Block::Table(players(battle)),
    ];
    blocks.extend(battle.last.umpire_name.as_ref().map(|name| Block::Headed("Umpire:".into(), name.clone())));
    let usual = &battle.scenario.summary.options;
    let options =
        battle.last.options.iter().filter(|(id, value)| usual.get(*id).is_some_and(|it| it.default != **value));
    let options = all_of(options.map(|(id, value)| match value.to_string().as_str() {
        "true" => spoken(id.as_str()),
        "false" => format!("no {}", spoken(id.as_str())),
        word => format!("{} {}", spoken(word), spoken(id.as_str())),
    }));
    blocks.extend((!options.is_empty()).then(|| Block::Headed("Options:".into(), options)));
    blocks
}

fn players(battle: &History) -> DataTable {
    let mut rows = Vec::new();
    for side in battle.sides() {
        let mut seats: Vec<_> = battle.first.seats.iter().filter(|(_, seat)| seat.side == *side).collect();
        // Puts `union-10` after `union-9`.
        seats.sort_by_key(|(id, _)| id.as_str().len());
        let row = |player: String, command: String| Row::new(Some(side), [battle.side_title(side), player, command]);
        for (id, seat) in &seats {
            let command = if seats.len() == 1 { "The whole force".into() } else { command(battle, seat) };
            rows.push(row(player(battle, id, seat), command));
        }
        if seats.is_empty() {
            rows.push(row("The rules and the dice".into(), "The whole force".into()));
        }
    }
    DataTable { columns: ["Side", "Player", "Command"].map(Column::words).into(), rows }
}

fn command(battle: &History, seat: &Seat) -> String {
    all_of(seat.commands.iter().map(|id| {
        let formation = battle.scenario.formations.iter().find(|formation| formation.id == *id);
        formation.map_or_else(|| capitalised(&spoken(id.as_str())), |formation| formation.name.clone())
    }))
}

/// Everyone who held a seat, in order. A name that the host changed is not given.
fn player(battle: &History, id: &SeatId, at_first: &Seat) -> String {
    let computer = |level| format!("the computer ({level})");
    let mut person = at_first.name.clone().filter(|_| at_first.joined && at_first.computer.is_none());
    let mut holders: Vec<String> = at_first.computer.map(computer).or(person.clone()).into_iter().collect();
    let mut stood_in = 0;
    for step in &battle.record.steps {
        match &step.input {
            Input::Join { seat, name } if seat == id => holders.push(person.insert(name.clone()).clone()),
            Input::Rename { seat: Some(seat), name } if seat == id => {
                let old = person.replace(name.clone());
                holders.iter_mut().filter(|each| Some(&**each) == old.as_ref()).for_each(|each| each.clone_from(name));
            }
            Input::Assign { seat, to } if seat == id => holders.extend(match to {
                Assignment::Computer(level) => Some(computer(*level)),
                Assignment::ToSeat(own) if own == id => person.clone(),
                Assignment::ToSeat(other) => {
                    Some(battle.last.seats.get(other).and_then(|it| it.name.clone()).unwrap_or("a team-mate".into()))
                }
                _ => None,
            }),
            Input::Timeout { stand_ins, .. } if stand_ins.contains_key(id) => stood_in += 1,
            _ => {}
        }
    }
    holders.dedup();
    let held = match holders.join(", then ") {
        nobody if nobody.is_empty() => person.or(at_first.name.clone()).unwrap_or("Not named".into()),
        held if at_first.computer.is_some() => capitalised(&held),
        held => held,
    };
    if stood_in == 0 { held } else { format!("{held}, with the computer standing in {}", times(stood_in)) }
}
