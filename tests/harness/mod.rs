//! A client of the real binary. It knows the wire as JSON, and none of the server's own types.

mod bot;
mod clock;
mod command;
mod convention;
mod database;
pub(crate) mod discord;
mod game;
mod guild;
mod http;
mod nginx;
mod proxy;
mod receiver;
mod relay;
mod server;
mod socket;
mod tcp_postgres;

use std::sync::Barrier;
use std::thread;
use std::time::{Duration, Instant};

pub(crate) use bot::Bot;
pub(crate) use clock::StoppedClock;
pub(crate) use command::{Ran, check_dice, run, sandtable, verify, without_settings};
pub(crate) use convention::Convention;
pub(crate) use database::{Database, OwnPostgres};
pub(crate) use game::{CONFEDERATE, Game, HOUTER, UNION};
pub(crate) use guild::Guild;
pub(crate) use http::{Reply, Request};
use jiff::Timestamp;
pub(crate) use nginx::{Nginx, free_address};
pub(crate) use proxy::Proxy;
pub(crate) use receiver::{Delivery, Receiver};
pub(crate) use relay::{Relay, Trick};
pub(crate) use serde_json::{Value, json};
pub(crate) use server::Server;
pub(crate) use socket::{Ending, Socket, merge};
pub(crate) use tcp_postgres::{TcpPostgres, postgres_program};

/// How long to wait for something that should happen at once. Only a failing test waits it out.
pub(crate) const WAIT_LIMIT: Duration = Duration::from_secs(60);

/// Reads JSON that must have a certain shape.
pub(crate) trait Json {
    fn text(&self) -> &str;
    fn number(&self) -> u64;
    fn time(&self) -> Timestamp;
    fn list(&self) -> &[Value];
    fn entries(&self) -> &serde_json::Map<String, Value>;
}

impl Json for Value {
    #[track_caller]
    fn text(&self) -> &str {
        self.as_str().unwrap_or_else(|| panic!("{self} is not text"))
    }

    #[track_caller]
    fn number(&self) -> u64 {
        self.as_u64().unwrap_or_else(|| panic!("{self} is not a whole number"))
    }

    #[track_caller]
    fn time(&self) -> Timestamp {
        self.text().parse().unwrap()
    }

    #[track_caller]
    fn list(&self) -> &[Value] {
        self.as_array().unwrap_or_else(|| panic!("{self} is not a list"))
    }

    #[track_caller]
    fn entries(&self) -> &serde_json::Map<String, Value> {
        self.as_object().unwrap_or_else(|| panic!("{self} is not an object"))
    }
}

/// A number from the environment, by which a random test is made longer or repeated.
pub(crate) fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{name} must be a number")))
}

/// An idempotency key that is long enough to use with no token.
pub(crate) fn fresh_key() -> String {
    uuid::Uuid::new_v4().to_string()
}

/// Sends all the requests at the same moment. The replies come in the same order.
pub(crate) fn race(requests: impl IntoIterator<Item = Request>) -> Vec<Reply> {
    let requests: Vec<Request> = requests.into_iter().collect();
    let start = &Barrier::new(requests.len());
    thread::scope(|scope| {
        let run = |request: Request| {
            scope.spawn(move || {
                start.wait();
                request.send()
            })
        };
        let runners: Vec<_> = requests.into_iter().map(run).collect();
        runners.into_iter().map(|runner| runner.join().unwrap()).collect()
    })
}

#[track_caller]
pub(crate) fn wait_for<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + WAIT_LIMIT;
    loop {
        if let Some(found) = found() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}
