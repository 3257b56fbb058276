//! The top of a report, and its story.

use sandtable_catalogue::CATALOGUE;
use serde_json::json;

use super::{Finished, URL};

#[test]
fn every_turn_of_every_game_is_told_with_maps_in_a_modest_file() {
    for id in CATALOGUE.built_in_ids() {
        let game = Finished::simulated(id, 1);
        let (read, html, last) = (game.read(), game.report().html(), game.views.last().unwrap());
        if let Ok(folder) = std::env::var("SANDTABLE_TEST_REPORTS") {
            std::fs::write(format!("{folder}/{id}.html"), &html).unwrap();
            std::fs::write(format!("{folder}/{id}.md"), game.report().markdown()).unwrap();
        }
        for turn in 1..=last.turn {
            let opens = |text: &String| *text == format!("Turn {turn}") || text.starts_with(&format!("Turn {turn}. "));
            assert_eq!(read.paragraphs.iter().filter(|text| opens(text)).count(), 1, "{id}, turn {turn}");
        }
        assert!(game.views.is_sorted_by(|one, next| one.seq < next.seq), "{id}");
        assert_eq!(*read.maps.last().unwrap(), format!("{URL}/board.png?at={}", game.record.steps.len()));
        for words in [&game.record.result.text, &game.record.dice.commitment, game.record.dice.seed.as_ref().unwrap()] {
            read.must_say(words);
        }
        read.must_say(game.scenario.details().credit.lines().next().unwrap());
        assert_eq!(read.says("Where the cargo really was"), id == "houter-junction");
        assert!(!read.says("is ready") && !read.says("needing"), "{id} tells the log");
        assert!(html.len() < 700_000, "{id} takes {} bytes", html.len());
    }
}

#[test]
fn events_stored_without_importance_or_brief_are_still_told() {
    for (id, words) in [
        ("belmont-island", "De Brouille 1st Company and De Brouille 2nd Company charge South Picket."),
        ("houter-junction", "The loaders put 8 cargo onto the Train."),
        ("last-stand-hill", "Nine of the warriors and one of the cavalry fall. Among the dead is Crazy Horse."),
        ("san-juan-hill", "The 10th Cavalry reach the trenches on Kettle Hill."),
        ("santiago", "Vizcaya and Almirante Oquendo hit Brooklyn 3 times."),
    ] {
        let game = Finished::stored(id);
        assert_eq!(sandtable_rules::verify(CATALOGUE, &game.record).map(drop), Ok(()), "{id}");
        if let Ok(folder) = std::env::var("SANDTABLE_TEST_REPORTS") {
            std::fs::write(format!("{folder}/{id}-stored.md"), game.report().markdown()).unwrap();
        }
        let read = game.read();
        read.must_say(words);
        assert!(!read.says("is ready") && !read.says("forms column"), "{id} tells the log");
    }
}

#[test]
fn a_game_conceded_at_once_has_a_report() {
    for id in CATALOGUE.built_in_ids() {
        let side = CATALOGUE.built_in(id).unwrap().details().summary.sides[0].clone();
        let game = Finished::played(id, json!({}), json!([{"type": "concede", "seat": side}]));
        let read = game.read();
        read.must_say(&format!("The {side} seat concedes."));
        assert!(read.rows.iter().filter(|row| row[0] == "In all").all(|row| row[2] == "0"), "{id}: {:?}", read.rows);
        assert!(game.report().markdown().contains("3 March 2026 to 4 March 2026"));
        if id == "houter-junction" {
            assert_eq!((game.views[1].turn, read.maps.len()), (0, 1));
            read.must_say("Of 55 units, 55 never left the table.");
        }
    }
}

#[test]
fn everyone_who_held_a_seat_is_named_and_table_talk_is_left_out() {
    let seats = json!([
        {"side": "confederate", "commands": ["tolliver"]},
        {"side": "confederate"},
        {"side": "union", "computer": "veteran"},
    ]);
    let inputs = json!([
        {"type": "join", "seat": "confederate-1", "name": "Mistyped"},
        {"type": "rename", "seat": "confederate-1", "name": "First"},
        {"type": "join", "seat": "confederate-2", "name": "Second"},
        {"type": "join", "seat": "umpire", "name": "Third"},
        {"type": "chat", "from": {"role": "host"}, "text": "Biscuits"},
        {"type": "assign", "seat": "confederate-2", "to": {"computer": "recruit"}},
        {"type": "call_time"},
    ]);
    let read = Finished::played("houter-junction", json!({"seats": seats, "umpire": true}), inputs).read();
    let players: Vec<&str> = read.rows[1..4].iter().map(|row| row[1].as_str()).collect();
    assert_eq!(players, ["First", "Second, then the computer (recruit)", "The computer (veteran)"]);
    assert!(read.rows[1][2].contains("Tolliver's Brigade") && !read.rows[2][2].contains("Tolliver"));
    read.must_say("Umpire: Third");
    read.must_say("The organiser calls time.");
    assert!(!read.says("Biscuits") && !read.says("Mistyped"));
}

#[test]
fn a_timeout_is_told_with_its_forfeit_or_its_stand_in() {
    let game = |on_timeout: &str, stand_ins, ending: &[serde_json::Value]| {
        let seats = ["confederate", "union"].map(|side| json!({"side": side, "name": side, "claim": true}));
        let settings = json!({"seats": seats, "clock": {"seconds": 60, "on_timeout": on_timeout}});
        let timeout = json!({"type": "timeout", "deadline": "2026-03-03T19:01:00Z", "stand_ins": stand_ins});
        Finished::played("houter-junction", settings, json!([&[timeout], ending].concat())).read()
    };
    let forfeited = game("forfeit", json!({}), &[]);
    forfeited.must_say("The clock runs out. The Confederates ran out of time, and forfeited the game.");
    let stood_in = game("computer", json!({"confederate": []}), &[json!({"type": "call_time"})]);
    stood_in.must_say("The computer answers this once.");
    assert_eq!(stood_in.rows[1][1], "confederate, with the computer standing in once");
}

#[test]
fn like_events_share_a_sentence_and_a_correction_or_a_new_type_is_told_whole() {
    let event = |kind: &str, piece: &str| json!({"type": kind, "text": "", "piece": piece, "target": "8-ga", "count": 1, "outcome": "home"});
    let events = json!([
        {"type": "turn", "turn": 1, "text": ""},
        event("charge", "5-nh"), event("move", "24-mi"), event("charge", "1-mn"),
        event("stand_lost", "5-nh"), event("routed", "5-nh"),
        {"type": "correction", "text": "The umpire moves Wagon 1: it was knocked."},
        {"type": "eclipse", "text": "The sky darkens."},
    ]);
    Finished::made_up("houter-junction", events).read().must_say(
        "5th New Hampshire and 1st Minnesota charge 8th Georgia. 5th New Hampshire loses a stand, and routs. \
         The umpire moves Wagon 1: it was knocked. The sky darkens.",
    );
}
