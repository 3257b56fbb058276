//! The time from a view to its PNG, half-way through a simulated game of each scenario.

use sandtable_api::{GameId, You};
use sandtable_bots::{Matchup, Simulation};
use sandtable_render::{Board, png};
use sandtable_rules::Scenario;

fn main() {
    divan::main();
}

#[divan::bench(args = Scenario::built_in_ids(), sample_count = 20)]
fn board_png(bencher: divan::Bencher, id: &str) {
    let scenario = Scenario::built_in(id).expect("it is built in");
    let matchup = Matchup::of(&scenario);
    let steps: Vec<_> = Simulation::new(&matchup, 1).expect("it starts").flatten().collect();
    let view = steps[steps.len() / 2].game.view(GameId::default(), &You::Spectator);
    let board = Board { scenario: scenario.details(), map: scenario.map() };
    bencher.bench_local(|| png(&board.svg(&view)).expect("it draws"));
}
