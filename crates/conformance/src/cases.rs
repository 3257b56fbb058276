//! The games that the tests play, and a runner that names the case and seed of each failure.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rayon::prelude::*;
use sandtable_api::{Level, Record, SeatSettings, Settings, Time, You};
use sandtable_bots::{Matchup, PlayedStep, Player, Simulation};
use sandtable_rules::{Catalogue, Game, Scenario, Seed};

pub(crate) const LEVELS: [Level; 3] = [Level::Random, Level::Recruit, Level::Veteran];

fn number_from(variable: &str) -> Option<u64> {
    let text = std::env::var(variable).ok()?;
    Some(text.parse().unwrap_or_else(|_| panic!("{variable} must be a whole number, and is {text:?}")))
}

/// `quick` of them, unless more are asked for.
pub fn seeds(quick: u64) -> Range<u64> {
    let first = number_from("SANDTABLE_TEST_SEED").unwrap_or(1);
    first..first.saturating_add(number_from("SANDTABLE_TEST_GAMES").unwrap_or(quick))
}

/// The defaults, and then each other value of each option.
pub(crate) fn option_settings(scenario: &Scenario) -> Vec<Settings> {
    let others = scenario.details().summary.options.iter().flat_map(|(name, option)| {
        let values = option.values.iter().filter(|value| **value != option.default);
        values.map(|value| Settings { options: [(name.clone(), value.clone())].into(), ..Settings::default() })
    });
    [Settings::default()].into_iter().chain(others).collect()
}

/// Two seats for each side that has formations enough.
pub(crate) fn shared_command(scenario: &Scenario) -> Settings {
    let details = scenario.details();
    let seats = details.summary.sides.iter().flat_map(|side| {
        let formations = details.formations.iter().filter(|formation| formation.side == *side).count();
        vec![SeatSettings { side: side.clone(), ..SeatSettings::default() }; formations.clamp(1, 2)]
    });
    Settings { seats: Some(seats.collect()), ..Settings::default() }
}

/// The sides take `levels` in turn.
pub fn matchup(scenario: &Scenario, settings: &Settings, levels: &[Level]) -> Matchup {
    let players = scenario
        .details()
        .summary
        .sides
        .iter()
        .cloned()
        .zip(levels.iter().map(|&level| level.into()).cycle())
        .collect();
    Matchup { scenario: scenario.clone(), settings: settings.clone(), players }
}

/// The game's first scenario between veterans, except for one side's player, such as `veteran:PLAN`.
pub fn against_a_veteran(catalogue: Catalogue, side: &str, player: &str) -> Matchup {
    let mut matchup = matchup(catalogue.built_ins().next().unwrap(), &Settings::default(), &[Level::Veteran]);
    matchup.players.insert(side.into(), Player::parse(catalogue, player).unwrap());
    matchup
}

/// A game with the usual settings, as it begins.
pub(crate) fn opening(scenario: &Scenario) -> Game {
    Game::create(scenario, &Settings::default(), Seed::from_bytes([1; 32]), Time::default()).unwrap().game
}

/// A spectator, the umpire, and then each seat.
pub(crate) fn viewers(game: &Game) -> Vec<You> {
    let players = game.seats().map(|(seat, side)| You::Player { seat: seat.clone(), side: side.clone() });
    [You::Spectator, You::Umpire].into_iter().chain(players).collect()
}

/// A whole simulated game.
pub struct Played {
    pub steps: Vec<PlayedStep>,
    pub record: Record,
}

impl Played {
    pub(crate) fn new(matchup: &Matchup, seed: u64) -> Self {
        let mut simulation = Simulation::new(matchup, seed).unwrap();
        let steps = simulation.by_ref().collect::<Result<_, _>>().unwrap();
        Self { steps, record: simulation.into_record().unwrap() }
    }

    /// Each step after the first, with the game as it stood before it.
    pub fn moves(&self) -> impl Iterator<Item = (&Game, &PlayedStep)> {
        self.steps.windows(2).map(|pair| (&*pair[0].game, &pair[1]))
    }

    pub(crate) fn scenario(&self) -> &Scenario {
        self.steps[0].game.scenario()
    }
}

/// Plays every matchup with every seed, and fails with a list of the games in which `examine` or the rules panicked.
pub fn examine_games<T: Send>(
    matchups: &[Matchup],
    seeds: Range<u64>,
    examine: impl Fn(&Played) -> T + Sync,
) -> Vec<T> {
    examine_games_played_by(Played::new, matchups, seeds, examine)
}

pub(crate) fn examine_games_played_by<T: Send>(
    play: fn(&Matchup, u64) -> Played,
    matchups: &[Matchup],
    seeds: Range<u64>,
    examine: impl Fn(&Played) -> T + Sync,
) -> Vec<T> {
    const MAX_FAILURES_SHOWN: usize = 10;
    const LONGEST_MESSAGE: usize = 1_500;
    assert!(!matchups.is_empty() && !seeds.is_empty(), "there are no games to play");
    println!("seeds {seeds:?}");
    let play = |(matchup, seed): (&Matchup, u64)| {
        catch_unwind(AssertUnwindSafe(|| examine(&play(matchup, seed)))).map_err(|panic| {
            let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            let message: String = message.unwrap_or_default().chars().take(LONGEST_MESSAGE).collect();
            let settings = serde_json::to_string(&matchup.settings).unwrap();
            format!("{} {settings} {:?}, seed {seed}: {message}", matchup.scenario.id(), matchup.players)
        })
    };
    let games: Vec<_> = seeds.flat_map(|seed| matchups.iter().map(move |matchup| (matchup, seed))).collect();
    let results: Vec<Result<T, String>> = games.into_par_iter().with_max_len(1).map(play).collect();
    let failures: Vec<&str> = results.iter().filter_map(|result| Some(result.as_ref().err()?.as_str())).collect();
    let shown = failures[..failures.len().min(MAX_FAILURES_SHOWN)].join("\n\n");
    assert!(failures.is_empty(), "{} of {} games failed:\n\n{shown}", failures.len(), results.len());
    results.into_iter().flatten().collect()
}
