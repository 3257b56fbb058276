//! What a server asks of the rules at each step. An item is one step of some games between recruits.

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use sandtable_api::{GameId, You};
use sandtable_bots::{Matchup, PlayedStep, Simulation};
use sandtable_catalogue::CATALOGUE;
use sandtable_rules::Game;

const GAMES: u64 = 4;

fn main() {
    divan::main();
}

/// Times `work` on every step, given the game before it.
fn at_each_step<T>(bencher: Bencher, id: &str, work: impl Fn(&Game, &PlayedStep) -> T) {
    let matchup = Matchup::of(&CATALOGUE.built_in(id).expect("it is built in"));
    let play = |seed| Simulation::new(&matchup, seed).expect("it starts").flatten().collect();
    let games: Vec<Vec<PlayedStep>> = (1..=GAMES).map(play).collect();
    let pairs: Vec<&[PlayedStep]> = games.iter().flat_map(|steps| steps.windows(2)).collect();
    bencher.counter(ItemsCount::new(pairs.len())).bench_local(|| {
        for pair in &pairs {
            black_box(work(&pair[0].game, &pair[1]));
        }
    });
}

#[divan::bench(args = CATALOGUE.built_in_ids(), sample_count = 20)]
fn step(bencher: Bencher, id: &str) {
    at_each_step(bencher, id, |game, next| game.step(&next.input, next.at).expect("it was taken before"));
}

#[divan::bench(args = CATALOGUE.built_in_ids(), sample_count = 20)]
fn save_with_reports(bencher: Bencher, id: &str) {
    at_each_step(bencher, id, |_, step| (step.game.save(), serde_json::to_vec(&step.reports)));
}

/// For each seat, and for the spectators.
#[divan::bench(args = CATALOGUE.built_in_ids(), sample_count = 20)]
fn views_since(bencher: Bencher, id: &str) {
    at_each_step(bencher, id, |before, step| {
        let players = before.seats().map(|(seat, side)| You::Player { seat: seat.clone(), side: side.clone() });
        for you in players.chain([You::Spectator]) {
            black_box(step.game.views_since(before, GameId::default(), &you));
        }
    });
}
