//! One whole game of Houter Junction, played once and then examined from every side.

use std::sync::LazyLock;

use sha2::{Digest, Sha256};

use crate::harness::*;

struct Played {
    game: Game,
    /// One for each of the game's viewers.
    witnesses: Vec<Witness>,
    record: Value,
}

/// All that one viewer was sent while the game was on.
struct Witness {
    token: Option<String>,
    socket: Socket,
    /// After each order: the view by `GET`, and the view that the socket's patches had made.
    views: Vec<(Value, Value)>,
}

static PLAYED: LazyLock<Played> = LazyLock::new(|| {
    let game = Game::new();
    let witness = |token: Option<&str>| Witness {
        token: token.map(String::from),
        socket: Socket::resume(&game, token, Some(0)),
        views: Vec::new(),
    };
    let mut witnesses: Vec<Witness> = game.viewers().into_iter().map(witness).collect();
    while let Some(seq) = game.step() {
        for Witness { token, socket, views } in &mut witnesses {
            views.push((game.get("").token(token.as_deref()).ok(), socket.catch_up(seq).clone()));
        }
    }
    let record = game.get("/record").ok();
    Played { game, witnesses, record }
});

impl Played {
    fn witness(&self, seat: &str) -> &Witness {
        self.witnesses.iter().find(|witness| witness.token.as_deref() == Some(self.game.token(seat))).unwrap()
    }
}

impl Witness {
    fn views_before_the_end(&self) -> impl Iterator<Item = &Value> {
        self.views.iter().map(|(view, _)| view).filter(|view| view["status"] == "playing")
    }

    fn steps_before_the_end(&self) -> &[Value] {
        self.socket.steps.split_last().unwrap().1
    }
}

fn loading_rolls(steps: &[Value]) -> usize {
    let events = steps.iter().flat_map(|step| step["events"].list());
    events.filter(|event| event["type"] == "roll" && event["rule"] == "houter.loading").count()
}

fn has_null(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_null),
        Value::Object(fields) => fields.values().any(has_null),
        other => other.is_null(),
    }
}

#[test]
fn patched_views_equal_get_at_every_step() {
    for (fetched, patched) in PLAYED.witnesses.iter().flat_map(|witness| &witness.views) {
        assert_eq!(patched, fetched);
        assert!(!has_null(fetched), "{fetched}");
    }
}

#[test]
fn it_ends_with_a_result_between_turns_8_and_16() {
    let end = PLAYED.game.public_view();
    assert_eq!((&end["status"], &end["waiting_for"]), (&json!("finished"), &json!([])));
    assert!((8..=16).contains(&end["turn"].number()), "{}", end["turn"]);
    assert!(!end["result"]["text"].text().is_empty());
    assert_eq!(end["result"], PLAYED.record["result"]);
}

#[test]
fn every_viewer_has_every_step_and_every_event_has_text() {
    let every_seq: Vec<u64> = (1..=PLAYED.game.seq()).collect();
    for Witness { socket, .. } in &PLAYED.witnesses {
        assert_eq!(socket.steps.iter().map(|step| step["seq"].number()).collect::<Vec<_>>(), every_seq);
    }
    assert!(PLAYED.game.events(None).iter().all(|event| !event["text"].text().is_empty()));
}

#[test]
fn only_the_confederates_know_the_cargo_until_the_end() {
    let owner = PLAYED.witness(CONFEDERATE);
    assert_eq!(owner.views[0].0["pieces"]["depot"]["cargo"], 55);
    assert!(loading_rolls(owner.steps_before_the_end()) > 0);

    for stranger in PLAYED.witnesses.iter().filter(|witness| witness.token != owner.token) {
        assert_eq!(loading_rolls(stranger.steps_before_the_end()), 0);
        for view in stranger.views_before_the_end() {
            assert_eq!(view["score"].get(CONFEDERATE), None);
            for piece in view["pieces"].entries().values().filter(|piece| piece.get("cargo").is_some()) {
                let is_lost = piece["status"] == "captured" || piece["status"] == "destroyed";
                assert!(is_lost || piece["kind"] == "dropped_cargo", "{piece}");
            }
        }
    }

    assert!(PLAYED.game.public_view()["score"][CONFEDERATE].is_u64());
    assert!(loading_rolls(&PLAYED.game.history(None)) >= loading_rolls(owner.steps_before_the_end()));
}

#[test]
fn the_seed_is_the_one_committed_to_and_appears_nowhere_before_the_end() {
    let seed = PLAYED.record["dice"]["seed"].text();
    let commitment = hex::encode(Sha256::digest(hex::decode(seed).unwrap()));
    assert!(!PLAYED.game.created.to_string().contains(seed));
    for witness in &PLAYED.witnesses {
        let (last, earlier) = witness.socket.frames.split_last().unwrap();
        assert!(last.contains(seed) && !earlier.iter().any(|frame| frame.contains(seed)));
        for view in witness.views_before_the_end() {
            assert_eq!(view["dice"], json!({"commitment": commitment}));
            assert!(!view.to_string().contains(seed));
        }
    }
    assert!(!Server::shared().log().contains(seed));
}

#[test]
fn a_record_verifies_even_with_a_byte_order_mark() {
    for mark in ["", "\u{feff}"] {
        let verdict = verify(&format!("{mark}{}", PLAYED.record)).succeeded();
        assert!(verdict.contains(PLAYED.record["result"]["text"].text()), "{verdict}");
    }
}

#[test]
fn verify_gives_the_result_in_its_own_words_and_not_the_records() {
    let mut record = PLAYED.record.clone();
    record["result"]["text"] = json!("The Prussians win.");
    let verdict = verify(&record.to_string()).succeeded();
    assert!(verdict.contains(PLAYED.record["result"]["text"].text()) && !verdict.contains("Prussians"), "{verdict}");
}

#[test]
fn a_record_with_another_die_seed_or_result_does_not_verify() {
    let change_a_die = |record: &mut Value| {
        let steps = record["steps"].as_array_mut().unwrap().iter_mut();
        let mut events = steps.flat_map(|step| step["events"].as_array_mut().unwrap());
        let roll = events.find(|event| event["type"] == "roll").unwrap();
        roll["dice"][0] = json!(roll["dice"][0].number() % roll["sides"].number() + 1);
    };
    let changes: [fn(&mut Value); 4] = [
        change_a_die,
        |record| record["dice"]["seed"] = json!("0".repeat(64)),
        |record| record["result"]["winner"] = json!("everybody"),
        |record| drop(record["steps"].as_array_mut().unwrap().pop()),
    ];
    for change in changes {
        let mut record = PLAYED.record.clone();
        change(&mut record);
        let ran = verify(&record.to_string());
        assert!(ran.status == Some(1) && ran.stdout.starts_with("Not verified"), "{ran:?}");
    }
}

#[test]
fn a_record_played_under_other_rules_exits_with_3() {
    let mut record = PLAYED.record.clone();
    record["steps"][0]["rules"] = json!(record["steps"][0]["rules"].number() + 1);
    let ran = verify(&record.to_string());
    assert!(ran.status == Some(3) && ran.stdout.contains("the dice hold"), "{ran:?}");
}
