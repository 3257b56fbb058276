//! `sanjuan.victory` and `sanjuan.called`: who holds the hills, and who has won.

use crate::*;

/// The blockhouse stands on a summit, so whoever is in it is on that summit too.
fn strength_on(field: Field, hill: &Hill, side: Army) -> u32 {
    let has_blockhouse = field.ground.covers(hill.summit, field.params.blockhouse.base.centre);
    let is_on_it = |figure: &Piece| field.stands_on(hill, *figure) || has_blockhouse && field.is_indoors(*figure);
    field.army(side).filter(is_on_it).count() as u32
}

fn is_taken(field: Field, hill: &Hill) -> bool {
    strength_on(field, hill, Army::Spanish) == 0 && strength_on(field, hill, Army::American) > 0
}

pub(crate) fn taken(field: Field<'_>) -> impl Iterator<Item = &Hill> {
    field.params.hills.iter().filter(move |hill| is_taken(field, hill))
}

fn untaken(field: Field<'_>) -> Vec<&Hill> {
    field.params.hills.iter().filter(|hill| !is_taken(field, hill)).collect()
}

/// Told as each turn ends.
pub(crate) fn standing(field: Field) -> Event {
    let taken: Vec<&String> = taken(field).map(|hill| &hill.name).collect();
    let held = if taken.is_empty() { "neither hill".into() } else { all_of(&taken) };
    let [americans, spanish] = [Army::American, Army::Spanish].map(|side| field.army(side).count() as u32);
    let (turn, americans) = (field.battle.turn, counted(americans, "American"));
    let text = format!("Turn {turn} ends with {americans} against {spanish} Spanish. The Americans hold {held}.");
    Event::new("standing", text).rule(rule::VICTORY).count(taken.len() as u32)
}

/// Asked as each turn ends.
pub(crate) fn is_decided(field: Field) -> bool {
    untaken(field).is_empty() || field.battle.turn >= field.params.last_turn
}

pub(crate) fn result(field: Field) -> GameResult {
    let untaken = untaken(field);
    if untaken.is_empty() {
        let names = all_of(field.params.hills.iter().map(|hill| &hill.name));
        let text = format!("The Americans win: they have taken {names} by turn {}.", field.battle.turn);
        return tallied(field, Some(Army::American), "hills_taken", text);
    }
    let held = all_of(untaken.iter().map(|hill| match strength_on(field, hill, Army::Spanish) {
        0 => format!("no American on {}", hill.name),
        count => format!("{} still on {}", counted(count, "defender"), hill.name),
    }));
    tallied(field, Some(Army::Spanish), "turn_limit", format!("The Spanish win: time runs out with {held}."))
}

fn tallied(field: Field, winner: Option<Army>, ending: &str, text: String) -> GameResult {
    let killed = |&side: &Army| {
        let dead = field.roll_call().filter(|figure| figure.side == side && figure.fate == Some(Fate::Killed));
        (format!("{}_killed", side.id()).into(), dead.count() as u32)
    };
    GameResult { tallies: Army::ALL.iter().map(killed).collect(), ..game_result(winner, ending, text) }
}

/// A game that is stopped part-way goes by how the odds have changed, counting only Americans who could still arrive.
pub(crate) fn adjudicate(field: Field) -> GameResult {
    let untaken = untaken(field);
    if field.moves_left() == 0 || untaken.is_empty() {
        return result(field);
    }
    let is_in_time = |soldier: &Piece| untaken.iter().any(|hill| can_reach(field, *soldier, hill));
    let attackers = field.army(Army::American).filter(|figure| !figure.is_gun()).filter(is_in_time).count() as u32;
    let defenders = field.army(Army::Spanish).count() as u32;

    let mustered = |side| field.roll_call().filter(|each| each.side == side && !each.is_gun()).count() as u32;
    let (americans, spanish) = (mustered(Army::American), mustered(Army::Spanish));
    // The odds now and at the start, each multiplied by both numbers of defenders.
    let (now, at_first) = (attackers * spanish, americans * defenders);
    let (winner, verdict, change) = if now * 4 <= at_first * 3 {
        (Some(Army::Spanish), "The Spanish win", "at least a quarter worse than")
    } else if now * 4 >= at_first * 5 {
        (Some(Army::American), "The Americans win", "at least a quarter better than")
    } else {
        (None, "A draw", "within a quarter of")
    };
    let (attackers, defenders) = (counted(attackers, "American"), counted(defenders, "defender"));
    let text = format!(
        "{verdict}: when time was called, {attackers} could still reach an untaken hill, against {defenders}. Those \
         odds are {change} the {americans} to {spanish} at the start."
    );
    tallied(field, winner, "", text)
}

/// In a straight line, and at full speed.
fn can_reach(field: Field, soldier: Piece, hill: &Hill) -> bool {
    let (at, outline) = (soldier.base.centre, [&hill.corners[..], &hill.corners[..1]].concat());
    let reach = soldier.stance().pace * field.moves_left();
    field.stands_on(hill, soldier) || Polyline(&outline).nearest_to(at).0.distance_to(at) <= reach
}
