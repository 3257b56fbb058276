//! `simulate`, `scenario` and `verify`, which need no server.

use std::fs;

use crate::harness::*;

fn simulate(arguments: &[&str]) -> Value {
    let ran = run(&[&["simulate", "--json"], arguments].concat());
    assert_eq!(ran.stderr, "", "no progress bar without a terminal");
    serde_json::from_str(&ran.succeeded()).unwrap()
}

#[test]
fn simulate_counts_its_games_and_writes_records_that_verify() {
    let folder = tempfile::tempdir().unwrap();
    let records = folder.path().join("new/records");
    let summary = simulate(&[HOUTER, "--games=2", "--player=union=random", "--records", records.to_str().unwrap()]);

    let mut winners = Vec::new();
    for file in fs::read_dir(records).unwrap().map(|entry| entry.unwrap().path()) {
        assert_eq!(file.extension().unwrap(), "json");
        run(&["verify", file.to_str().unwrap()]).succeeded();
        winners.push(serde_json::from_slice::<Value>(&fs::read(file).unwrap()).unwrap()["result"]["winner"].take());
    }
    let count = |winner: Value| winners.iter().filter(|each| **each == winner).count();
    assert_eq!((summary["games"].number(), winners.len()), (2, 2));
    assert_eq!(summary["wins"], json!({CONFEDERATE: count(json!(CONFEDERATE)), UNION: count(json!(UNION))}));
    assert_eq!(summary["draws"], count(Value::Null));
    assert!((8.0..=16.0).contains(&summary["mean_turns"].as_f64().unwrap()) && summary["seconds"].is_f64());
}

#[test]
fn the_seed_and_the_players_fix_a_simulated_game() {
    let record = |arguments: &[&str]| {
        let folder = tempfile::tempdir().unwrap();
        simulate(&[&[HOUTER, "--games=1", "--records", folder.path().to_str().unwrap()], arguments].concat());
        fs::read(fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path()).unwrap()
    };
    let first = record(&["--seed=7"]);
    assert!(first == record(&["--seed=7", "--player=union=recruit"]));
    assert!(first != record(&["--seed=8"]));
    assert!(first != record(&["--seed=7", "--player=union=random"]));
}

#[test]
fn an_exported_scenario_passes_the_check_and_can_be_simulated() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my junction.toml");
    let (file, toml) = (path.to_str().unwrap(), run(&["scenario", "export", HOUTER]).succeeded());
    assert_eq!(toml, include_str!("../scenarios/houter-junction.toml"));

    fs::write(file, format!("\u{feff}{}", toml.replace('\n', "\r\n"))).unwrap();
    assert!(run(&["scenario", "check", file]).succeeded().contains("Houter Junction"));
    let table = run(&["simulate", file, "--games", "1"]).succeeded();
    assert!(table.contains("union wins") && table.contains("100.0%"), "{table}");

    fs::write(file, format!("colour = 1\n{toml}")).unwrap();
    run(&["scenario", "check", file]).failed(&["my junction.toml", "line 1", "colour"]);
}

#[test]
fn check_gives_a_line_to_each_mistake_and_draws_a_file_that_has_none() {
    let folder = tempfile::tempdir().unwrap();
    let check = |more: &[&str]| {
        Ran::from(sandtable(&[&["scenario", "check", "mine.toml"], more].concat()).current_dir(&folder))
    };
    let toml = include_str!("../scenarios/santiago.toml");
    fs::write(folder.path().join("mine.toml"), toml.replace("credit", "credits").replace("[680, 30]", "[680, 48]"))
        .unwrap();
    let ran = check(&["--png", "map.png"]);
    let starts: Vec<&str> = ran.stderr.lines().filter_map(|line| line.split(';').next()).collect();
    let due = [
        r#"error: mine.toml, line 7: unknown key "credits" in the file"#,
        r#"error: mine.toml, line 66: "colon" overlaps "vizcaya""#,
    ];
    assert_eq!((ran.status, ran.stdout.as_str(), starts), (Some(1), "", due.into()));
    assert!(!folder.path().join("map.png").exists());

    fs::write(folder.path().join("mine.toml"), toml).unwrap();
    check(&["--png", "mine.toml"]).failed(&["mine.toml", ".png"]);
    check(&["--png", "map.png"]).succeeded();
    assert!(fs::read(folder.path().join("map.png")).unwrap().starts_with(b"\x89PNG"));
    assert_eq!(
        run(&["scenario", "schema", "santiago"]).succeeded(),
        include_str!("../scenarios/schemas/santiago.json")
    );
}

#[test]
fn a_bad_file_side_or_level_gets_one_line() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("prose"), "It was a dark and stormy night.\n").unwrap();
    fs::write(folder.path().join("binary"), [0xff, 0xfe, 0, 1]).unwrap();
    let cases: &[(&str, &[&str])] = &[
        ("simulate waterloo --games 1", &["waterloo", HOUTER]),
        ("simulate houter-junction --games 0", &["--games"]),
        ("simulate houter-junction --games 1 --player french=random", &["french", UNION]),
        ("simulate houter-junction --games 1 --player union=napoleon", &["napoleon", "recruit"]),
        ("simulate houter-junction --games 1 --player union", &["union=random"]),
        ("simulate houter-junction --games 1 --records prose/records", &["prose/records", "--records"]),
        ("simulate houter-junction --games 1 --player union=veteran:no-train", &["no-train", UNION]),
        ("simulate houter-junction --games 1 --player union=veteran:dance", &["dance", "leave-early"]),
        ("simulate last-stand-hill --games 2 --alternate", &["two"]),
        ("simulate prose --games 1", &["prose", "line 1"]),
        ("scenario export waterloo", &["waterloo", HOUTER]),
        ("scenario schema chess", &["chess", "houter"]),
        ("scenario check /dev/zero", &["1 MiB"]),
        ("scenario check missing", &["missing"]),
        ("scenario check binary", &["binary", "UTF-8"]),
        ("verify missing", &["missing"]),
        ("verify prose", &["prose", "record"]),
        ("verify binary", &["binary", "UTF-8"]),
    ];
    for (line, mentions) in cases {
        Ran::from(sandtable(&line.split(' ').collect::<Vec<_>>()).current_dir(&folder)).failed(mentions);
    }
}

#[test]
fn a_reader_that_has_gone_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ran = Ran::from(sandtable(&["scenario", "export", HOUTER]).stdout(writer));
    assert_eq!((ran.status, ran.stderr.as_str()), (Some(0), ""));
}
