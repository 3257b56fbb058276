//! What random games of Houter Junction must show besides.

use std::collections::BTreeSet;

use sandtable_api::{GameId, Level, Settings, Time, You};
use sandtable_rules::{Audience, Game, Scenario};
use serde_json::{Value, json};

use super::cases::{Played, examine_games, matchup, seeds};
use super::secrets::saved_piece;
use crate::{Matchup, Simulation, suggest};

fn between(levels: &[Level]) -> Matchup {
    matchup(&Scenario::built_in("houter-junction").unwrap(), &Settings::default(), levels)
}

/// Random Confederates seldom move much cargo, so recruits play them too.
#[test]
fn all_55_units_of_cargo_are_accounted_for_after_every_step() {
    let matchups = [between(&[Level::Random]), between(&[Level::Recruit, Level::Random])];
    examine_games(&matchups, seeds(3), cargo_is_accounted_for);
}

pub(super) fn cargo_is_accounted_for(played: &Played) {
    let mut lost = 0;
    for step in &played.steps {
        let events = step.reports.told_to(&Audience::AllSeeing);
        lost += events.iter().filter(|event| event.kind == "cargo_lost").map(|event| event.count.unwrap()).sum::<u32>();
        let pieces = step.game.view(GameId::default(), &You::Umpire).pieces;
        let held: u32 = pieces.values().filter_map(|piece| piece.facts.houter.cargo).sum();
        assert_eq!(held + lost, 55, "step {}: {held} held and {lost} lost", step.game.seq());
    }
}

/// Recruits bring about the positions, such as a regiment at the depot, in which the rarer orders can be given.
#[test]
fn random_gives_every_kind_of_order() {
    const MAX_GAMES: usize = 10;
    let kinds = "deploy enter ammunition hold fire move charge disengage load dig cut repair resupply";
    let mut unseen: BTreeSet<&str> = kinds.split(' ').collect();
    let first = seeds(1).start;
    let steps = (first..).take(MAX_GAMES).flat_map(|seed| Simulation::new(&between(&[Level::Recruit]), seed).unwrap());
    for (count, step) in steps.enumerate() {
        let game = with_a_cut_under_the_train(&step.unwrap().game);
        for seat in game.waiting_for() {
            for order in suggest(&game, &seat, Level::Random, [count as u8; 32], Time::default()).unwrap() {
                unseen.remove(order.kind().unwrap());
            }
        }
        if unseen.is_empty() {
            return;
        }
    }
    panic!("in {MAX_GAMES} games from seed {first}, random never gives {unseen:?}");
}

/// Simulated games hardly ever halt the train at a cut, which is the only place where it can `repair`.
fn with_a_cut_under_the_train(game: &Game) -> Game {
    let mut saved: Value = serde_json::from_slice(&game.save()).unwrap();
    let field = &mut saved["state"]["field"];
    let base = json!({"centre": saved_piece(field, "train")["centre"], "facing": 0, "width": 1, "depth": 1});
    field["fixtures"]["cut-0"] = json!({"kind": "cut", "base": base, "captured": false});
    Game::load(game.scenario(), saved.to_string().as_bytes()).unwrap()
}
