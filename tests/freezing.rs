//! Makes this release's set in `tests/frozen`. `docs/compatibility.md` says when to run it.

use std::fs;
use std::path::Path;

use crate::frozen::{CHECKSUMS, checksums, folder, listed_checksums};
use crate::harness::discord::Discord;
use crate::harness::*;

const RELEASE: &str = env!("CARGO_PKG_VERSION");
const EXAMPLES: [(&str, &str); 2] = [
    ("first-train-out", include_str!("../scenarios/examples/first-train-out.toml")),
    ("ford-at-anse-noire", include_str!("../scenarios/examples/ford-at-anse-noire.toml")),
];

#[test]
#[ignore = "it writes to tests/frozen"]
fn freeze_this_release() {
    let set = folder().join(RELEASE);
    assert!(!set.exists(), "tests/frozen/{RELEASE} exists. Raise the version, or remove it if it was never released.");
    fs::create_dir_all(folder()).unwrap();
    let draft = tempfile::tempdir_in(folder()).unwrap();
    write_set(draft.path());
    fs::rename(draft.keep(), &set).unwrap();

    let mut list = listed_checksums();
    list.retain(|name, _| !Path::new(name).starts_with(RELEASE));
    list.extend(checksums(&set));
    let lines = Vec::from_iter(list.iter().map(|(name, sum)| format!("{sum}  {name}\n")));
    fs::write(folder().join(CHECKSUMS), lines.concat()).unwrap();
}

fn write_set(set: &Path) {
    let write = |name: &str, text: &str| {
        fs::create_dir_all(set.join(name).parent().unwrap()).unwrap();
        fs::write(set.join(name), text).unwrap();
    };
    let (database, receiver, discord) = (Database::empty(), Receiver::start(), Discord::start());
    let key = database.run(&["key", "create", "club bot"]).succeeded().trim().to_owned();
    let server = Server::for_webhooks(&database);
    let mut games = Vec::new();
    for scenario in server.get("/v1/scenarios").ok()["scenarios"].list() {
        let id = scenario["id"].text();
        let (game, end) = at_its_end(&server, scenario);
        let halfway = game.public_view()["turn"].number().div_ceil(2);
        let middle = std::iter::repeat_with(|| at_its_middle(&server, scenario, halfway, &key)).flatten().next();
        games.extend([at_its_start(&server, scenario), middle.unwrap(), end]);
        write(&format!("records/{id}.json"), &game.get("/record").send().body);
        write(&format!("scenarios/{id}.toml"), &run(&["scenario", "export", id]).succeeded());
    }
    let mut uploads = Vec::new();
    for (name, file) in EXAMPLES {
        let upload = server.post("/v1/scenarios").token(&*key).body("application/toml", file).send().expect(201);
        games.push(at_its_start(&server, &upload));
        uploads.push(upload);
        write(&format!("scenarios/{name}.toml"), file);
    }
    let (convention, channel) = (convention(&server), discord.channel().webhook_url());

    let mut under_way = games.iter_mut().filter(|frozen| frozen["stage"] == "middle");
    follow_in_a_channel(&server, under_way.next().unwrap(), &channel);
    owe_a_delivery(&server, under_way.next().unwrap(), &receiver);
    let feed = server.get("/v1/feed?limit=3").token(&*key).ok();
    drop(server);
    database.run(&["backup", set.join("club.backup").to_str().unwrap()]).succeeded();

    let club = json!({
        "api_key": key, "feed": feed, "uploads": uploads, "games": games, "convention": convention,
        "receiver": receiver.url, "channel": channel,
    });
    write("club.json", &format!("{club}\n"));
    write("openapi.json", &fs::read_to_string(folder().join("../../openapi/openapi.json")).unwrap());
}

fn claimed_seats(scenario: &Value) -> Vec<Value> {
    scenario["sides"].list().iter().map(|side| json!({"side": side, "claim": true})).collect()
}

/// Its invites are unused.
fn at_its_start(server: &Server, scenario: &Value) -> Value {
    let settings = json!({"scenario": scenario["id"]});
    let game = Game::create(server, &settings);
    json!({"stage": "start", "settings": settings, "created": game.created, "views": {"public": game.public_view()}})
}

/// With a clock running, chat, and orders that are saved and not sent. Nothing, if the dice end the game too soon.
fn at_its_middle(server: &Server, scenario: &Value, turn: u64, api_key: &str) -> Option<Value> {
    let mut seats = claimed_seats(scenario);
    if scenario["id"] == HOUTER {
        seats[1] = json!({"side": seats[1]["side"], "computer": "recruit"});
    }
    let quiet_hours = json!({"from": "23:00", "to": "07:00", "zone": "Europe/London"});
    let settings = json!({
        "scenario": scenario["id"], "name": "Club night", "seats": seats, "umpire": true, "metadata": {"table": "é"},
        "clock": {"seconds": 600, "on_timeout": "forfeit", "quiet_hours": quiet_hours},
    });
    let key = fresh_key();
    let create = server.post("/v1/games").token(api_key).key(&key).json(&settings);
    let game = Game::from_reply(server, create.send().expect(201));
    game.join(game.created["umpire"]["invite"].text(), "Umpire").ok();
    if game.play_until(|view| view["turn"].number() >= turn)["status"] == "finished" {
        assert_eq!(game.request("DELETE", "").token(game.host()).send().status, 204);
        return None;
    }
    let seat = game.waiting().remove(0);
    game.post("/chat").token(game.token(&seat)).json(&json!({"text": "Hold the line.", "to": "side"})).ok();
    let mut orders = game.suggestion(&seat);
    orders["ready"] = false.into();
    game.orders(&seat, &orders).ok();
    let views = Value::from_iter(game.tokens.keys().map(|seat| (seat.clone(), game.view(seat))));
    Some(json!({
        "stage": "middle", "settings": settings, "key": key, "created": game.created, "views": views,
        "has_saved_orders": seat,
    }))
}

fn at_its_end(server: &Server, scenario: &Value) -> (Game, Value) {
    let settings = json!({"scenario": scenario["id"], "seats": claimed_seats(scenario)});
    let game = Game::create(server, &settings);
    let views = json!({"public": game.play_out()});
    let frozen = json!({"stage": "end", "settings": settings, "created": game.created, "views": views});
    (game, frozen)
}

/// Three players, with one round decided by a ruling and a second in play.
fn convention(server: &Server) -> Value {
    let convention = Convention::of(server, 3);
    let pair = || convention.post("/rounds", &json!({"scenario": HOUTER})).key(&fresh_key()).send().expect(201);
    let ruling = json!({"winner": pair()["tables"][0]["players"][0]["id"], "reason": "The other did not come."});
    convention.organise("PUT", "/rounds/1/tables/1/result").json(&ruling).ok();
    let round = pair();
    convention.game(&round["tables"][0]).set_up();
    convention.post("/announcements", &json!({"text": "Lunch is at one."})).ok();
    let link = |player| (player, json!({"invite": convention.invite(player), "token": convention.token(player)}));
    json!({
        "created": {"id": convention.id, "organiser_token": convention.organiser},
        "links": Value::from_iter(["p1", "p2", "p3"].map(link)), "round": round, "view": convention.view(),
    })
}

/// Registers the host's webhook, takes a step, and waits until the webhook's listing `is_settled` at that step.
fn hook(game: &Game, body: &Value, is_settled: impl Fn(&Value, u64) -> bool) -> Value {
    let registered = game.hosted("/webhooks", body).send().expect(201);
    let seq = game.hosted("/chat", &json!({"text": "Play on.", "to": "all"})).ok()["seq"].number();
    let listing = || game.get("/webhooks").token(game.host()).ok()["webhooks"][0].take();
    wait_for("the webhook", || is_settled(&listing(), seq).then_some(()));
    registered
}

fn follow_in_a_channel(server: &Server, frozen: &Value, url: &str) {
    let game = Game::from_reply(server, frozen["created"].clone());
    hook(&game, &json!({"url": url, "format": "discord"}), |listing, seq| listing["delivered"] == seq);
}

fn owe_a_delivery(server: &Server, frozen: &mut Value, receiver: &Receiver) {
    let game = Game::from_reply(server, frozen["created"].clone());
    receiver.answer(503);
    let registered = hook(&game, &json!({"url": receiver.url}), |listing, _| listing["status"] == "retrying");
    frozen["webhook"] = json!({"secret": registered["secret"], "owed": game.seq()});
}
