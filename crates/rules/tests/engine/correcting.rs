//! An umpire's corrections: how they are told and refused, and what becomes of the decision in hand.

use sandtable_api::{Clock, Input, OnTimeout, Point, Settings, Time};
use sandtable_catalogue::CATALOGUE;
use sandtable_rules::{Rejection, RejectionKind, verify};
use serde_json::{Value, json};

use super::{CONFEDERATE, Sitting, UNION, brigades, hold};

/// A regiment that starts at the depot.
const LOADER: &str = "4-va";

fn on_turn_one() -> Sitting {
    Sitting::on_turn_one(&Settings::default())
}

fn input(fields: Value) -> Input {
    Input::Correct { correction: serde_json::from_value(fields).unwrap() }
}

fn correct(sitting: &mut Sitting, fields: Value) -> Result<(), Rejection> {
    sitting.step(input(fields))
}

fn removal(piece: &str) -> Value {
    json!({"piece": piece, "remove": true, "reason": "It was never there."})
}

fn load() -> Value {
    json!({"type": "load", "piece": LOADER, "onto": "train"})
}

/// Takes away every Union unit that has marched on.
fn clear_the_union(sitting: &mut Sitting) {
    for (id, piece) in sitting.view("").pieces {
        if piece.side == Some(UNION.into()) && piece.centre().is_some() {
            correct(sitting, removal(id.as_str())).unwrap();
        }
    }
}

#[test]
fn a_correction_is_told_to_everyone_with_its_reason_and_is_in_the_record() {
    let mut sitting = on_turn_one();
    let from = sitting.view("").pieces[LOADER].centre().unwrap();
    correct(&mut sitting, json!({"piece": LOADER, "to": [10.5, 3], "reason": " it was nudged "})).unwrap();
    for viewer in [CONFEDERATE, UNION, ""] {
        let [event] = &sitting.told(viewer)[..] else { panic!("{viewer} is told one thing") };
        assert_eq!(event.text, "The umpire moves 4th Virginia to 10.5, 3. Reason: it was nudged.");
        assert_eq!((event.kind.as_str(), event.said.as_deref()), ("correction", Some("it was nudged")));
        assert_eq!((&event.piece, &event.moves[0].path), (&Some(LOADER.into()), &vec![from, Point::at(10.5, 3)]));
    }
    for (fields, text) in [
        (
            json!({"piece": LOADER, "facing": 45, "reason": "Why not?"}),
            "turns 4th Virginia to face 45°. Reason: Why not?",
        ),
        (
            json!({"piece": LOADER, "to": [11, 3], "facing": 0, "reason": "x"}),
            "moves 4th Virginia to 11, 3, facing 0°. Reason: x.",
        ),
        (removal(LOADER), "removes 4th Virginia. Reason: It was never there."),
    ] {
        let has_moves = fields.get("to").is_some();
        correct(&mut sitting, fields).unwrap();
        let event = &sitting.told("")[0];
        assert_eq!((&event.text, !event.moves.is_empty()), (&format!("The umpire {text}"), has_moves));
    }
    sitting.step(Input::Concede { seat: UNION.into() }).unwrap();
    assert_eq!(verify(CATALOGUE, &sitting.record().unwrap()).map(drop), Ok(()));
    assert_eq!(correct(&mut sitting, removal("train")).unwrap_err().kind, RejectionKind::GameOver);
}

#[test]
fn a_correction_that_cannot_be_made_is_refused_at_its_fault() {
    let mut sitting = Sitting::new();
    let (waiting, here) = (&brigades(UNION)[0].pieces[0], sitting.view("").pieces[LOADER].centre());
    for (fields, pointer, hint) in [
        (removal("zouaves"), "/piece", "There is no piece \"zouaves\". Name a piece on the table"),
        (removal(waiting.as_str()), "/piece", "is not on the table"),
        (json!({"piece": LOADER, "reason": "x"}), "/to", "Give `to`, `facing` or `remove`"),
        (json!({"piece": LOADER, "to": here, "reason": "x"}), "/to", "stands so already"),
        (json!({"piece": LOADER, "facing": 9, "remove": true, "reason": "x"}), "/remove", "Give `remove` alone"),
        (json!({"piece": LOADER, "to": [-9000, 9000], "reason": "x"}), "/to", "edge of the 72\" by 48\" table"),
        (json!({"piece": LOADER, "to": [0.1, 0.1], "reason": "x"}), "/to", "Choose a point farther in"),
        (json!({"piece": LOADER, "to": [21, 14.5], "reason": "x"}), "/to", "would overlap County Seat"),
        (json!({"piece": LOADER, "remove": true, "reason": " "}), "/reason", "1 to 500 characters"),
        (json!({"piece": LOADER, "remove": true, "reason": "a\nb"}), "/reason", "control characters"),
    ] {
        let rejection = correct(&mut sitting, fields).unwrap_err();
        assert_eq!((rejection.kind, rejection.errors[0].pointer.as_str()), (RejectionKind::InvalidField, pointer));
        assert!(rejection.detail.contains(hint), "{rejection}");
    }
}

#[test]
fn a_seat_that_loses_an_order_keeps_the_rest_and_is_asked_again() {
    let mut sitting = on_turn_one();
    let other = hold(&brigades(CONFEDERATE)[1]);
    sitting.send(CONFEDERATE, json!([load(), other])).unwrap();
    correct(&mut sitting, removal("county-seat")).unwrap();
    assert_eq!(sitting.game.waiting_for(), [UNION]);

    correct(&mut sitting, removal("train")).unwrap();
    assert_eq!(sitting.game.waiting_for(), [CONFEDERATE, UNION]);
    assert_eq!(json!(sitting.view(CONFEDERATE).orders), json!([other]));
    let is_told = |seat| sitting.told(seat).iter().any(|event| event.kind == "orders_dropped");
    assert_eq!([CONFEDERATE, UNION, ""].map(is_told), [true, false, false]);
}

#[test]
fn a_seat_with_nothing_left_to_order_is_no_longer_asked_and_its_orders_go() {
    let mut sitting = on_turn_one();
    let entered = brigades(UNION).into_iter().find(|brigade| sitting.view("").pieces[&brigade.pieces[0]].x.is_some());
    sitting.answer(UNION, Some(json!([hold(&entered.unwrap())])), false).unwrap();
    clear_the_union(&mut sitting);
    assert_eq!((sitting.game.waiting_for(), sitting.view(UNION).orders), (vec![CONFEDERATE.into()], Vec::new()));
}

#[test]
fn play_runs_on_once_everybody_who_is_still_asked_is_ready() {
    let mut sitting = on_turn_one();
    sitting.send(CONFEDERATE, json!([load()])).unwrap();
    clear_the_union(&mut sitting);
    assert_eq!(sitting.view("").turn, 2);
    assert!(sitting.told("").iter().any(|event| event.kind == "loading"));
}

#[test]
fn in_a_pause_play_waits_and_runs_on_when_it_is_resumed() {
    let mut sitting = on_turn_one();
    sitting.send(CONFEDERATE, json!([load()])).unwrap();
    sitting.step(Input::Pause).unwrap();
    clear_the_union(&mut sitting);
    assert_eq!((sitting.view("").turn, sitting.game.waiting_for()), (1, Vec::new()));
    assert!(sitting.game.prompt(&UNION.into()).unwrap_err().detail.ends_with("waiting for play to go on."));

    sitting.step(Input::Resume).unwrap();
    assert_eq!(sitting.view("").turn, 2);
    assert!(sitting.told("").iter().any(|event| event.kind == "loading"));
    sitting.step(Input::Concede { seat: UNION.into() }).unwrap();
    assert_eq!(verify(CATALOGUE, &sitting.record().unwrap()).map(drop), Ok(()));
}

#[test]
fn a_seat_that_is_asked_again_has_the_full_time_or_what_an_extension_left() {
    let after = |seconds: i64| Time::default().plus_millis(seconds * 1000);
    for (piece, extension, due) in [("county-seat", 1, 61), ("train", 1, 110), ("train", 600, 660)] {
        let mut sitting = on_turn_one();
        let clock = Clock { seconds: 60, on_timeout: OnTimeout::Forfeit, quiet_hours: None };
        sitting.step(Input::SetClock { clock: Some(clock) }).unwrap();
        sitting.step(Input::Extend { seconds: extension }).unwrap();
        sitting.send(CONFEDERATE, json!([load()])).unwrap();
        let corrected = sitting.game.step(&input(removal(piece)), after(50)).unwrap().game;
        assert_eq!(corrected.deadline(), Some(after(due)), "{piece}");
    }
}
