//! The conformance suite, and what simulated games of Houter Junction must show besides.

#![allow(clippy::unwrap_used, reason = "tests fail by panicking")]

mod secrets;
mod veterans;

use std::collections::BTreeSet;

use sandtable_api::{GameId, Level, Settings, Time, You};
use sandtable_conformance::text::printing::assert_all_orders_read_back;
use sandtable_conformance::twins::marked_orders_stay_hidden;
use sandtable_conformance::{
    Enlarger, Matchup, Played, Simulation, conformance, examine_games, matchup, seeds, suggest,
};
use sandtable_rules::{Audience, Game};
use serde_json::{Value, json};

use self::secrets::{SECRETS, saved_piece};

conformance!(
    sandtable_houter::MODULE,
    markers: &["cut", "dropped_cargo", "works"],
    secrets: SECRETS,
    max_path: 64,
    rare_rolls: &["houter.train-overspeed", "houter.repair-rails"],
    rare_orders: &["repair"],
    reserved_ids: &["depot"],
    enlarge: |file| ENLARGER.in_a_row(file, &["brigades", "entry_points"]),
    invariant: cargo_is_accounted_for,
    games_against_random: 1,
);

const ENLARGER: Enlarger = Enlarger {
    ranges: &["stock"],
    references: &["entry", "place"],
    uncopied_kinds: &["train", "track"],
    uncopied_keys: &[],
};

fn between(levels: &[Level]) -> Matchup {
    matchup(&SUITE.scenarios()[0], &Settings::default(), levels)
}

/// Random Confederates seldom move much cargo, so recruits play them too.
#[test]
fn all_55_units_of_cargo_are_accounted_for_after_every_step() {
    let matchups = [between(&[Level::Random]), between(&[Level::Recruit, Level::Random])];
    assert!(SUITE.scenarios()[0].toml().contains("in_depot = 55"));
    examine_games(&matchups, seeds(3), cargo_is_accounted_for);
}

fn cargo_is_accounted_for(played: &Played) {
    let file: toml::Table = played.steps[0].game.scenario().toml().parse().unwrap();
    let all = file["setup"]["cargo"]["in_depot"].as_integer().unwrap();
    let mut lost = 0;
    for step in &played.steps {
        let events = step.reports.told_to(&Audience::AllSeeing);
        lost += events.iter().filter(|event| event.kind == "cargo_lost").map(|event| event.count.unwrap()).sum::<u32>();
        let pieces = step.game.view(GameId::default(), &You::Umpire).pieces;
        let held: u32 = pieces.values().filter_map(|piece| piece.facts.houter.cargo).sum();
        assert_eq!(i64::from(held + lost), all, "step {}: {held} held and {lost} lost", step.game.seq());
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

#[test]
fn marked_orders_do_not_show_until_they_are_carried_out() {
    marked_orders_stay_hidden(&SUITE.scenarios()[0]);
}

#[test]
fn orders_print_and_read_back_where_ids_look_like_anything_but_ids() {
    let changes = [
        (r#""4-va""#, r#""move""#),
        (r#""27-va""#, r#""8-ga move""#),
        (r#""15-al""#, r#""8-GA""#),
        (r#""13-ms""#, r#""8ga""#),
        (r#""6-la""#, r#""a;b\nc""#),
        (r#""1-tx""#, r#""<3-ar>""#),
        (r#""lyle""#, r#""piece""#),
        (r#""crane""#, r#""shot""#),
        (r#""dabney""#, r#""1. 砲兵%20""#),
        (r#""pruitt""#, r#""formation""#),
        (r#"id = "ford""#, r#"id = "in line""#),
        (r#"id = "hill""#, r#"id = "12""#),
        (r#"id = "wood""#, r#"id = "to""#),
        (r#"id = "pines""#, r#"id = "ford facing""#),
        (r#"id = "cedars""#, r#"id = "the""#),
        (r#"id = "orchard""#, r#"id = "ford""#),
    ];
    let toml = changes.iter().fold(SUITE.scenarios()[0].toml().to_string(), |toml, (old, new)| {
        assert!(toml.contains(old), "{old}");
        toml.replace(old, new)
    });
    let scenario = SUITE.catalogue.load("changed".into(), &toml).unwrap();
    assert!(assert_all_orders_read_back(&scenario, 1).iter().any(|line| line.contains("<a%3Bb%0Ac>")));
}
