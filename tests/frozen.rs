//! What each release stored must open and play on. `tests/frozen` has a set for each, which `freezing` made.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::thread;

use sha2::{Digest, Sha256};

use crate::harness::discord::Discord;
use crate::harness::*;

/// In the layout of `sha256sum`, for every file of every set.
pub(crate) const CHECKSUMS: &str = "SHA256SUMS";

pub(crate) fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/frozen")
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    assert!(!entries.is_empty(), "{folder:?} is empty");
    entries
}

fn sets() -> Vec<PathBuf> {
    let sets = Vec::from_iter(entries(&folder()).into_iter().filter(|path| path.is_dir()));
    assert!(!sets.is_empty());
    sets
}

/// Of all the files at or under a path, by their names in the list.
pub(crate) fn checksums(path: &Path) -> BTreeMap<String, String> {
    if path.is_dir() {
        return entries(path).iter().flat_map(|entry| checksums(entry)).collect();
    }
    let name = path.strip_prefix(folder()).unwrap().to_str().unwrap();
    [(name.into(), hex::encode(Sha256::digest(fs::read(path).unwrap())))].into()
}

pub(crate) fn listed_checksums() -> BTreeMap<String, String> {
    let list = fs::read_to_string(folder().join(CHECKSUMS)).unwrap_or_default();
    list.lines().map(|line| line.split_once("  ").unwrap()).map(|(sum, name)| (name.into(), sum.into())).collect()
}

fn read(file: &Path) -> Value {
    fs::read_to_string(file).unwrap().parse().unwrap()
}

/// A later release may show more fields than the old one did, but nothing less or different.
#[track_caller]
fn assert_shows(now: &Value, then: &Value, path: &str) {
    match (now, then) {
        (_, Value::Object(fields)) => {
            fields.iter().for_each(|(name, then)| assert_shows(&now[name], then, &format!("{path}/{name}")));
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            (0..now.len()).for_each(|index| assert_shows(&now[index], &then[index], &format!("{path}/{index}")));
        }
        // A prompt or an option is worded afresh each time, and a release may reword it.
        _ if path.ends_with("/text") && (path.contains("/prompt/") || path.contains("/options/")) => {
            assert!(now.is_string(), "{path}");
        }
        _ => assert_eq!(now, then, "{path}"),
    }
}

#[track_caller]
fn assert_holds(record: &str, name: &str) {
    let verdict = verify(record);
    // 3 says that the dice hold, and that the rules have changed since.
    assert!(matches!(verdict.status, Some(0 | 3)), "{name}: {verdict:?}");
}

#[test]
fn no_frozen_file_has_been_edited_added_or_removed() {
    let found: BTreeMap<_, _> = sets().iter().flat_map(|set| checksums(set)).collect();
    let listed = listed_checksums();
    for name in found.keys().chain(listed.keys()) {
        assert_eq!(found.get(name), listed.get(name), "tests/frozen/{name} must stay as its release made it");
    }
}

#[test]
fn frozen_records_verify() {
    for file in sets().iter().flat_map(|set| entries(&set.join("records"))) {
        let record = fs::read_to_string(&file).unwrap();
        assert_holds(&record, file.to_str().unwrap());
        check_dice(&record).succeeded();
    }
}

#[test]
fn frozen_scenario_files_pass_their_check_and_play() {
    for file in sets().iter().flat_map(|set| entries(&set.join("scenarios"))) {
        run(&["scenario", "check", file.to_str().unwrap()]).succeeded();
        run(&["simulate", file.to_str().unwrap(), "--games=1"]).succeeded();
    }
}

#[test]
fn frozen_games_of_every_scenario_load_and_play_on() {
    for set in sets() {
        let (club, database) = (read(&set.join("club.json")), Database::empty());
        database.run(&["restore", set.join("club.backup").to_str().unwrap()]).succeeded();
        let (receiver, discord) = (Receiver::start(), Discord::start());
        let channel = discord.channel();
        readdress(&database, &club["receiver"], &receiver.url);
        readdress(&database, &club["channel"], &channel.webhook_url());
        database.run(&["webhook", "resume"]).succeeded();
        let server = Server::for_webhooks(&database);

        check_api_key(&server, &club);
        thread::scope(|scope| {
            for frozen in club["games"].list() {
                scope.spawn(|| play_game(&server, &set, frozen, &receiver));
            }
            play_convention(&server, &club["convention"]);
        });
        wait_for("a post in the channel", || channel.messages().pop());
        discord.assert_no_breaches();
        assert_eq!(server.internal_errors(), [""; 0]);
    }
}

/// The listeners that the set was made with are long gone, and their ports may be anyone's now.
fn readdress(database: &Database, old: &Value, new: &str) {
    let (old, origin) = (old.text(), reqwest::Url::parse(new).unwrap().origin().ascii_serialization());
    let changed = database.sql(&format!(
        "UPDATE webhooks SET settings = replace(settings, '{old}', '{new}'), receiver = '{origin}'
         WHERE strpos(settings, '{old}') > 0 RETURNING id::text"
    ));
    assert!(!changed.is_empty());
}

fn check_api_key(server: &Server, club: &Value) {
    let key = club["api_key"].text();
    assert_shows(&server.get("/v1/feed?limit=3").token(key).ok(), &club["feed"], "feed");
    let scenarios = server.get("/v1/scenarios").token(key).ok();
    for upload in club["uploads"].list() {
        let listed = scenarios["scenarios"].list().iter().find(|each| each["id"] == upload["id"]);
        assert_shows(listed.unwrap(), upload, "upload");
    }
    for frozen in club["games"].list().iter().filter(|frozen| frozen["stage"] == "middle") {
        let repeat = server.post("/v1/games").token(key).key(frozen["key"].text()).json(&frozen["settings"]);
        assert_eq!(repeat.send().expect(201)["host_token"], frozen["created"]["host_token"]);
        let game = Game::from_reply(server, frozen["created"].clone());
        assert_eq!(game.get("/metadata").token(key).ok(), frozen["settings"]["metadata"]);
    }
}

fn play_game(server: &Server, set: &Path, frozen: &Value, receiver: &Receiver) {
    let (scenario, stage) = (frozen["settings"]["scenario"].text(), frozen["stage"].text());
    let name = format!("{}: {scenario} at its {stage}", set.display());
    let game = Game::from_reply(server, frozen["created"].clone()).joined();
    // Joining is a step, and so is giving a clock back the time since the set was made.
    for (seat, view) in frozen["views"].entries() {
        let token = game.tokens.get(seat).map(String::as_str);
        assert_shows(&game.get(&format!("?at={}", view["seq"])).token(token).ok(), view, &name);
    }
    if stage == "end" {
        return assert_shows(&game.get("/record").ok(), &read(&set.join(format!("records/{scenario}.json"))), &name);
    }
    if let Some(seat) = frozen["has_saved_orders"].as_str() {
        game.orders(seat, &json!({"prompt": game.view(seat)["prompt"]["id"]})).ok();
    }
    let end = game.play_out();
    assert_ne!(end["result"]["ending"], "forfeit", "{name}");
    assert_holds(&game.get("/record").send().body, &name);
    if let Some(hook) = frozen.get("webhook") {
        check_deliveries(&game, hook, receiver);
    }
}

/// The step that was still owed comes first, and then all the rest, signed with the old secret.
fn check_deliveries(game: &Game, hook: &Value, receiver: &Receiver) {
    let (verifier, last) = (standardwebhooks::Webhook::new(hook["secret"].text()).unwrap(), game.seq());
    let is_caught_up = || game.get("/webhooks").token(game.host()).ok()["webhooks"][0]["delivered"] == last;
    wait_for("the last delivery", || is_caught_up().then_some(()));
    let mut steps = Vec::new();
    for delivery in receiver.deliveries().iter().filter(|delivery| delivery.payload()["data"]["game"] == game.id) {
        verifier.verify(delivery.body.as_bytes(), &delivery.headers).unwrap();
        steps.push(delivery.seq());
    }
    steps.dedup();
    assert_eq!(steps, Vec::from_iter(hook["owed"].number()..=last));
}

fn play_convention(server: &Server, frozen: &Value) {
    let convention = Convention::from_reply(server, &frozen["created"]);
    assert_shows(&convention.view(), &frozen["view"], "convention");
    for (player, link) in frozen["links"].entries() {
        assert_eq!(convention.invite(player), link["invite"]);
        assert_eq!(convention.join(link["invite"].text()).ok()["token"], link["token"]);
    }
    // Its tables have no advice, so the players take the defaults.
    let table = convention.game(&frozen["round"]["tables"][0]);
    while let Some(seat) = table.waiting().pop() {
        table.orders(&seat, &table.answer(&seat, json!([]))).ok();
    }
    assert_holds(&table.get("/record").send().body, "convention");
    assert_eq!(convention.post("/rounds", &json!({"scenario": HOUTER})).send().expect(201)["round"], 3);
}
