//! How long a round of 100 tables takes to start, and a step to show on the dashboard. It fails if either misses its
//! target. It drives the real binary and its embedded database, with fsync on, over loopback.

#![allow(clippy::unwrap_used, reason = "a benchmark that meets an error has nothing to report")]

#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../tests/harness/mod.rs"]
mod harness;
mod timing;

use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use harness::*;
use timing::report;

const TABLES: usize = 100;
const ROUNDS: usize = 5;
const STEPS_TIMED: usize = 100;
/// Between one table's orders and the next's. Each table then takes a step every two seconds, far faster than people do.
const BUSTLE_INTERVAL: Duration = Duration::from_millis(20);

fn main() -> ExitCode {
    let server = Server::embedded();
    let convention = Convention::of(&server, 2 * TABLES);
    let clock = json!({"seconds": 3600, "on_timeout": "hold"});
    let (mut starts, mut round) = (Vec::new(), Value::Null);
    for number in 1..=ROUNDS {
        let began = Instant::now();
        round = convention.post("/rounds", &json!({"scenario": HOUTER, "clock": clock})).send().expect(201);
        starts.push(began.elapsed());
        assert_eq!(round["tables"].list().iter().filter(|table| table["play"]["seq"] == 1).count(), TABLES);
        if number < ROUNDS {
            convention.post(&format!("/rounds/{number}/end"), &json!({})).ok();
        }
    }
    let games: Vec<Game> = round["tables"].list().iter().map(|table| convention.game(table)).collect();
    let met = [
        report(&format!("pairing and starting {TABLES} tables"), starts, Duration::from_secs(2)),
        report("from a step to the dashboard", dashboard_delays(&convention, &games), Duration::from_secs(1)),
    ];
    if met == [true; 2] { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Times steps at the first table, while all the others play.
fn dashboard_delays(convention: &Convention, games: &[Game]) -> Vec<Duration> {
    let (mut dashboard, is_done) = (convention.dashboard(), AtomicBool::new(false));
    thread::scope(|scope| {
        scope.spawn(|| {
            for game in games[1..].iter().cycle().take_while(|_| !is_done.load(Ordering::Relaxed)) {
                if let Some(seat) = game.waiting().first() {
                    game.orders(seat, &game.answer(seat, json!([]))).ok();
                }
                thread::sleep(BUSTLE_INTERVAL);
            }
        });
        let line = json!({"text": "Forward.", "to": "all"});
        let time_a_step = |_| {
            let began = Instant::now();
            let seq = games[0].post("/chat").token(games[0].token(CONFEDERATE)).json(&line).ok()["seq"].clone();
            while !shows(&dashboard.until(&["table", "view"]), &seq) {}
            began.elapsed()
        };
        let delays = (0..STEPS_TIMED).map(time_a_step).collect();
        is_done.store(true, Ordering::Relaxed);
        delays
    })
}

fn shows(frame: &Value, seq: &Value) -> bool {
    let table = if frame["type"] == "view" { &frame["view"]["rounds"][ROUNDS - 1]["tables"][0] } else { frame };
    table["number"] == 1 && table["play"]["seq"] == *seq
}
