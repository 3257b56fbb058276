//! One game of the run, from its creation to its end, and all that its players were told.

use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use jiff::{SignedDuration, Timestamp};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::Run;
use super::cluster::NODES;
use super::report::Broken;
use super::requests::{Ack, SendMode, SentRequest};
use super::watching::{Watched, watch};
use crate::harness::*;

const PACE: Duration = Duration::from_millis(200);
const CLOCK_SECONDS: u64 = 2;
/// After the last fault a game must show that it can take this many steps, and is then conceded.
const LAST_STEPS: u64 = 2;

pub(super) struct Setup {
    scenario: &'static str,
    /// How many of its two sides the computer plays.
    computers: usize,
    on_timeout: Option<&'static str>,
}

pub(super) const SETUPS: [Setup; 6] = [
    Setup { scenario: HOUTER, computers: 0, on_timeout: None },
    Setup { scenario: HOUTER, computers: 1, on_timeout: Some("hold") },
    Setup { scenario: "san-juan-hill", computers: 0, on_timeout: Some("hold") },
    Setup { scenario: "santiago", computers: 0, on_timeout: Some("computer") },
    Setup { scenario: "last-stand-hill", computers: 1, on_timeout: None },
    Setup { scenario: "belmont-island", computers: 2, on_timeout: None },
];

pub(super) struct Played {
    pub(super) game: Game,
    pub(super) acks: Vec<Ack>,
    pub(super) sockets: Vec<Watched>,
    /// A step that was no earlier than the last before its webhook was registered.
    pub(super) hooked_by: u64,
}

struct TestGame<'a> {
    run: &'a Run,
    game: &'a Game,
    manners: &'a [SendMode],
    rng: &'a mut ChaCha8Rng,
    acks: Vec<Ack>,
}

/// Gives nothing if the game could not be set up, which has then been reported.
pub(super) fn play(run: &Run, setup: &Setup, manners: &[SendMode], rng: &mut ChaCha8Rng) -> Option<Played> {
    let game = setup.create(run, rng.random_range(0..NODES.len()))?;
    follow(run, game, manners, rng)
}

pub(super) fn follow(run: &Run, game: Game, manners: &[SendMode], rng: &mut ChaCha8Rng) -> Option<Played> {
    let (key, hook) = (fresh_key(), json!({"url": run.receiver.url}));
    // It is refused if the dice or the computer have ended the game already. The audit finds any step it misses.
    run.insist(0, |url| game.at(url).hosted("/webhooks", &hook).key(&key));
    let hooked_by = run.insist(1, |url| game.at(url).get(""))?["seq"].number();

    let (acks, sockets) = thread::scope(|scope| {
        let (game, player) = (&game, game.tokens.values().next().map(String::as_str));
        let watchers = [(0, None), (1, player)].map(|(node, token)| scope.spawn(move || watch(run, game, node, token)));
        let mut table = TestGame { run, game, manners, rng, acks: Vec::new() };
        table.play_out();
        (table.acks, watchers.map(|watcher| watcher.join().unwrap()).into())
    });
    Some(Played { game, acks, sockets, hooked_by })
}

impl Setup {
    fn create(&self, run: &Run, node: usize) -> Option<Game> {
        let scenario = run.insist(node, |url| Request::new("GET", &format!("{url}/v1/scenarios/{}", self.scenario)))?;
        let seat = |(place, side)| match place < self.computers {
            true => json!({"side": side, "computer": "recruit"}),
            false => json!({"side": side, "claim": true}),
        };
        let seats: Value = scenario["sides"].list().iter().enumerate().map(seat).collect();
        let mut settings = json!({"scenario": self.scenario, "seats": seats});
        if let Some(on_timeout) = self.on_timeout {
            settings["clock"] = json!({"seconds": CLOCK_SECONDS, "on_timeout": on_timeout});
        }
        let key = fresh_key();
        let created =
            run.insist(node, |url| Request::new("POST", &format!("{url}/v1/games")).key(&key).json(&settings));
        if created.is_none() {
            run.report.find(Broken::Reply, format!("a game of {} was refused", self.scenario));
        }
        // It has no node of its own: each request names one.
        Some(Game::created_at("", created?))
    }
}

impl TestGame<'_> {
    fn play_out(&mut self) {
        let (mut seq, mut moved_at, mut last_step, mut is_late) = (0, Instant::now(), None, false);
        while let Some(view) = self.look().filter(|view| view["status"] != "finished") {
            if view["seq"] != seq {
                (seq, moved_at) = (view["seq"].number(), Instant::now());
                is_late = view.get("clock").is_some() && (self.run.is_ending() || self.rng.random_ratio(1, 6));
            } else if moved_at.elapsed() > WAIT_LIMIT {
                return self.run.report.find(Broken::Stuck, format!("{} has stopped at step {seq}", self.game.id));
            }
            let awaited = view["waiting_for"].list().iter().map(Json::text);
            let (people, computers): (Vec<_>, Vec<_>) = awaited.partition(|seat| self.game.tokens.contains_key(*seat));
            // At the end nobody steps in for a computer, since any step would wake one that had been forgotten.
            let may_act = !self.run.is_ending() || computers.is_empty();
            match people.choose(self.rng).filter(|_| may_act) {
                Some(seat) if self.run.is_ending() && seq >= *last_step.get_or_insert(seq + LAST_STEPS) => {
                    self.send(seat, "/concede", json!({}), json!({"type": "concede", "seat": seat}));
                }
                Some(seat) if !is_late => self.act(seat, &view),
                _ => {}
            }
            sleep(PACE);
        }
    }

    fn look(&mut self) -> Option<Value> {
        let view = self.run.insist(self.any_node(), |url| self.game.at(url).get(""))?;
        if let Some(ack) = self.acks.last().filter(|ack| ack.seq > view["seq"].number()) {
            let detail =
                format!("{} was at step {} after step {} was acknowledged", self.game.id, view["seq"], ack.seq);
            self.run.report.find(Broken::Stale, detail);
        }
        Some(view)
    }

    /// Chat and saved orders matter most, since no rule would stop either from happening twice.
    fn act(&mut self, seat: &str, view: &Value) {
        if self.rng.random_ratio(1, 4) {
            let text = format!("Remark {}", self.rng.random::<u32>());
            return self.send(seat, "/chat", json!({"text": text, "to": "all"}), json!({"type": "chat", "text": text}));
        }
        let (node, token) = (self.any_node(), self.game.token(seat));
        let Some(mut body) = self.run.insist(node, |url| self.game.at(url).get("/suggestion").token(token)) else {
            return;
        };
        body["ready"] = self.rng.random_ratio(3, 4).into();
        let mut input = body.clone();
        (input["type"], input["seat"]) = ("orders".into(), seat.into());
        if let Some(deadline) = view["clock"]["deadline"].as_str().filter(|_| self.rng.random_ratio(1, 6)) {
            let moment =
                deadline.parse::<Timestamp>().unwrap() - SignedDuration::from_millis(self.rng.random_range(0..40));
            sleep(Timestamp::now().duration_until(moment).try_into().unwrap_or_default());
        }
        self.send(seat, "/orders", body, input);
    }

    fn send(&mut self, seat: &str, route: &'static str, body: Value, input: Value) {
        let deed = SentRequest { key: fresh_key(), route, token: self.game.token(seat).into(), body, input };
        let (node, manner) = (self.any_node(), *self.manners.choose(self.rng).unwrap());
        self.acks.extend(deed.send(self.run, self.game, node, manner));
        if manner == SendMode::Repeating {
            self.repeat_one(node + 1);
        }
    }

    fn repeat_one(&mut self, node: usize) {
        let steps = Vec::from_iter(self.acks.iter().filter(|ack| !ack.may_be_unchanged));
        let Some(Ack { deed, seq, .. }) = steps.choose(self.rng) else { return };
        self.run.report.count("repeats", 1);
        let again = deed.post(self.run, self.game, node).map(|ack| ack.seq);
        if again != Some(*seq) {
            self.run.report.find(Broken::Twice, format!("{}: a repeat of step {seq} gave {again:?}", self.game.id));
        }
    }

    fn any_node(&mut self) -> usize {
        self.rng.random_range(0..NODES.len())
    }
}
