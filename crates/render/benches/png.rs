//! The time from a view to its PNG, half-way through a simulated game of each scenario.

use sandtable_api::{GameId, You};
use sandtable_bots::{Matchup, Simulation};
use sandtable_catalogue::CATALOGUE;
use sandtable_render::{Painter, png};

fn main() {
    divan::main();
}

#[divan::bench(args = CATALOGUE.built_in_ids(), sample_count = 20)]
fn board_png(bencher: divan::Bencher, id: &str) {
    let scenario = CATALOGUE.built_in(id).expect("it is built in");
    let matchup = Matchup::of(&scenario);
    let steps: Vec<_> = Simulation::new(&matchup, 1).expect("it starts").flatten().collect();
    let view = steps[steps.len() / 2].game.view(GameId::default(), &You::Spectator);
    bencher.bench_local(|| png(&Painter::new(&scenario).svg(&view)).expect("it draws"));
}
