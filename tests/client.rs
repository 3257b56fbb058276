//! The Rust client against the real server, through a proxy that breaks its connections.

mod feed;
mod retries;
mod routes;
mod steps;

use std::sync::LazyLock;

use sandtable_client::api::{CreatedGame, Level, NewGame, NewSeat, Seq};
use sandtable_client::{Client, Error, Game};
use tokio::runtime::{Builder, Runtime};

use crate::harness::{CONFEDERATE, HOUTER, UNION, WAIT_LIMIT};

static RUNTIME: LazyLock<Runtime> =
    LazyLock::new(|| Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap());

/// The harness blocks, so the tests are not async themselves.
#[track_caller]
fn finish<T>(call: impl Future<Output = T>) -> T {
    RUNTIME.block_on(async { tokio::time::timeout(WAIT_LIMIT, call).await }).expect("the call never ended")
}

#[track_caller]
fn ok<T>(call: impl Future<Output = Result<T, Error>>) -> T {
    finish(call).unwrap()
}

#[track_caller]
fn failed<T>(call: impl Future<Output = Result<T, Error>>) -> Error {
    finish(call).err().expect("the call should have failed")
}

fn both_claimed() -> NewGame {
    let seat = |side: &str| NewSeat { side: side.into(), claim: true, ..NewSeat::default() };
    NewGame { scenario: HOUTER.into(), seats: Some(vec![seat(CONFEDERATE), seat(UNION)]), ..NewGame::default() }
}

/// A game of Houter Junction with both seats claimed.
struct TestGame {
    client: Client,
    created: CreatedGame,
}

impl TestGame {
    fn at(url: &str) -> Self {
        Self::by(&Client::new(url).unwrap())
    }

    fn by(client: &Client) -> Self {
        Self { client: client.clone(), created: ok(client.create(&both_claimed())) }
    }

    fn via(&self, client: Client) -> Self {
        Self { client, created: self.created.clone() }
    }

    fn host(&self) -> Game {
        self.client.game(self.created.id).with_token(&self.created.host_token)
    }

    fn seat(&self, id: &str) -> Game {
        let seat = self.created.seats.iter().find(|seat| seat.id == id).unwrap();
        self.client.game(self.created.id).with_token(seat.token.as_ref().unwrap())
    }

    /// The first seat that is awaited follows the computer's advice.
    fn step(&self) -> Seq {
        let seat = self.seat(ok(self.host().view()).waiting_for[0].as_str());
        ok(seat.orders(&ok(seat.suggestion(Level::Recruit)))).seq
    }
}
