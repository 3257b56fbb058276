//! The conformance suite, and what simulated games of San Juan Hill must show besides.

#![allow(clippy::unwrap_used, reason = "tests fail by panicking")]

use sandtable_api::{GameId, Input, Level, SeatSettings, Settings, You};
use sandtable_conformance::promises::{every_choice_is_legal, the_record_verifies};
use sandtable_conformance::{Enlarger, Played, against_a_veteran, conformance, examine_games, matchup, seeds};
use toml::Value;

conformance!(
    sandtable_sanjuan::MODULE,
    markers: &["blockhouse", "gap"],
    max_path: 12,
    reserved_ids: &["blockhouse", "battery", "gap-1"],
    enlarge: enlarge,
    games_against_random: 1,
);

fn enlarge(file: &mut Value) {
    let tools = Enlarger { uncopied_keys: &["in_blockhouse"], ..Enlarger::default() };
    tools.stretch(file, 3.25);
    file["setup"]["start_depth"] = Value::Integer(30);
    tools.repeat(&mut file["setup"]["units"], |copy| [-copy, 0.0]);
    let terrain = file["map"]["terrain"].as_array_mut().unwrap();
    let trenches: Vec<Value> = terrain.iter().filter(|each| each["kind"].as_str() == Some("trench")).cloned().collect();
    for wire in terrain.iter_mut().filter(|each| each["kind"].as_str() == Some("wire")) {
        wire["width"] = Value::Integer(1);
    }
    for behind in [2.0, 4.0, 6.0_f64] {
        let mut more = Value::Array(trenches.clone());
        tools.move_points(&mut more, &|[x, y]| [x - behind, y]);
        terrain.append(more.as_array_mut().unwrap());
    }
}

/// Half of the seats have half a unit.
#[test]
fn a_class_of_24_plays_to_the_end_at_every_level() {
    use Level::{Random, Recruit, Veteran};
    let scenario = &SUITE.scenarios()[0];
    let seats = |side: &str, count| vec![SeatSettings { side: side.into(), ..SeatSettings::default() }; count];
    let classes = [(20, 4, [Veteran, Random]), (18, 6, [Recruit, Veteran]), (18, 6, [Random, Recruit])];
    let matchups = classes.map(|(american, spanish, levels)| {
        let seats = Some([seats("american", american), seats("spanish", spanish)].concat());
        matchup(scenario, &Settings { seats, ..Settings::default() }, &levels)
    });
    examine_games(&matchups, seeds(1), |played| {
        every_choice_is_legal(played);
        seats_are_asked_about_their_own_figures(played);
        the_record_verifies(SUITE.catalogue, played);
    });
}

fn seats_are_asked_about_their_own_figures(played: &Played) {
    let pieces = played.steps[0].game.view(GameId::default(), &You::Spectator).pieces;
    for (game, step) in played.moves() {
        let Input::Orders { seat, prompt, orders, .. } = &step.input else { continue };
        let offered = game.choices(seat, step.at).pieces;
        assert!(!offered.is_empty(), "step {}: {seat} is asked, and has no choice", game.seq());
        let preview = game.check(seat, prompt, orders.as_deref(), step.at).unwrap().preview;
        let foreseen = preview.moves.iter().map(|each| &each.piece).chain(preview.odds.iter().map(|each| &each.piece));
        for id in offered.keys().chain(foreseen) {
            assert_eq!(pieces[id].seat.as_ref(), Some(seat), "step {}: {id}", game.seq());
        }
    }
}

#[test]
fn standing_off_stays_put_while_the_trenches_are_held() {
    let advances = |player| {
        let count = |played: &Played| {
            let orders = played.steps.iter().take(12).filter_map(|step| match &step.input {
                Input::Orders { seat, orders, .. } if *seat == "american" => orders.as_ref(),
                _ => None,
            });
            orders.flatten().filter(|order| matches!(order.kind(), Some("move" | "charge"))).count()
        };
        examine_games(&[against_a_veteran(SUITE.catalogue, "american", player)], seeds(1), count)
            .into_iter()
            .sum::<usize>()
    };
    assert_eq!(advances("veteran:stand-off"), 0);
    assert!(advances("veteran") > 0);
}
