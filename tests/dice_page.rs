//! `docs/dice.md` is enough to recompute a record's rolls: `examples/check_dice.py` was written from it alone.

use std::fs;

use crate::harness::*;

fn simulated_record(scenario: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    run(&["simulate", scenario, "--games=1", "--records", folder.path().to_str().unwrap()]).succeeded();
    let file = fs::read_dir(&folder).unwrap().next().unwrap().unwrap().path();
    fs::read_to_string(file).unwrap().parse().unwrap()
}

fn rolls(record: &mut Value) -> Vec<&mut Value> {
    let steps = record["steps"].as_array_mut().unwrap().iter_mut();
    steps.flat_map(|step| step["events"].as_array_mut().unwrap()).filter(|event| event["type"] == "roll").collect()
}

#[test]
fn the_script_recomputes_every_roll_of_every_scenario() {
    for scenario in Server::shared().get("/v1/scenarios").ok()["scenarios"].list() {
        let mut record = simulated_record(scenario["id"].text());
        let (verdict, count) = (check_dice(&record.to_string()).succeeded(), rolls(&mut record).len());
        assert!(count > 0 && verdict.starts_with(&format!("All {count} rolls")), "{}: {verdict}", scenario["id"]);
    }
}

#[test]
fn the_script_fails_on_a_doctored_record() {
    let record = simulated_record(HOUTER);
    let check = |doctor: fn(&mut Value)| {
        let mut record = record.clone();
        doctor(&mut record);
        check_dice(&record.to_string())
    };
    let change_the_last_die = |record: &mut Value| {
        let roll = rolls(record).pop().unwrap();
        roll["dice"][0] = json!(roll["dice"][0].number() % roll["sides"].number() + 1);
    };
    let hide_a_shot = |record: &mut Value| {
        rolls(record).into_iter().find(|roll| roll["rule"] == "houter.fire").unwrap()["type"] = json!("move");
    };
    check(change_the_last_die).failed(&["Step", "but the seed gives"]);
    check(hide_a_shot).failed(&["houter.fire", "but the seed gives"]);
    check(|record| record["dice"]["seed"] = json!("0".repeat(64))).failed(&["commitment"]);
    check(|record| *record = json!([])).failed(&["Cannot read"]);
}
