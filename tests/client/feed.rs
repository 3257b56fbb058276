//! An API key's games, their feed and their metadata, and webhooks.

use std::net::TcpListener;

use sandtable_client::api::{GameId, Metadata, NewWebhook, Status};
use sandtable_client::{FeedFollower, FeedStart};

use super::*;
use crate::harness::{Database, Proxy, Server, json, wait_for};

fn next(feed: &mut FeedFollower) -> Vec<(GameId, u32)> {
    ok(feed.next()).iter().map(|step| (step.game, step.seq.0)).collect()
}

#[test]
fn the_feed_is_followed_through_broken_connections_and_taken_up_again() {
    let (key, proxy) = (Database::shared().create_key(), Proxy::to(Server::shared()));
    let direct = Client::new(&Server::shared().url).unwrap().with_token(&key);
    let proxied = Client::new(&proxy.url).unwrap().with_token(&key);
    let (first, second) = (TestGame::by(&direct), TestGame::by(&direct));
    let (a, b) = (first.created.id, second.created.id);

    let mut feed = ok(proxied.follow_feed(FeedStart::Now));
    second.step();
    first.step();
    proxy.lose_replies(1);
    assert_eq!(next(&mut feed), [(b, 2), (a, 2)]);
    let position = feed.position().clone();

    let waiting = RUNTIME.spawn(async move { feed.next().await });
    wait_for("the long poll", || (proxy.sent("/feed?") == 4).then_some(()));
    proxy.cut();
    first.step();
    let steps = finish(waiting).unwrap().unwrap();
    assert_eq!((steps.len(), steps[0].game, steps[0].stage.turn), (1, a, 1));
    assert_eq!(steps[0].events, ok(direct.game(a).events(Seq(2)))[0].events);

    assert_eq!(next(&mut ok(direct.follow_feed(position))), [(a, 3)]);
    assert_eq!(next(&mut ok(direct.follow_feed(FeedStart::First))), [(a, 1), (b, 1), (b, 2), (a, 2), (a, 3)]);
}

#[test]
fn a_key_lists_every_page_of_its_games_with_their_metadata() {
    let client = Client::new(&Server::shared().url).unwrap().with_token(&Database::shared().create_key());
    let small = NewGame { scenario: "santiago".into(), ..NewGame::default() };
    let mut ids: Vec<_> = (0..100).map(|_| ok(client.create(&small)).id).collect();
    let table = TestGame::by(&client);
    ids.push(table.created.id);
    assert_eq!(ok(client.games(None)).iter().map(|game| game.id).collect::<Vec<_>>(), ids);

    let (game, notes) =
        (client.game(table.created.id), serde_json::from_value::<Metadata>(json!({"told": 1})).unwrap());
    ok(game.set_metadata(&notes));
    ok(table.seat(UNION).concede());
    let finished = ok(client.games(Some(Status::Finished)));
    assert_eq!((finished.len(), &finished[0].metadata, &ok(game.metadata())), (1, &notes, &notes));
}

#[test]
fn tokens_are_regained_after_the_metadata_has_changed() {
    let client = Client::new(&Server::shared().url).unwrap().with_token(&Database::shared().create_key());
    let first: Metadata = serde_json::from_value(json!({"told": 0})).unwrap();
    let new = NewGame { metadata: Some(first), ..both_claimed() };
    let created = ok(client.create_keyed(&new, "message-1"));
    ok(client.game(created.id).set_metadata(&Metadata::default()));

    assert!(ok(client.create_keyed(&new, "message-1")) == created);
    assert_eq!(ok(client.game(created.id).metadata()), Metadata::default());
}

#[test]
fn a_webhook_is_added_once_listed_and_deleted() {
    let (database, receiver) = (Database::empty(), TcpListener::bind("127.0.0.1:0").unwrap());
    let server = Server::on(&database, &["--allow-private-webhooks"]);
    let proxy = Proxy::to(&server);
    let host = TestGame::at(&proxy.url).host();
    let url = format!("http://{}/steps", receiver.local_addr().unwrap());

    proxy.lose_replies(1);
    let added = ok(host.add_webhook(&NewWebhook { url: url.clone(), ..NewWebhook::default() }));
    let listed: Vec<_> = ok(host.webhooks()).into_iter().map(|webhook| (webhook.id, webhook.url)).collect();
    assert_eq!(listed, [(added.id, url)]);
    ok(host.delete_webhook(added.id));
    assert!(ok(host.webhooks()).is_empty());
}
