//! Each way of tampering with a record.

use std::sync::LazyLock;

use sandtable_api::{Comparison, Event, Extra, Importance, Input, Record};
use sandtable_catalogue::CATALOGUE;
use sandtable_rules::{VerifyError, verify};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::{CONFEDERATE, Sitting, UNION, brigades, read_orders};

/// Step 1 rolls for ammunition, step 2 deploys, step 3 plans the entry, the train moves, and the Union
/// concedes on turn 2.
static RECORD: LazyLock<Record> = LazyLock::new(|| {
    let mut sitting = Sitting::new();
    sitting.pass_until(|view| view.turn == 1);
    sitting.send(CONFEDERATE, json!([{"type": "move", "piece": "train"}])).unwrap();
    sitting.pass_until(|view| view.turn == 2);
    sitting.step(Input::Concede { seat: UNION.into() }).unwrap();
    sitting.record().unwrap()
});

fn verdict(tamper: impl FnOnce(&mut Record)) -> Result<(), VerifyError> {
    let mut record = RECORD.clone();
    tamper(&mut record);
    verify(CATALOGUE, &record).map(drop)
}

#[track_caller]
fn assert_unsound(hint: &str, tamper: impl FnOnce(&mut Record)) {
    let verdict = verdict(tamper);
    assert!(matches!(&verdict, Err(VerifyError::Unsound(why)) if why.contains(hint)), "{verdict:?}");
}

fn first(record: &mut Record, is_wanted: fn(&Event) -> bool) -> &mut Event {
    record.steps.iter_mut().flat_map(|step| &mut step.events).find(|event| is_wanted(event)).unwrap()
}

fn first_roll(record: &mut Record) -> &mut Event {
    first(record, |event| event.kind == "roll")
}

fn change_a_die(record: &mut Record) {
    let die = &mut first_roll(record).dice[0];
    *die = *die % 6 + 1;
}

#[test]
fn an_honest_record_holds() {
    assert_eq!(verify(CATALOGUE, &RECORD).map(drop), Ok(()));
}

#[test]
fn another_seed_is_caught() {
    let other = [8; 32];
    assert_unsound("64 hex digits", |record| record.dice.seed = None);
    assert_unsound("64 hex digits", |record| record.dice.seed = Some("07".into()));
    assert_unsound("not the one that was committed to", |record| record.dice.seed = Some(hex::encode(other)));
    assert_unsound("but the seed gives", |record| {
        (record.dice.seed, record.dice.commitment) = (Some(hex::encode(other)), hex::encode(Sha256::digest(other)));
    });
}

#[test]
fn a_changed_roll_is_caught() {
    assert_unsound("but the seed gives", change_a_die);
    assert_unsound("no rule or no sides", |record| first_roll(record).sides = Some(0));
    assert_unsound("step 1 differs", |record| first_roll(record).outcome = Some("none".into()));
}

#[test]
fn a_reworded_record_holds() {
    let reword = |record: &mut Record| {
        record.steps.iter_mut().flat_map(|step| &mut step.events).for_each(|event| {
            (event.text, event.brief, event.importance) =
                ("Reworded.".into(), Some("Cut.".into()), Some(Importance::News));
        });
        record.result.text = "Reworded too.".into();
    };
    assert_eq!(verdict(reword), Ok(()));
}

#[test]
fn changed_events_are_caught() {
    assert_unsound("step 2 differs", |record| record.steps[1].events[0].kind = "other".into());
    assert_unsound("step 1 differs", |record| first_roll(record).outcome = None);
    assert_unsound("events, and the rules give", |record| _ = record.steps[1].events.pop());
    assert_unsound("events, and the rules give", |record| record.steps[1].events.push(Event::new("turn", "Turn 9.")));
}

#[test]
fn a_record_of_the_first_release_holds_until_a_move_or_a_count_is_changed_or_removed() {
    let frozen = include_str!("../../../../tests/frozen/0.1.0/records/houter-junction.json");
    let frozen: Record = serde_json::from_str(frozen).unwrap();
    assert_eq!(verify(CATALOGUE, &frozen).map(drop), Ok(()));
    let changes: [fn(&mut Record); 4] = [
        |record| first(record, |event| !event.moves.is_empty()).moves.clear(),
        |record| first(record, |event| !event.moves.is_empty()).moves[0].path.reverse(),
        |record| first(record, |event| event.count.is_some()).count = None,
        |record| first(record, |event| event.count.is_some()).count = Some(99),
    ];
    for change in changes {
        assert_unsound("differs from the rules", |record| {
            record.clone_from(&frozen);
            change(record);
        });
    }
}

#[test]
fn only_an_event_of_the_first_release_may_lack_its_comparison() {
    let mut sitting = Sitting::new();
    sitting.pass_until(|view| view.turn == 8);
    sitting.step(Input::Concede { seat: UNION.into() }).unwrap();
    let record = sitting.record().unwrap();
    let holds = |importance, compare| {
        let mut record = record.clone();
        let test = first(&mut record, |event| event.compare == Some(Comparison::AtLeast));
        (test.importance, test.compare) = (importance, compare);
        verify(CATALOGUE, &record).is_ok()
    };
    assert!(holds(None, None));
    assert!(!holds(Some(Importance::Detail), None) && !holds(None, Some(Comparison::AtMost)));
    assert_unsound("differs", |record| (first_roll(record).importance, first_roll(record).outcome) = (None, None));
    assert_unsound("differs", |record| first_roll(record).extra = Extra::default().with("omen", 1));
}

#[test]
fn changed_orders_are_caught() {
    let give = |order| {
        move |record: &mut Record| {
            let Input::Orders { orders, .. } = &mut record.steps[2].input else { panic!("step 3 gives orders") };
            *orders = Some(read_orders(json!([order])));
        }
    };
    let last = brigades(UNION).pop().unwrap().id;
    assert_unsound("differs from the rules", give(json!({"type": "enter", "formation": last, "at": "a"})));
    assert_unsound("step 3 would be refused", give(json!({"type": "dig", "formation": last})));
}

#[test]
fn missing_or_misplaced_steps_are_caught() {
    assert_unsound("does not begin with the game's creation", |record| record.steps.clear());
    assert_unsound("would be refused", |record| _ = record.steps.remove(1));
    assert_unsound("step 4 is numbered 5", |record| record.steps.swap(3, 4));
    assert_unsound("stop before the game is over", |record| _ = record.steps.pop());
    assert_unsound("The game is over", |record| record.steps.push(record.steps[3].clone()));
}

#[test]
fn a_changed_result_or_scenario_is_caught() {
    assert_eq!(RECORD.result.winner, Some(CONFEDERATE.into()));
    assert_unsound("the result should be", |record| record.result.winner = Some(UNION.into()));
    assert_unsound("its scenario cannot be played", |record| record.scenario.toml.clear());
    assert_unsound("the result should be", |record| record.result.winner = None);
    assert_unsound("step 2 differs", |record| record.scenario.toml = record.scenario.toml.replace("31.55", "31.6"));
}

#[test]
fn other_rules_are_told_apart_from_tampering_but_do_not_excuse_the_dice() {
    let changes: [fn(&mut Record); 6] = [
        |record| record.steps[3].input = serde_json::from_str(r#"{"type": "truce", "seconds": 5}"#).unwrap(),
        |record| record.scenario.toml = record.scenario.toml.replace("\"houter\"", "\"chess\""),
        |record| {
            record.steps[0].rules += 1;
            record.scenario.toml = record.scenario.toml.replace("[setup]", "[setup]\nweather = 'rain'");
        },
        |record| record.steps[3].rules += 1,
        |record| record.format += 1,
        |record| record.scenario.toml = record.scenario.toml.replacen("format = 1", "format = 2", 1),
    ];
    for change in changes {
        assert!(matches!(verdict(change), Err(VerifyError::OtherRules(_))));
        assert_unsound("but the seed gives", |record| {
            change(record);
            change_a_die(record);
        });
    }
}
