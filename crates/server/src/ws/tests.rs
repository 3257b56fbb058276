//! Pointer events, limits and close codes, over real sockets.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use sandtable_api::Input;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tungstenite::Message;

use super::session::MAX_MAIN_RUNTIME_SOCKETS;
use crate::app::App;
use crate::games::{Authorization, CommittedStep};
use crate::secrets;
use crate::testing::Database;

/// A served game with the seats `confederate`, `union-1` and `union-2`.
struct TestGame {
    database: Database,
    app: App,
    address: SocketAddr,
    created: CommittedStep,
}

struct Client(WebSocketStream<TcpStream>);

impl TestGame {
    async fn start() -> Self {
        let database = Database::start().await;
        let (app, address) = database.serve(crate::http::router).await;
        let seats = ["confederate", "union", "union"].map(|side| json!({"side": side, "claim": true}));
        let request = serde_json::from_value(json!({"scenario": "houter-junction", "seats": seats})).unwrap();
        let created = app.games.create(request, None, None).await.unwrap();
        Self { database, app, address, created }
    }

    async fn connect(&self) -> Client {
        let url = format!("ws://{}/v1/games/{}/ws", self.address, self.created.game);
        Client(tokio_tungstenite::client_async(url, TcpStream::connect(self.address).await.unwrap()).await.unwrap().0)
    }

    async fn greet(&self, seat: Option<&str>) -> Client {
        let mut client = self.connect().await;
        let token = seat.map(|seat| self.created.deriver.seat_token(&seat.into()));
        client.send(json!({"type": "hello", "token": token})).await;
        assert_eq!(client.read().await.unwrap()["type"], "view");
        client
    }
}

impl Client {
    async fn send(&mut self, frame: Value) {
        self.0.send(Message::text(frame.to_string())).await.unwrap();
    }

    /// The next frame, or the close code.
    async fn read(&mut self) -> Result<Value, u16> {
        loop {
            match tokio::time::timeout(Duration::from_secs(60), self.0.next()).await.unwrap().unwrap().unwrap() {
                Message::Text(text) => return Ok(serde_json::from_str(&text).unwrap()),
                Message::Close(frame) => return Err(frame.unwrap().code.into()),
                _ => {}
            }
        }
    }

    async fn problem(&mut self) -> Value {
        self.read().await.unwrap()["problem"]["code"].take()
    }
}

#[tokio::test]
async fn a_pointer_event_for_the_side_is_not_seen_by_the_enemy_or_the_public() {
    let table = TestGame::start().await;
    let (mut pointer, mut ally) = (table.greet(Some("union-1")).await, table.greet(Some("union-2")).await);
    let (mut enemy, mut public) = (table.greet(Some("confederate")).await, table.greet(None).await);
    for to in ["side", "all"] {
        pointer.send(json!({"type": "point", "x": 1.5, "y": 2.5, "to": to})).await;
    }
    let seen = |to| Ok(json!({"type": "point", "x": 1.5, "y": 2.5, "to": to, "seat": "union-1"}));
    assert_eq!([ally.read().await, ally.read().await], [seen("side"), seen("all")]);
    assert_eq!([enemy.read().await, public.read().await], [seen("all"), seen("all")]);

    public.send(json!({"type": "point", "x": 1, "y": 2, "to": "all"})).await;
    assert_eq!(public.problem().await, "missing_token");
    table.database.stop().await;
}

#[tokio::test]
async fn a_bad_or_missing_hello_closes_the_socket_and_a_later_bad_frame_does_not() {
    let table = TestGame::start().await;
    let mut silent = table.connect().await;
    for (hello, code) in [
        (json!({"type": "hello", "after": 2}), "invalid_field"),
        (json!({"type": "hello", "tokn": "misspelt"}), "invalid_field"),
        (json!({"type": "point", "x": 1, "y": 2, "to": "all"}), "unexpected_frame"),
    ] {
        let mut client = table.connect().await;
        client.send(hello).await;
        assert_eq!((client.problem().await, client.read().await), (json!(code), Err(1008)));
    }

    let mut client = table.greet(Some("confederate")).await;
    client.send(json!("x".repeat(1 << 20))).await;
    assert_eq!(client.problem().await, "too_large");
    client.0.send(Message::binary(&b"{}"[..])).await.unwrap();
    assert_eq!(client.problem().await, "not_json");
    client.send(json!({"type": "hello"})).await;
    assert_eq!(client.problem().await, "unexpected_frame");

    assert_eq!((silent.problem().await, silent.read().await), (json!("too_slow"), Err(4408)));
    table.database.stop().await;
}

#[tokio::test]
async fn spectators_on_either_runtime_see_the_same() {
    let table = TestGame::start().await;
    let mut player = table.greet(Some("confederate")).await;
    let mut crowd = Vec::new();
    for _ in 0..2 * MAX_MAIN_RUNTIME_SOCKETS {
        crowd.push(table.greet(None).await);
    }
    let loaded = table.app.games.load(table.created.game).await.unwrap();
    let host = Authorization::Token(secrets::hash(&table.created.deriver.host_token()));
    for input in [Input::Pause, Input::Resume] {
        table.app.games.step(&loaded, host, input, None).await.unwrap();
    }
    let mut seen = Vec::new();
    for spectator in &mut crowd {
        seen.push([spectator.read().await.unwrap(), spectator.read().await.unwrap()]);
    }
    assert_eq!(seen[0].each_ref().map(|step| &step["patch"]["status"]), ["paused", "playing"]);
    assert!(seen.iter().all(|steps| *steps == seen[0]));

    let last = crowd.last_mut().unwrap();
    player.send(json!({"type": "point", "x": 1, "y": 2, "to": "all"})).await;
    assert_eq!(last.read().await.unwrap()["type"], "point");
    table.app.games.delete(&loaded).await.unwrap();
    assert_eq!((last.problem().await, last.read().await), (json!("unknown_game"), Err(4401)));
    table.database.stop().await;
}

/// More pongs than the kernel's buffers hold. They have all been read by the server when this returns.
async fn ping_without_reading(table: &TestGame, seat: &str) -> (Client, usize) {
    const PINGS: usize = 100_000;
    let (mut client, mut witness) = (table.greet(Some(seat)).await, table.greet(None).await);
    let ping = Message::Ping(vec![0; 125].into());
    for _ in 0..PINGS {
        client.0.feed(ping.clone()).await.unwrap();
    }
    client.send(json!({"type": "point", "x": 1, "y": 1, "to": "all"})).await;
    assert_eq!(witness.read().await.unwrap()["type"], "point");
    (client, PINGS)
}

#[tokio::test]
async fn pongs_are_not_hoarded_for_a_client_that_does_not_read() {
    let table = TestGame::start().await;
    let (client, pings) = ping_without_reading(&table, "confederate").await;
    let is_pong = |message: &Result<Message, _>| std::future::ready(matches!(message, Ok(Message::Pong(_))));
    let pongs = client.0.take_while(is_pong).count().await;
    assert!(0 < pongs && pongs < pings, "{pongs}");
    table.database.stop().await;
}

#[tokio::test]
async fn a_client_that_blocks_a_send_is_dropped_and_holds_up_no_other() {
    let table = TestGame::start().await;
    let (_blocked, _) = ping_without_reading(&table, "confederate").await;
    let mut other = table.greet(Some("union-1")).await;
    other.send(json!({"type": "point", "x": 1, "y": 1, "to": "all"})).await;
    assert_eq!(other.read().await.unwrap()["type"], "point");

    drop(other);
    let loaded = table.app.games.load(table.created.game).await.unwrap();
    let deserted = async {
        while loaded.followers() > 0 {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(60), deserted).await.unwrap();
    table.database.stop().await;
}

#[tokio::test]
async fn a_socket_far_behind_is_told_to_reconnect() {
    let table = TestGame::start().await;
    let mut client = table.greet(None).await;
    tokio::spawn(Arc::clone(&table.app.games).follow_other_nodes());
    table.database.execute("update heads set seq = 300").await;
    assert_eq!(client.read().await, Err(4408));
    table.database.stop().await;
}

#[tokio::test]
async fn deleting_a_game_on_another_node_closes_its_sockets_for_good() {
    let table = TestGame::start().await;
    let mut client = table.greet(None).await;
    tokio::spawn(Arc::clone(&table.app.games).follow_other_nodes());
    table.database.store.delete_games(&[table.created.game]).await.unwrap();
    assert_eq!((client.problem().await, client.read().await), (json!("unknown_game"), Err(4401)));
    table.database.stop().await;
}
