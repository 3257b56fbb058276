//! A convention's socket with `?patches=true`, followed as the manual says.

use std::cmp::Reverse;

use crate::harness::*;

fn by_position(list: &Value) -> Value {
    list.list().iter().enumerate().map(|(index, item)| (index.to_string(), item.clone())).collect()
}

fn keyed(view: &Value) -> Value {
    let mut view = view.clone();
    for round in view["rounds"].as_array_mut().unwrap() {
        round["tables"] = by_position(&round["tables"]);
    }
    for list in ["players", "rounds", "log"] {
        view[list] = by_position(&view[list]);
    }
    let unranked = |standing: &Value| {
        let mut standing = standing.clone();
        merge(&mut standing, &json!({"rank": null}));
        (standing["player"].text().to_owned(), standing)
    };
    view["standings"] = view["standings"].list().iter().map(unranked).collect();
    view
}

/// Reads frames until they have led to the convention as it stands, and gives their size in bytes.
fn catch_up(socket: &mut Socket, followed: &mut Value, convention: &Convention) -> usize {
    let (present, already_read) = (keyed(&convention.view()), socket.frames.len());
    while *followed != present {
        let frame = socket.until(&["patch", "table", "view"]);
        if frame["type"] == "table" {
            let [round, table] = ["round", "number"].map(|field| (frame[field].number() - 1).to_string());
            followed["rounds"][round]["tables"][table]["play"] = frame["play"].clone();
        } else {
            assert_eq!(frame["type"], "patch");
            merge(followed, &frame["patch"]);
        }
    }
    socket.frames[already_read..].iter().map(String::len).sum()
}

#[test]
fn patches_follow_every_kind_of_change() {
    let convention = Convention::of(Server::shared(), 5);
    let mut socket = convention.dashboard_with("?patches=true");
    let mut followed = keyed(&socket.view);
    let draft = json!({"scenario": HOUTER, "draft": true, "clock": {"seconds": 3600, "on_timeout": "hold"}});
    for request in [
        convention.join(&convention.invite("p2")),
        convention.roster("Name,Club\nPlayer 5,York\nAnn,\nPlayer 2,\nPlayer 1,"),
        convention.post("/players", &json!({"name": "Late"})),
        convention.post("/rounds", &draft),
        convention.organise("PUT", "/rounds/1").json(&json!({"scenario": "santiago"})),
        convention.post("/rounds/1/start", &json!({})),
        convention.organise("PATCH", "/players/p5").json(&json!({"name": "Ed", "club": "", "dropped": true})),
        convention.organise("PUT", "/rounds/1/tables/2/result").json(&json!({"both_lose": true, "reason": "Away."})),
        convention.organise("DELETE", "/rounds/1/tables/2/result"),
        convention.organise("PUT", "/rounds/1/bye").json(&json!({"forfeit": true, "reason": "Away."})),
        convention.post("/rounds/1/end", &json!({})),
        convention.organise("DELETE", "/rounds/1"),
    ] {
        assert!(request.send().status < 300);
        catch_up(&mut socket, &mut followed, &convention);
    }
}

#[test]
fn at_1000_players_a_result_is_under_a_kilobyte_unless_whole_views_are_wanted() {
    let convention = Convention::of(Server::shared(), 1000);
    let round = convention.post("/rounds", &json!({"scenario": "belmont-island"})).send().expect(201);
    let (table, mut whole) = (&round["tables"][250], convention.dashboard());
    let game = convention.game(table);
    let mut socket = convention.dashboard_with("?patches=true");
    let mut followed = keyed(&socket.view);
    game.post("/concede").token(game.token(table["players"][0]["side"].text())).ok();
    let bytes = catch_up(&mut socket, &mut followed, &convention);

    let view = convention.view();
    while whole.view != view {
        whole.until(&["view"]);
    }
    println!("a result is {bytes} bytes as a patch, and {} as a view", whole.frames.last().unwrap().len());
    assert!(bytes < 1000, "{bytes}");

    // The order that patches leave out is that of the points, and then of the roster.
    let mut order =
        Vec::from_iter(view["players"].list().iter().map(|player| &followed["standings"][player["id"].text()]));
    order.sort_by_key(|each| Reverse((each["points"].number(), each["opponents_points"].number())));
    assert!(order.iter().map(|each| &each["player"]).eq(view["standings"].list().iter().map(|each| &each["player"])));
}
