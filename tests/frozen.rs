//! Games in progress, saved by an earlier build, must load and play on. `tests/frozen` has a file for each saved format.

use std::fs;
use std::path::{Path, PathBuf};

use crate::harness::*;

/// In the order in which their rows can be inserted.
const TABLES: [&str; 5] = ["scenarios", "games", "heads", "steps", "credentials"];

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/frozen")
}

/// Plays the opening of every scenario, and writes the database's rows with what each seat could then see.
fn freeze() {
    let database = Database::empty();
    let server = Server::on(&database, &["--no-rate-limit"]);
    let open = |scenario: &Value| {
        let game = std::iter::repeat_with(|| opening(&server, scenario)).flatten().next().unwrap();
        let views = game.tokens.keys().map(|seat| (seat.clone(), game.view(seat)));
        json!({"created": game.created, "views": Value::from_iter(views)})
    };
    let games: Value = server.get("/v1/scenarios").ok()["scenarios"].list().iter().map(open).collect();
    let rows = Value::from_iter(TABLES.map(|table| {
        let rows = database.sql(&format!("SELECT json_agg(line)::text FROM {table} line"));
        (table, rows[0].parse::<Value>().unwrap())
    }));
    let file = folder().join(format!("format-{}.json", rows["steps"][0]["format"]));
    fs::create_dir_all(folder()).unwrap();
    fs::write(file, format!("{}\n", json!({"games": games, "rows": rows}))).unwrap();
}

/// A few steps, and then some orders that are saved and not sent. Nothing, if the dice have ended the game already.
fn opening(server: &Server, scenario: &Value) -> Option<Game> {
    let seats: Value = scenario["sides"].list().iter().map(|side| json!({"side": side, "claim": true})).collect();
    let game = Game::create(server, &json!({"scenario": scenario["id"], "seats": seats}));
    (0..4).try_for_each(|_| game.step().map(drop))?;
    let seat = game.waiting().pop()?;
    let mut orders = game.suggestion(&seat);
    orders["ready"] = false.into();
    game.orders(&seat, &orders).ok();
    Some(game)
}

/// Columns that have been added since take their defaults, as they would in a migration.
fn thaw(database: &Database, frozen: &Value) {
    for table in TABLES {
        let rows = &frozen["rows"][table];
        let columns = Vec::from_iter(rows[0].entries().keys().map(|name| format!("\"{name}\""))).join(", ");
        database.sql(&format!(
            "INSERT INTO {table} ({columns}) OVERRIDING SYSTEM VALUE
             SELECT {columns} FROM json_populate_recordset(null::{table}, $rows${rows}$rows$)"
        ));
    }
}

/// A later build may show more than the old one did, but nothing less or different.
#[track_caller]
fn assert_shows(now: &Value, then: &Value, path: &str) {
    match then {
        Value::Object(fields) => {
            fields.iter().for_each(|(name, then)| assert_shows(&now[name], then, &format!("{path}/{name}")));
        }
        _ => assert_eq!(now, then, "{path}"),
    }
}

#[test]
fn frozen_games_of_every_scenario_load_and_play_on() {
    if std::env::var_os("UPDATE_FROZEN").is_some() {
        freeze();
    }
    let files: Vec<PathBuf> = fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    for file in files {
        let frozen: Value = fs::read_to_string(&file).unwrap().parse().unwrap();
        let database = Database::empty();
        let server = Server::on(&database, &["--no-rate-limit"]);
        thaw(&database, &frozen);
        for saved in frozen["games"].list() {
            let game = Game::from_reply(&server, saved["created"].clone());
            for (seat, view) in saved["views"].entries() {
                assert_shows(&game.view(seat), view, &format!("{}: {}", file.display(), view["scenario"]));
            }
            play_on(&game);
        }
    }
}

/// The saved orders are sent, the turn is played out, and the record holds from the first step.
fn play_on(game: &Game) {
    let (seat, turn) = (game.waiting().pop().unwrap(), game.public_view()["turn"].take());
    game.orders(&seat, &json!({"prompt": game.view(&seat)["prompt"]["id"]})).ok();
    while game.public_view()["turn"] == turn && game.step().is_some() {}
    if let Some(seat) = game.waiting().pop() {
        game.post("/concede").token(game.token(&seat)).ok();
    }
    let verdict = verify(&game.get("/record").ok().to_string());
    // 3 says that the dice hold, and that the rules have changed since.
    assert!(matches!(verdict.status, Some(0 | 3)), "{verdict:?}");
}
