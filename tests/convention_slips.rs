//! The organiser has every player's slip, and cannot use one unseen.

use aws_lc_rs::hmac;

use crate::harness::*;

/// The number of each opening that a table has been told of.
fn announced(convention: &Convention, table: &Value) -> Vec<u64> {
    let events = convention.hosted_game(table).events(None);
    events.iter().filter(|event| event["type"] == "slip_opened").map(|event| event["count"].number()).collect()
}

fn listed(convention: &Convention, token: &str) -> Vec<u64> {
    let own = convention.request("GET", "/me").token(token).ok();
    own["openings"].list().iter().map(|opening| opening["number"].number()).collect()
}

#[test]
fn every_opening_is_listed_and_each_after_the_first_is_announced_at_the_table() {
    let convention = Convention::of(Server::shared(), 4);
    let tables = convention.start_in_order(2)["tables"].take();
    let token = convention.token("p1");
    assert_eq!((listed(&convention, &token), announced(&convention, &tables[0])), (vec![1], vec![]));

    let (invite, key) = (convention.invite("p1"), fresh_key());
    for _ in ["first", "repeat"] {
        assert_eq!(convention.join(&invite).key(&key).ok()["token"], token);
    }
    assert_eq!((listed(&convention, &token), announced(&convention, &tables[0])), (vec![1, 2], vec![2]));
    assert_eq!(announced(&convention, &tables[1]), [0; 0]);

    convention.post("/players/p1/reissue", &json!({})).ok();
    assert_eq!(listed(&convention, &convention.token("p1")), [1, 2, 1], "a new slip hides nothing");
}

#[test]
fn an_opening_with_no_table_in_play_is_announced_at_the_next() {
    let convention = Convention::of(Server::shared(), 3);
    for player in ["p1", "p1", "p2", "p2", "p2", "p3", "p3"] {
        convention.token(player);
    }
    let start = || {
        let pairing = json!([{"players": [{"id": "p1"}, {"id": "p2"}]}]);
        let round = convention.post("/rounds", &json!({"scenario": HOUTER, "pairing": pairing})).key(&fresh_key());
        let table = round.send().expect(201)["tables"][0].take();
        let mut numbers = announced(&convention, &table);
        numbers.sort_unstable();
        numbers
    };
    assert_eq!(start(), [2, 2, 3]);
    assert_eq!(convention.organise("DELETE", "/rounds/1").send().status, 204);
    assert_eq!(start(), [2, 2, 3], "deleting the round hides nothing");

    let late = convention.post("/players", &json!({"name": "Late"})).send().expect(201);
    let table = json!({"players": [{"id": "p3"}, {"id": late["id"]}]});
    assert_eq!(
        announced(&convention, &convention.post("/rounds/1/tables", &table).send().expect(201)["tables"][1]),
        [2]
    );

    // Nobody is looking at a table that has been ruled on.
    convention.organise("PUT", "/rounds/1/tables/1/result").json(&json!({"reason": "Agreed."})).ok();
    convention.token("p1");
    convention.post("/rounds/1/end", &json!({})).ok();
    assert_eq!(announced(&convention, &convention.start_in_order(2)["tables"][0]), [3]);
}

/// As the server makes its secrets.
fn derive(key: &[u8], parts: [&str; 2]) -> Vec<u8> {
    let mut mac = hmac::Context::with_key(&hmac::Key::new(hmac::HMAC_SHA256, key));
    for part in parts {
        mac.update(&(part.len() as u64).to_be_bytes());
        mac.update(part.as_bytes());
    }
    mac.sign().as_ref().to_vec()
}

/// Asks with the token that a player's invite and this salt would give.
fn me(convention: &Convention, player: &str, salt: &[u8]) -> Request {
    let token = derive(&derive(salt, ["holder", &convention.invite(player)]), ["player", ""]);
    convention.request("GET", "/me").token(&*format!("st_player_{}", hex::encode(&token[..20])))
}

#[test]
fn a_players_token_cannot_be_worked_out_from_their_invite() {
    let database = Database::empty();
    let server = Server::on(&database, &[]);
    let convention = Convention::of(&server, 1);
    me(&convention, "p1", &[]).refused(401);
    me(&convention, "p1", &hex::decode(&database.sql("select encode(token_salt, 'hex') from conventions")[0]).unwrap())
        .ok();
}

#[test]
fn a_convention_from_the_first_release_keeps_its_links_and_salts_new_ones() {
    let stored: Value = include_str!("stored/conventions-0.1.0.json").parse().unwrap();
    let database = Database::empty();
    database
        .run(&["restore", concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/stored/conventions-0.1.0.backup")])
        .succeeded();
    let server = Server::on(&database, &[]);
    let convention = Convention::from_reply(&server, &stored["draft"]);
    let kept = convention.token("p2");
    convention.post("/players/p1/reissue", &json!({})).ok();

    me(&convention, "p1", &[]).refused(401);
    convention.request("GET", "/me").token(&*convention.token("p1")).ok();
    assert_eq!(convention.token("p2"), kept);
    convention.request("GET", "/me").token(&*kept).ok();
}
