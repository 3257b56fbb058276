//! A new game's seats: checking those that are asked for, and sharing the formations out among them.

use sandtable_api::{Formation, FormationId, ScenarioDetails, SeatSettings, tidy_stored_name};

use super::Rejection;
use super::assignment::{Half, SeatAssignment};
use super::seats::Seat;
use crate::prose::{all_of, one_of, quoted};

/// Makes the seats that a new game asks for, or one a side.
pub(super) fn arrange(scenario: &ScenarioDetails, wanted: Option<&[SeatSettings]>) -> Result<Vec<Seat>, Rejection> {
    let sides = &scenario.summary.sides;
    let one_each: Vec<_> = sides.iter().map(|side| SeatSettings { side: side.clone(), ..Default::default() }).collect();
    let wanted = wanted.unwrap_or(&one_each);
    let mut seats: Vec<Seat> = Vec::new();
    for (index, settings) in wanted.iter().enumerate() {
        let seat = make_seat(scenario, wanted, &seats, settings)
            .map_err(|(field, detail)| Rejection::field(format!("/seats/{index}/{field}"), detail))?;
        seats.push(seat);
    }
    if let Some(empty) = sides.iter().find(|side| seats.iter().all(|seat| seat.side != **side)) {
        return Err(Rejection::field("/seats", format!("The side {empty} has no seat. Give each side at least one.")));
    }
    share_out(&scenario.formations, &mut seats);
    let is_named = |formation: &Formation| wanted.iter().any(|seat| seat.commands.contains(&formation.id));
    for formation in scenario.formations.iter().filter(|formation| formation.divisible && !is_named(formation)) {
        share_with_an_idle_seat(formation, &mut seats);
    }
    if let Some(index) = seats.iter().position(Seat::is_idle) {
        let detail = format!("No formation is left for the seat {}. Leave it one, or remove it.", seats[index].id);
        return Err(Rejection::field(format!("/seats/{index}"), detail));
    }
    for seat in &mut seats {
        seat.own = seat.assignment.clone();
    }
    Ok(seats)
}

fn make_seat(
    scenario: &ScenarioDetails,
    wanted: &[SeatSettings],
    earlier: &[Seat],
    settings: &SeatSettings,
) -> Result<Seat, (&'static str, String)> {
    let (side, sides) = (&settings.side, &scenario.summary.sides);
    if !sides.contains(side) {
        return Err(("side", format!("There is no side {}; choose {}.", quoted(side.as_str()), one_of(sides))));
    }
    let own: Vec<&FormationId> =
        scenario.formations.iter().filter(|each| each.side == *side).map(|each| &each.id).collect();
    let number = earlier.iter().filter(|seat| seat.side == *side).count() + 1;
    let divisible = scenario.formations.iter().filter(|each| each.side == *side && each.divisible).count();
    // The first seat can do without a formation, if the others name them all.
    if number > own.len() + divisible.max(1) {
        let (whole, most) = (own.len(), own.len() + divisible);
        let shared = if divisible > 0 { format!(", {divisible} of which two seats can share") } else { String::new() };
        let detail =
            format!("The side {side} has too many seats for its {whole} formations{shared}. Give it {most} or fewer.");
        return Err(("side", detail));
    }
    for (index, formation) in settings.commands.iter().enumerate() {
        if !own.contains(&formation) {
            let detail =
                format!("The side {side} has no formation {}; it has {}.", quoted(formation.as_str()), all_of(own));
            return Err(("commands", detail));
        }
        if settings.commands[..index].contains(formation)
            || earlier.iter().any(|seat| seat.assignment.commands.contains(formation))
        {
            return Err(("commands", format!("The formation {formation} is named twice. Give it to one seat.")));
        }
    }
    if settings.claim && settings.computer.is_some() {
        return Err(("computer", "A seat cannot be both claimed and the computer's. Leave one out.".into()));
    }
    let alone = wanted.iter().filter(|seat| seat.side == *side).count() == 1;
    Ok(Seat {
        id: if alone { side.as_str().into() } else { format!("{side}-{number}").into() },
        side: side.clone(),
        name: settings.name.as_deref().map(tidy_stored_name).transpose().map_err(|detail| ("name", detail))?,
        joined: settings.claim,
        reissued: false,
        computer: settings.computer,
        handed_over: false,
        assignment: SeatAssignment { first: number == 1, commands: settings.commands.clone(), halves: Vec::new() },
        own: SeatAssignment::default(),
    })
}

/// Gives each formation that nobody named to the seat of its side that has the fewest.
fn share_out(formations: &[Formation], seats: &mut [Seat]) {
    for formation in formations {
        if seats.iter().all(|seat| !seat.assignment.commands.contains(&formation.id)) {
            let own_side = seats.iter_mut().filter(|seat| seat.side == formation.side);
            if let Some(seat) = own_side.min_by_key(|seat| seat.assignment.commands.len()) {
                seat.assignment.commands.push(formation.id.clone());
            }
        }
    }
}

/// Halves a formation between the seat that has it and one that has nothing, if its side has such a seat.
fn share_with_an_idle_seat(formation: &Formation, seats: &mut [Seat]) {
    let holder = seats.iter().position(|seat| seat.assignment.commands.contains(&formation.id));
    let idle = seats.iter().position(|seat| seat.side == formation.side && seat.is_idle());
    let Some((holder, idle)) = holder.zip(idle) else { return };
    seats[holder].assignment.commands.retain(|whole| *whole != formation.id);
    for (seat, half) in [holder, idle].into_iter().zip(Half::both_of(formation)) {
        seats[seat].assignment.halves.push(half);
    }
}
