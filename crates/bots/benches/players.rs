//! How fast the computer plays each scenario.

use divan::Bencher;
use divan::counter::ItemsCount;
use sandtable_api::{Input, Level};
use sandtable_bots::{Matchup, PlayedStep, Series, Simulation, suggest};
use sandtable_catalogue::CATALOGUE;

fn main() {
    divan::main();
}

fn between(id: &str, level: Level) -> Matchup {
    let scenario = CATALOGUE.built_in(id).expect("it is built in");
    let players = scenario.details().summary.sides.iter().map(|side| (side.clone(), level.into())).collect();
    Matchup { players, ..Matchup::of(&scenario) }
}

/// Each sample is the next decision of some games between veterans, on one core.
#[divan::bench(args = CATALOGUE.built_in_ids(), sample_count = 500, sample_size = 1)]
fn veteran_decision(bencher: Bencher, id: &str) {
    let matchup = between(id, Level::Veteran);
    let mut decisions = (1..).flat_map(|seed| {
        let steps: Vec<_> = Simulation::new(&matchup, seed).expect("it starts").flatten().collect();
        let decision = |(before, after): (&PlayedStep, &PlayedStep)| match &after.input {
            Input::Orders { seat, .. } => Some((before.game.clone(), seat.clone(), after.at)),
            _ => None,
        };
        steps.iter().zip(&steps[1..]).filter_map(decision).collect::<Vec<_>>()
    });
    bencher
        .with_inputs(|| decisions.next().expect("the seeds never run out"))
        .bench_local_refs(|(game, seat, now)| suggest(game, seat, Level::Veteran, [0; 32], *now).expect("it is asked"));
}

/// On every core.
#[divan::bench(args = CATALOGUE.built_in_ids(), sample_count = 1, sample_size = 1)]
fn a_thousand_recruit_games(bencher: Bencher, id: &str) {
    let series = Series { matchup: between(id, Level::Recruit), games: 1_000, seed: 1, alternates: false };
    bencher.counter(ItemsCount::new(series.games)).bench_local(|| series.play(|| (), None).expect("they end"));
}
