//! The promises of the simulator and of `suggest`.

#![allow(clippy::unwrap_used, reason = "tests fail by panicking")]

use std::collections::BTreeMap;
use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};

use sandtable_api::{Level, Record, Time};
use sandtable_bots::{Matchup, Player, Series, Simulation, SimulationError, Summary, suggest};
use sandtable_catalogue::CATALOGUE;
use sandtable_rules::RejectionKind;

fn houter() -> Matchup {
    Matchup::of(&CATALOGUE.built_in("houter-junction").unwrap())
}

/// Gives the records by number.
fn play_on(threads: usize, series: &Series) -> (Summary, BTreeMap<u32, Record>) {
    let (ended, records) = (AtomicU32::new(0), Mutex::new(BTreeMap::new()));
    let keep = |number, record: &Record| {
        records.lock().unwrap().insert(number, record.clone());
        Ok(())
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let summary = pool.install(|| series.play(|| _ = ended.fetch_add(1, Ordering::Relaxed), Some(&keep))).unwrap();
    assert_eq!(ended.into_inner(), series.games);
    (summary, records.into_inner().unwrap())
}

#[test]
fn a_series_is_the_same_on_any_number_of_threads_and_its_summary_fits_its_records() {
    let series = Series { matchup: houter(), games: 2, seed: 5, alternates: false };
    let (summary, records) = play_on(1, &series);
    assert!(play_on(2, &series) == (summary.clone(), records.clone()));
    assert_ne!(records[&1].dice, records[&2].dice);

    let won_by = |side: Option<&str>| {
        records.values().filter(|record| record.result.winner == side.map(Into::into)).count() as u32
    };
    let events = records.values().flat_map(|record| &record.steps).flat_map(|step| &step.events);
    let turns = events.filter(|event| event.kind == "turn").count();
    let wins = ["confederate", "union"].map(|side| (side.into(), won_by(Some(side)))).into();
    assert_eq!((summary.games, summary.wins, summary.draws), (2, wins, won_by(None)));
    assert_eq!(summary.mean_turns, turns as f64 / 2.0);
    for (ending, count) in summary.endings {
        assert_eq!(records.values().filter(|record| record.result.ending == ending).count() as u32, count);
    }
}

#[test]
fn players_who_alternate_are_credited_with_the_wins_of_whichever_side_they_had() {
    let belmont = CATALOGUE.built_in("belmont-island").unwrap();
    let matchup = Matchup { players: [("french".into(), Level::Random.into())].into(), ..Matchup::of(&belmont) };
    let (summary, records) = play_on(2, &Series { matchup, games: 6, seed: 1, alternates: true });
    let recruits_side = |number: u32| if number % 2 == 1 { "british" } else { "french" };
    let won =
        records.iter().filter(|(number, record)| record.result.winner == Some(recruits_side(**number).into())).count()
            as u32;
    assert_eq!(summary.player_wins, [("recruit".into(), won), ("random".into(), 6 - won - summary.draws)].into());
    assert!(summary.wins.values().all(|wins| *wins > 0), "the stronger player wins on both sides");
}

#[test]
fn a_record_that_cannot_be_kept_stops_the_series() {
    let full = |_, _: &Record| Err(io::Error::other("the disk is full"));
    let error =
        Series { matchup: houter(), games: 1, seed: 1, alternates: false }.play(|| (), Some(&full)).unwrap_err();
    assert_eq!(error.to_string(), "a record could not be kept: the disk is full");
}

#[test]
fn a_player_for_a_side_that_is_not_there_is_told_the_sides() {
    let matchup = Matchup { players: [("prussia".into(), Level::Random.into())].into(), ..houter() };
    let error = Simulation::new(&matchup, 1).err().unwrap();
    assert!(matches!(error, SimulationError::UnknownSide { .. }) && error.to_string().ends_with("confederate, union"));
}

#[test]
fn a_suggestion_needs_a_prompt_and_depends_on_its_seed() {
    let simulation = Simulation::new(&houter(), 1).unwrap();
    let ask = |seat: &str, seed| suggest(simulation.game(), &seat.into(), Level::Random, [seed; 32], Time::default());
    assert_eq!(ask("union", 1).unwrap_err().kind, RejectionKind::NoPrompt);
    assert_eq!(ask("confederate", 1), ask("confederate", 1));
    assert_ne!(ask("confederate", 1), ask("confederate", 2));
}

#[test]
fn a_plan_is_refused_by_name_if_it_is_unknown_or_for_another_side() {
    let unknown = Player::parse(CATALOGUE, "veteran:dither").unwrap_err();
    assert!(unknown.contains("\"dither\"") && unknown.contains("no-train"), "{unknown}");
    let players = [("union".into(), Player::parse(CATALOGUE, "veteran:no-train").unwrap())].into();
    let error = Simulation::new(&Matchup { players, ..houter() }, 1).err().unwrap();
    assert!(matches!(error, SimulationError::WrongPlan { .. }) && error.to_string().starts_with("veteran:no-train"));
}
